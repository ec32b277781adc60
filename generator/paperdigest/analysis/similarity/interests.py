"""How close papers are to what a digest cares about."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import related
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.similarity.terms import SCALE, TERM_SHARE
from paperdigest.model import Interest

MIN_SCORE = 0.1  # below it a paper is in the same field, but on something else
NEAREST = 5  # examples that a paper is measured against, so that a large file gets no credit for its size
_FITTED_SHARE, _GENERAL_SHARE, _NEIGHBOURS_SHARE = 0.25, 0.1, 0.5
_RIDGE, _FLOOR, _CLOSE = 10, 0.005, 0.2


class Closeness(NamedTuple):
    score: float
    interest: int
    example: int


def closeness(usual: Chunk, count: int, interests: Sequence[Chunk]) -> list[Closeness]:
    """For each of the last `count` papers of `usual`: its closest interest, and the closest example of that.

    A ridge regression on all of `usual` takes out of each likeness what any of its papers would share, such as the
    words "language model". A paper also gains from close neighbours there.
    """
    among_usual = _likeness(usual, usual)
    inverse = np.linalg.inv(among_usual + _RIDGE * np.eye(len(among_usual), dtype=np.float32))
    to_others = (among_usual - 9 * np.eye(len(among_usual), dtype=np.float32))[-count:]
    neighbours = np.argsort(-to_others, axis=1, kind="stable")[:, :NEAREST]
    is_close = np.take_along_axis(to_others, neighbours, axis=1) >= _CLOSE
    scores, examples = [], []
    for interest in interests:
        likeness = _likeness(usual, interest)
        likeness -= among_usual @ (inverse @ likeness)
        shared = _shared(likeness)
        scores.append(shared[-count:] + _NEIGHBOURS_SHARE * (shared[neighbours] * is_close).mean(axis=1))
        examples.append(likeness[-count:].argmax(axis=1))
    best = np.argmax(scores, axis=0).tolist()
    return [Closeness(round(float(scores[n][row]), 4), n, int(examples[n][row])) for row, n in enumerate(best)]


def in_turns(papers: Mapping[str, Interest], count: int) -> dict[str, Interest]:
    """So many of the papers, the closest first. The interests take turns, so that each gets a fair share."""
    taken, turns = Counter[str](), {}
    for id, interest in sorted(papers.items(), key=lambda item: -item[1].score):
        if interest.score >= MIN_SCORE:
            turns[id] = taken[interest.name]
            taken[interest.name] += 1
    chosen = set(sorted(turns, key=turns.__getitem__)[:count])
    return {id: papers[id] for id in turns if id in chosen}


def _likeness(left: Chunk, right: Chunk) -> Floats:
    scores = related.term_products(left.terms, right.terms) / np.float32(TERM_SHARE)
    for share, ours, theirs in (
        (_FITTED_SHARE, left.vectors, right.vectors),
        (_GENERAL_SHARE, left.general, right.general),
    ):
        scores += related.unit_vectors(ours) @ related.unit_vectors(theirs).T * np.float32(share)
    return scores / np.float32(SCALE**2)


def _shared(likeness: Floats) -> Floats:
    """The mean is geometric, so that one example cannot carry a paper."""
    nearest = np.sort(likeness, axis=1)[:, -NEAREST:]
    mean: Floats = np.exp(np.log(np.maximum(nearest, 0) + _FLOOR).mean(axis=1))
    return mean
