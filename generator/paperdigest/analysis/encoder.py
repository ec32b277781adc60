"""A small network that reads an abstract and says how likely each word is to be in its title.

Training runs these same functions on PyTorch tensors, so they use only what both libraries share.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperdigest.analysis import shipped
from paperdigest.analysis.shipped import Floats
from paperdigest.analysis.text import FORMULA, Text, parts_of

Tensor = Any
Weights = Mapping[str, Tensor]

DILATIONS = (1, 2, 4, 1)
PADDING = max(DILATIONS)  # blank rows after each abstract, so that the convolutions do not wrap around
TRAITS = 8 * 16  # rows of the trait table: eight traits of up to 16 values
_TRAIT_OFFSETS = np.arange(0, TRAITS, 16)


@cache
def _word_numbers() -> dict[str, int]:
    return {word: number for number, word in enumerate(shipped.table("grammar")["vocabulary"], start=2)}


@lru_cache(maxsize=200_000)
def _describe(word: str) -> tuple[int, int, int, int]:
    """The numbers of a word's last and first part, its shape and its count of parts."""
    parts = parts_of(word.lower()) or (word[0],)
    numbers = _word_numbers()
    capitals = sum(map(str.isupper, word))
    shape = min(capitals, 2) + 3 * word.isupper() if capitals else 6 * (FORMULA in word)
    shape += 8 * any(map(str.isdigit, word))
    return numbers.get(parts[-1], 1), numbers.get(parts[0], 1) if len(parts) > 1 else 0, shape, min(len(parts), 4)


def inputs(text: Text) -> NDArray[np.int64]:
    """A row a word: two word numbers, its sentence, the first word with its stems, then eight traits."""
    uses = Counter(stem for stems in text.stems for stem in stems)
    pairs = Counter(zip(text.stems, text.stems[1:], strict=False))
    first_use: dict[tuple[str, ...], int] = {}
    last, rows = len(text.sentences) - 1, []
    padded = [(), *text.stems, ()]
    for index, (word, stems, sentence) in enumerate(zip(text.words, text.stems, text.sentence_of, strict=True)):
        ending, beginning, shape, parts = _describe(word)
        first = first_use.setdefault(stems or (word,), index)
        count = min([uses[stem] for stem in stems], default=0)
        before, after = pairs[padded[index], stems], pairs[stems, padded[index + 2]]
        rows.append(
            (ending, beginning, sentence, first, shape, parts, count, sentence, last - sentence)  # noqa: RUF005
            + (min(before, 3) * 4 + min(after, 3), text.sentence_of[first], (index - text.sentences[sentence][0]) // 3)
        )
    table = np.zeros((len(rows) + PADDING, 12), dtype=np.int64)
    table[: len(rows)] = rows
    table[len(rows) :, 2:4] = (last + 1, len(rows))
    table[:, 4:] = np.minimum(table[:, 4:], 15) + _TRAIT_OFFSETS
    return table


def forward(
    weights: Weights, embedded: Tensor, groups: list[Tensor], roll: Callable[..., Tensor], mean: Callable[..., Tensor]
) -> Tensor:
    """Convolutions along the text, and twice an exchange within each group: sentence, same word, whole abstract."""
    states = embedded
    for layer, step in enumerate(DILATIONS):
        update = states @ weights[f"self{layer}"] + weights[f"bias{layer}"]
        update = update + roll(states @ weights[f"left{layer}"], step, 0)
        update = update + roll(states @ weights[f"right{layer}"], -step, 0)
        if layer >= 2:
            for number, group in enumerate(groups):
                update = update + (mean(states, group) @ weights[f"group{layer}{number}"])[group]
        states = states + update.clip(min=0)
    return states


def head(weights: Weights, name: str, features: Tensor) -> Tensor:
    return (features @ weights[f"{name}_in"] + weights[f"{name}_bias"]).clip(min=0) @ weights[f"{name}_out"]


def span_scores(weights: Weights, name: str, states: Tensor, spans: Tensor, traits: Tensor) -> Tensor:
    """Score (first, last) word spans by the states at and beside their ends, and by their traits."""
    hidden = traits @ weights[f"{name}_traits"] + weights[f"{name}_bias"]
    for number, places in enumerate((spans[:, 0] - 1, spans[:, 0], spans[:, 1], spans[:, 1] + 1)):
        hidden = hidden + states[places] @ weights[f"{name}_edge{number}"]
    return hidden.clip(min=0) @ weights[f"{name}_out"]


def encode(text: Text) -> tuple[Floats, Floats]:
    """Each word's state, and its salience: the chance that a title would hold it."""
    weights, table = shipped.arrays("encoder"), inputs(text)
    embedded = weights["ending"][table[:, 0]] + weights["beginning"][table[:, 1]]
    embedded += weights["traits"][table[:, 4:]].sum(axis=1)
    first_uses = np.unique(table[:, 3], return_inverse=True)[1]
    states = forward(weights, embedded, [table[:, 2], first_uses, np.zeros_like(first_uses)], np.roll, _group_means)
    return states, sigmoid(head(weights, "title", states))[: len(text.words)]


def sigmoid(values: Floats) -> Floats:
    result: Floats = 1 / (1 + np.exp(-values.clip(-30, 30)))
    return result


def _group_means(states: Floats, group: NDArray[np.int64]) -> Floats:
    members = (np.arange(group.max() + 1)[:, None] == group).astype(np.float32)
    means: Floats = members @ states / members.sum(axis=1, keepdims=True)
    return means
