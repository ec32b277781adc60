"""Fit the models that choose a name, a task and then the headline, each on the choices of those before it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from paperdigest.analysis import summary
from paperdigest.analysis.headline import names, ranking, rules
from paperdigest.analysis.language import encoder, grammar
from paperdigest.analysis.language.text import FUNCTION_WORDS, Text, stems_of
from paperdigest.model import Span
from training.encoder import split
from training.files import Sets, save_arrays
from training.overlap import f1, stem_counts

HIDDEN, EPOCHS, BATCH = 48, 4, 128

Paper = tuple[Text, Text, encoder.Encoding, rules.Statements]  # title, abstract, and what is known of the abstract
Choice = tuple[Any, list[float]]  # a row of features and a target for each option


def fit(sets: Sets) -> None:
    torch.manual_seed(0)
    papers, held_out = (
        [(title, text, encoder.encode(text), grammar.authors_verbs(text)) for title, text in each]
        for each in split(sets)
    )
    for model, choice, loss in (
        ("names", _names, _yes_or_no),
        ("tasks", _tasks, _yes_or_no),
        ("headlines", _headlines, _order),
    ):
        save_arrays(model, _fitted(list(filter(None, map(choice, papers))), loss))
    derived = [
        (title, rules.derive(text, encoding, statements, summary.ranked(text, encoding, statements))[0][0])
        for title, text, encoding, statements in held_out
    ]
    print(f"  held-out overlap {np.mean([_overlap(ours, title) for title, ours in derived]):.3f}")


def _names(paper: Paper) -> Choice | None:
    title, text, encoding, statements = paper
    found = names.candidates(text, statements)
    prefix = title.plain.partition(":")[0].casefold() if ":" in title.plain else ""
    is_name = [float(name.text.casefold() == prefix or f"({name.text})" in title.plain) for name in found]
    return (rules.name_features(encoding, found), is_name) if found else None


def _tasks(paper: Paper) -> Choice | None:
    title, text, encoding, statements = paper
    found = rules.possible_tasks(text, statements)
    return (
        (rules.task_features(text, encoding, found), [_is_task(title, text, span) for span in found]) if found else None
    )


def _is_task(title: Text, text: Text, span: Span) -> float:
    """The phrase's best overlap with what follows `for` or `in` in the title. Near misses count little."""
    ours, best = stem_counts(text.stems[slice(*span)]), 0.0
    for first in (index + 1 for index, word in enumerate(title.lower) if word in ("for", "in")):
        end = next(
            (i for i in range(first, len(title.words)) if title.lower[i] in FUNCTION_WORDS or not title.stems[i]), None
        )
        best = max(best, f1(ours, stem_counts(title.stems[first:end])))
    return best**2


def _headlines(paper: Paper) -> Choice | None:
    title, text, encoding, statements = paper
    found = rules.candidates(text, encoding, statements, rules.choose_name(text, encoding, statements))
    overlaps = [_overlap(rules.compose(text, candidate), title) for candidate in found]
    return (rules.features(text, encoding, found), overlaps) if len(found) > 1 else None


def _overlap(ours: str, title: Text) -> float:
    return f1(stem_counts(map(stems_of, ours.lower().split())), stem_counts(title.stems))


def _yes_or_no(scores: Any, targets: Any, sizes: list[int]) -> Any:
    return functional.binary_cross_entropy_with_logits(scores, targets)


def _order(scores: Any, targets: Any, sizes: list[int]) -> Any:
    """The overlap to expect from drawing an option by its score, and enough doubt to keep learning."""
    scores, targets = (torch.nn.utils.rnn.pad_sequence(each.split(sizes), True, -1e4) for each in (scores, targets))
    expected = (scores.softmax(1) * targets.clip(min=0)).sum(1).mean()
    return 0.02 * functional.cross_entropy(scores, (targets / 0.08).softmax(1)) - expected


def _fitted(choices: list[Choice], loss: Callable[[Any, Any, list[int]], Any]) -> dict[str, Any]:
    everything = np.concatenate([rows for rows, _ in choices])
    mean, spread = everything.mean(axis=0), everything.std(axis=0) + 0.05
    shapes = {"hidden": (len(mean), HIDDEN), "bias": (HIDDEN,), "out": (HIDDEN,)}
    weights = {name: (torch.randn(shape) * 0.03).requires_grad_() for name, shape in shapes.items()}
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, EPOCHS * (len(choices) // BATCH + 1))
    for _ in range(EPOCHS):
        for numbers in torch.randperm(len(choices)).split(BATCH):
            batch = [choices[number] for number in numbers.tolist()]
            rows = torch.from_numpy((np.concatenate([rows for rows, _ in batch]) - mean) / spread)
            targets = torch.tensor([target for _, each in batch for target in each])
            optimiser.zero_grad()
            loss(ranking.forward(weights, rows), targets, [len(each) for _, each in batch]).backward()
            optimiser.step()
            schedule.step()
    hidden, bias, out = (value.detach().numpy() for value in weights.values())
    # Folding the scaling into the first layer lets the shipped model take raw features.
    return {"hidden": hidden / spread[:, None], "bias": bias - (mean / spread) @ hidden, "out": out}
