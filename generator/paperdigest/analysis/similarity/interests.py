"""How close papers are to what a digest cares about."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import related
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.similarity.terms import SCALE
from paperdigest.model import Analysis

NEAREST = 5  # examples that a paper is measured against, so that a large file gets no credit for its size
THREAD_TERMS = 200
_FLOOR, _THREAD_SHARE = 0.02, 0.9


class Closeness(NamedTuple):
    score: float
    interest: int
    example: int


def closeness(papers: Chunk, interests: Sequence[Sequence[Analysis]]) -> list[Closeness]:
    """For each paper its closest interest, and the closest example of that."""
    scores, examples = zip(*(_against(papers, each) for each in interests), strict=True)
    best = np.argmax(scores, axis=0).tolist()
    return [Closeness(round(float(scores[n][row]), 4), n, int(examples[n][row])) for row, n in enumerate(best)]


def _against(papers: Chunk, examples: Sequence[Analysis]) -> tuple[Floats, Floats]:
    """What the examples have in common counts most. The mean is geometric, so one example cannot carry a paper."""
    likeness = np.hstack([related.similarities(papers, chunk) for chunk in related.chunks(examples)])
    nearest = np.sort(likeness, axis=1)[:, -NEAREST:]
    mean = np.exp(np.log(np.maximum(nearest, 0) + _FLOOR).mean(axis=1))
    thread = related.term_products(papers.terms, [_thread(examples)])[:, 0] / SCALE**2
    return mean + _THREAD_SHARE * thread, likeness.argmax(axis=1)


def _thread(examples: Sequence[Analysis]) -> bytes:
    """The terms that run through the examples, packed as a paper's are."""
    totals, holders = Counter[int](), Counter[int]()
    for example in examples:
        weights = dict(np.frombuffer(example.terms, dtype=np.int32).reshape(-1, 2).tolist())
        totals.update(weights)
        holders.update(weights.keys())
    kept = Counter({term: total * min(holders[term], NEAREST) ** 4 for term, total in totals.items()}).most_common(
        THREAD_TERMS
    )
    length = max(sum(weight**2 for _, weight in kept) ** 0.5, 1)
    return np.array([(term, round(weight * SCALE / length)) for term, weight in kept], dtype=np.int32).tobytes()
