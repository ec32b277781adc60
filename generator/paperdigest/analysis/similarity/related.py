"""Each paper's closest papers.

Papers are compared in tiles of two chunks, oldest chunk first. A tile depends on its two chunks alone, so a new
day recomputes only the tiles of the last chunk, and no matrix of all pairs ever exists.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity.terms import SCALE
from paperdigest.analysis.tagging import synonyms
from paperdigest.model import Analysis
from paperdigest.store.stamps import stamp

MAX_RELATED, MAX_SHARED = 5, 3
CHUNK, REACH = 1024, 12  # a paper is compared with about 12,500 papers before it and as many after
MIN_SCORE = 0.19
_ROWS_AT_ONCE = 64
_FITTED_SHARE, _GENERAL_SHARE, _SEMANTIC_SHARE = 0.15, 0.4, 0.3
_UNRELATED = 0.35  # the likeness that general vectors give to unrelated papers of one field

Nearest = tuple[NDArray[np.int32], Floats]  # a row a paper: positions of its closest papers, and their scores


@dataclass(frozen=True)
class Chunk:
    """Sparse terms and dense vectors. `semantic` is empty without the optional model."""

    terms: tuple[bytes, ...]
    keywords: tuple[bytes, ...]
    vectors: tuple[bytes, ...]
    general: tuple[bytes, ...]
    semantic: tuple[bytes, ...]

    @property
    def cache_key(self) -> str:
        parts = self.terms, self.keywords, self.vectors, self.general, self.semantic
        return stamp(*map(b"|".join, parts))


def chunks(papers: Sequence[Analysis], semantic: Sequence[bytes] = ()) -> list[Chunk]:
    cuts = [slice(start, start + CHUNK) for start in range(0, len(papers), CHUNK)]
    return [
        Chunk(
            tuple(p.terms for p in papers[cut]),
            tuple(p.keywords for p in papers[cut]),
            tuple(p.vector for p in papers[cut]),
            tuple(p.general for p in papers[cut]),
            tuple(semantic[cut]),
        )
        for cut in cuts
    ]


def tiles(count: int) -> list[tuple[int, int]]:
    return [(older, newer) for newer in range(count) for older in range(max(newer - REACH, 0), newer + 1)]


def unit_vectors(packed: Sequence[bytes]) -> Floats:
    """Rows of whole numbers, each SCALE long."""
    rows = np.frombuffer(b"".join(packed), dtype=np.int8).reshape(len(packed), -1).astype(np.float32)
    scaled: Floats = np.round(rows * SCALE / np.maximum(np.sqrt((rows * rows).sum(axis=1, keepdims=True)), 1))
    return scaled


def similarities(left: Chunk, right: Chunk) -> Floats:
    scores = term_products(*(list(map(bytes.__add__, each.terms, each.keywords)) for each in (left, right)))
    scores += unit_vectors(left.vectors) @ unit_vectors(right.vectors).T * np.float32(_FITTED_SHARE)
    scores += (
        unit_vectors(left.general) @ unit_vectors(right.general).T - np.float32(_UNRELATED * SCALE**2)
    ) * np.float32(_GENERAL_SHARE)
    if left.semantic:
        scores += unit_vectors(left.semantic) @ unit_vectors(right.semantic).T * np.float32(_SEMANTIC_SHARE)
        scores -= np.float32(_UNRELATED * _SEMANTIC_SHARE * SCALE**2)
    return scores / np.float32(SCALE**2)


def compare(chunks: list[Chunk], tile: tuple[int, int]) -> tuple[Nearest, Nearest]:
    """For each paper of the older chunk the closest of the newer one, and the other way round."""
    scores = similarities(chunks[tile[0]], chunks[tile[1]])
    if tile[0] == tile[1]:
        np.fill_diagonal(scores, -1)
    return _best(scores.copy()), _best(scores.T.copy())


def gather(count: int, results: dict[tuple[int, int], tuple[Nearest, Nearest]]) -> list[list[int]]:
    """The positions of each paper's closest papers, best first, from all of the tiles."""
    by_chunk: list[list[Nearest]] = [[] for _ in range(0, count, CHUNK)]
    for (older, newer), (forward, backward) in results.items():
        by_chunk[older].append((forward[0] + newer * CHUNK, forward[1]))
        if older != newer:
            by_chunk[newer].append((backward[0] + older * CHUNK, backward[1]))
    nearest = []
    for found in by_chunk:
        columns, scores = _best(np.hstack([each[1] for each in found]))
        positions = np.take_along_axis(np.hstack([each[0] for each in found]), columns, axis=1)
        for row, counts in zip(positions.tolist(), (scores >= MIN_SCORE).sum(axis=1).tolist(), strict=True):
            nearest.append(row[:counts])
    return nearest


def shared(one: Analysis, other: Analysis) -> tuple[str, ...]:
    """What two papers have in common, in words that a reader knows."""
    theirs = {*other.phrases, *other.words, *(tag.name for tag in other.tags + other.named)}
    nouns = (word for word in one.words[:12] if len(word) > 4 and grammar.is_noun(word))
    ours = (*one.phrases, *(tag.name for tag in one.tags + one.named), *nouns)
    common = sorted(
        dict.fromkeys(name for name in ours if name in theirs and not synonyms.is_vague(key_of(name))),
        key=lambda name: " " not in name,
    )
    common = common or [word for word in one.words if word in theirs and grammar.is_noun(word)]
    chosen: dict[str, str] = {}
    for name in common:
        key = key_of(name)
        if not any(key in known or known in key for known in chosen):
            chosen[key] = name
            if len(chosen) == MAX_SHARED:
                break
    return tuple(chosen.values())


def _best(scores: Floats) -> Nearest:
    """Overwrites `scores`. Ties go to the earlier paper."""
    rows, columns, values = np.arange(len(scores)), [], []
    for _ in range(MAX_RELATED):
        columns.append(scores.argmax(axis=1))
        values.append(scores[rows, columns[-1]])
        scores[rows, columns[-1]] = -1
    return np.stack(columns, axis=1).astype(np.int32), np.stack(values, axis=1)


def term_products(left: Sequence[bytes], right: Sequence[bytes]) -> Floats:
    """The dot product of each pair's sparse terms, through an inverted index of `right`."""
    hashes, weights, owners = _unpacked(right)
    order = np.argsort(hashes)
    hashes, weights, owners = hashes[order], weights[order], owners[order]
    products = np.empty((len(left), len(right)), dtype=np.float32)
    for start in range(0, len(left), _ROWS_AT_ONCE):
        block = products[start : start + _ROWS_AT_ONCE]
        own_hashes, own_weights, rows = _unpacked(left[start : start + _ROWS_AT_ONCE])
        first = np.searchsorted(hashes, own_hashes)
        counts = np.searchsorted(hashes, own_hashes, side="right") - first
        matches = np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)
        cells = np.repeat(rows * len(right), counts) + owners[matches]
        block[:] = np.bincount(cells, np.repeat(own_weights, counts) * weights[matches], block.size).reshape(
            block.shape
        )
    return products


def _unpacked(papers: Sequence[bytes]) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int64]]:
    pairs = np.frombuffer(b"".join(papers), dtype=np.int32).reshape(-1, 2)
    return pairs[:, 0], pairs[:, 1], np.repeat(np.arange(len(papers)), [len(each) // 8 for each in papers])
