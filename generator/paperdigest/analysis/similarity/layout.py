"""Places on a map, where close papers lie close: t-SNE over each paper's nearest neighbours."""

from collections.abc import Sequence

import numpy as np

from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import related
from paperdigest.model import Analysis

NEIGHBOURS, STEPS = 8, 120
_SAME_TOPIC_BONUS = 0.15


def places(papers: Sequence[Analysis]) -> list[tuple[float, float]]:
    """Each between 0 and 1. At most `related.CHUNK` papers."""
    count = len(papers)
    if count < 3:
        return [((number + 1) / (count + 1), 0.5) for number in range(count)]
    chunk = related.chunk_of(papers)
    topics = np.array([paper.topic for paper in papers])
    likeness = related.similarities(chunk, chunk) + _SAME_TOPIC_BONUS * (topics[:, None] == topics)
    np.fill_diagonal(likeness, -1)
    pull = np.zeros((count, count), dtype=np.float32)
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, : min(NEIGHBOURS, count - 1)]
    np.put_along_axis(pull, nearest, 1 / np.arange(2, nearest.shape[1] + 2), axis=1)
    points = _descend((pull + pull.T) / (2 * pull.sum()))
    # Half by rank, so that one outlier does not squeeze the rest into a corner.
    ranks = points.argsort(axis=0, kind="stable").argsort(axis=0) / (count - 1)
    scaled = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return [(x, y) for x, y in ((ranks + scaled) / 2).tolist()]


def into_cells(points: list[tuple[float, float]], cells: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Each in the nearest cell that is still free."""
    grid, taken, placed = np.array(cells), np.zeros(len(cells)), []
    for point in points:
        cell = int((((grid - point) ** 2).sum(axis=1) + taken).argmin())
        taken[cell] = np.inf
        placed.append(cells[cell])
    return placed


def _descend(pull: Floats) -> Floats:
    points: Floats = np.random.default_rng(0).standard_normal((len(pull), 2)).astype(np.float32)
    points /= 100
    speed = np.zeros_like(points)
    for step in range(STEPS):
        lengths = (points * points).sum(axis=1)
        closeness = 1 / (1 + lengths[:, None] + lengths - 2 * points @ points.T)
        exaggeration = 4 if step < STEPS // 3 else 1
        forces = (exaggeration * pull - closeness / closeness.sum()) * closeness
        speed = 0.8 * speed - len(pull) / exaggeration * (forces.sum(axis=1)[:, None] * points - forces @ points)
        points += speed
    return points
