"""Fit the encoder on pairs of abstract and title."""

import random
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from paperdigest.analysis.language import encoder
from paperdigest.analysis.language.text import ARTICLES, Text
from training.files import Sets, save_arrays
from training.grammar import VOCABULARY_SIZE

WIDTH, EPOCHS, BATCH, HELD_OUT = 48, 4, 32, 2000
_ROLE_WEIGHTS = torch.tensor([1.0, 0.7, 1.0, 0.7, 0.7, 0.7])
_TRAITS = encoder.TRAIT_COUNT * encoder.TRAIT_VALUES

Example = tuple[Any, Any]  # the encoder's inputs, and each word's roles


def split(sets: Sets) -> tuple[list[tuple[Text, Text]], list[tuple[Text, Text]]]:
    """The papers to fit on, and those that no model of headlines sees."""
    papers = random.Random(0).sample(sets.papers, len(sets.papers))
    return papers[HELD_OUT:], papers[:HELD_OUT]


def fit(sets: Sets) -> None:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    examples, held_out = (
        [(encoder.inputs(text).astype(np.int16), _roles(title, text)) for title, text in each] for each in split(sets)
    )
    weights = _initial_weights()
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 6e-3, EPOCHS * (len(examples) // BATCH + 1), pct_start=0.1
    )
    for epoch in range(EPOCHS):
        shuffler.shuffle(examples)
        for start in range(0, len(examples), BATCH):
            optimiser.zero_grad()
            _loss(weights, examples[start : start + BATCH], is_training=True).backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            print(f"  epoch {epoch + 1}: held-out loss {_loss(weights, held_out, is_training=False):.4f}", flush=True)
    save_arrays("encoder", {name: value.detach().numpy().astype(np.float16) for name, value in weights.items()})


def _roles(title: Text, text: Text) -> Any:
    wanted, pairs = {stem for stems in title.stems for stem in stems}, set(pairwise(title.stems))
    colon = title.lower.index(":") if ":" in title.lower[:5] else -1
    body = [
        stems
        for word, stems in zip(title.lower[colon + 1 :], title.stems[colon + 1 :], strict=True)
        if stems and word not in ARTICLES
    ]
    after_for = [title.stems[i + 1] for i, word in enumerate(title.lower[:-1]) if word in ("for", "in")]
    rows = [
        (
            sum(stem in wanted for stem in stems) / len(stems),
            bool(following) and (stems, following) in pairs,
            *(stems in each for each in (title.stems[: max(colon, 0)], body[:1], body[-1:], after_for)),
        )
        if stems
        else (0,) * len(encoder.ROLES)
        for stems, following in pairwise([*text.stems, *[()] * (encoder.PADDING + 1)])
    ]
    return np.array(rows, dtype=np.float16)


def _initial_weights() -> dict[str, Any]:
    square = (WIDTH, WIDTH)
    shapes: dict[str, tuple[int, ...]] = {"traits": (_TRAITS, WIDTH), "group0": square, "group1": square}
    shapes |= {"roles": (WIDTH, len(encoder.ROLES)), "roles_bias": (len(encoder.ROLES),)}
    shapes |= dict.fromkeys(("ending", "beginning"), (VOCABULARY_SIZE + 2, WIDTH))
    for layer in range(len(encoder.DILATIONS)):
        shapes |= {f"{part}{layer}": square for part in ("self", "left", "right")} | {f"bias{layer}": (WIDTH,)}
    return {name: (torch.randn(shape) * 0.05).requires_grad_() for name, shape in shapes.items()}


def _group_means(states: Any, group: Any) -> Any:
    sizes = torch.bincount(group)
    return torch.zeros(len(sizes), WIDTH).index_add(0, group, states) / sizes[:, None]


def _loss(weights: dict[str, Any], batch: list[Example], is_training: bool) -> Any:
    table = torch.from_numpy(np.concatenate([inputs for inputs, _ in batch]).astype(np.int64))
    owner = torch.repeat_interleave(torch.tensor([len(inputs) for inputs, _ in batch]))
    groups = [torch.unique(owner * 10_000 + table[:, column], return_inverse=True)[1] for column in (2, 3)]
    hidden_share = 0.1 if is_training else 0  # so that unknown words work
    endings = torch.where(torch.rand(len(table)) < hidden_share, 1, table[:, 0])
    embedded = functional.embedding(endings, weights["ending"]) + functional.embedding(
        table[:, 1], weights["beginning"]
    )
    embedded = embedded + torch.zeros(len(table), _TRAITS).scatter_(1, table[:, 4:], 1) @ weights["traits"]
    logits = encoder.forward(weights, embedded, groups, torch.roll, _group_means)[1]
    roles = torch.from_numpy(np.concatenate([roles for _, roles in batch]).astype(np.float32))
    return functional.binary_cross_entropy_with_logits(logits, roles, _ROLE_WEIGHTS) * len(encoder.ROLES)
