"""Fit the encoder and its three heads on pairs of abstract and title: words, name and span."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from paperdigest.analysis import encoder, grammar, headline, names, openings, spans
from paperdigest.analysis.text import Text, stems_of
from training.files import Sets, save_arrays
from training.grammar import VOCABULARY_SIZE
from training.overlap import f1, stem_counts

WIDTH, EPOCHS, BATCH, HELD_OUT = 64, 4, 32, 1500
NAME_TRAITS, SPAN_TRAITS = 7, len(openings.KINDS) + len(spans.ENDINGS) + 7


@dataclass(frozen=True)
class Example:
    text: Text
    table: Any
    in_title: list[float]
    names: list[names.Name]
    is_name: list[float]
    spans: list[spans.Candidate]
    overlaps: list[float]


def fit(sets: Sets) -> None:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    examples = [_example(title, abstract) for title, abstract in sets.papers]
    shuffler.shuffle(examples)
    held_out, examples = examples[:HELD_OUT], examples[HELD_OUT:]
    weights = _initial_weights()
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.05, fused=True)
    steps = EPOCHS * (len(examples) // BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        shuffler.shuffle(examples)
        for start in range(0, len(examples), BATCH):
            optimiser.zero_grad()
            _run(weights, examples[start : start + BATCH], dropout=0.15)[0].backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            loss, overlap = _run(weights, held_out, dropout=0)
        print(f"  epoch {epoch + 1}: held-out loss {loss:.3f}, overlap given the name {overlap:.3f}", flush=True)
    save_arrays("encoder", {name: value.detach().numpy().astype(np.float16) for name, value in weights.items()})


def _example(title: Text, text: Text) -> Example:
    wanted = stem_counts(title.stems)
    voices = grammar.authors_verbs(text)
    possible = names.candidates(text, voices)
    prefix = title.plain.partition(":")[0].casefold() if ":" in title.plain else ""
    is_name = [float(name.text.casefold() == prefix or f"({name.text})" in title.plain) for name in possible]
    name = possible[is_name.index(1)] if any(is_name) else None
    found = headline.usable(text, spans.candidates(text, openings.find(text, voices, possible)), name)
    headlines = [headline.compose(text, candidate, name).lower().split() for candidate in found]
    overlaps = [f1(stem_counts(map(stems_of, words)), wanted) for words in headlines]
    in_title = [sum(stem in wanted for stem in stems) / max(len(stems), 1) for stems in text.stems]
    table = encoder.inputs(text).astype(np.int16)
    return Example(text, table, in_title + [0] * encoder.PADDING, possible, is_name, found, overlaps)


def _initial_weights() -> dict[str, Any]:
    square = (WIDTH, WIDTH)
    shapes: dict[str, tuple[int, ...]] = {"traits": (encoder.TRAITS, WIDTH), "title_in": square}
    shapes |= dict.fromkeys(("ending", "beginning"), (VOCABULARY_SIZE + 2, WIDTH))
    shapes |= {"name_traits": (NAME_TRAITS, WIDTH), "span_traits": (SPAN_TRAITS, WIDTH)}
    for layer in range(len(encoder.DILATIONS)):
        shapes |= {f"{part}{layer}": square for part in ("self", "left", "right")} | {f"bias{layer}": (WIDTH,)}
        shapes |= {f"group{layer}{group}": square for group in range(3) if layer >= 2}
    shapes |= {f"{name}_{part}": (WIDTH,) for name in ("title", "name", "span") for part in ("bias", "out")}
    shapes |= {f"{name}_edge{edge}": square for name in ("name", "span") for edge in range(4)}
    return {name: (torch.randn(shape) * 0.04).requires_grad_() for name, shape in shapes.items()}


def _group_means(states: Any, group: Any) -> Any:
    sizes = torch.bincount(group)
    return torch.zeros(len(sizes), WIDTH).index_add(0, group, states) / sizes[:, None]


def _run(weights: dict[str, Any], batch: list[Example], dropout: float) -> tuple[Any, float]:
    """The loss on a batch, and the mean overlap of the spans that it would choose."""
    table = torch.from_numpy(np.concatenate([example.table for example in batch]).astype(np.int64))
    lengths = [len(example.table) for example in batch]
    offsets = np.cumsum([0, *lengths[:-1]]).tolist()
    owner = torch.repeat_interleave(torch.tensor(lengths))
    groups = [torch.unique(owner * 10_000 + table[:, column], return_inverse=True)[1] for column in (2, 3)] + [owner]
    endings = torch.where(torch.rand(len(table)) < dropout / 3, 1, table[:, 0])  # so that unknown words work
    embedded = functional.embedding(endings, weights["ending"]) + functional.embedding(
        table[:, 1], weights["beginning"]
    )
    embedded = embedded + torch.zeros(len(table), encoder.TRAITS).scatter_(1, table[:, 4:], 1) @ weights["traits"]
    states = encoder.forward(weights, functional.dropout(embedded, dropout), groups, torch.roll, _group_means)

    logits = encoder.head(weights, "title", states)
    in_title = torch.tensor([share for example in batch for share in example.in_title])
    loss = 10 * functional.binary_cross_entropy_with_logits(logits, in_title)
    placed = list(zip(batch, offsets, strict=True))

    edges = torch.tensor([(at + name.first, at + name.end - 1) for example, at in placed for name in example.names])
    traits = torch.tensor([name.traits() for example in batch for name in example.names])
    is_name = torch.tensor([label for example in batch for label in example.is_name])
    scores = encoder.span_scores(weights, "name", states, edges, traits)
    loss = loss + functional.binary_cross_entropy_with_logits(scores, is_name)

    salience = logits.detach().sigmoid().tolist()
    edges = torch.tensor([(at + span.kept[0], at + span.kept[-1]) for example, at in placed for span in example.spans])
    rows = []
    for example, at in placed:
        chances = salience[at : at + len(example.table)]
        rows += [span.traits(example.text, chances) for span in example.spans]
    scores = encoder.span_scores(weights, "span", states, edges, torch.tensor(rows))
    ranked = [example for example in batch if example.spans]
    pad = torch.nn.utils.rnn.pad_sequence
    scores = pad(scores.split([len(example.spans) for example in ranked]), True, -1e4)
    overlaps = pad([torch.tensor(example.overlaps) for example in ranked], True, -1e4)
    loss = loss + 0.4 * functional.cross_entropy(scores, (overlaps / 0.08).softmax(1))
    return loss, float(overlaps.gather(1, scores.argmax(1, keepdim=True)).mean())
