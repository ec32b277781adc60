"""Word overlap between two texts, the target of the headline and summary models."""

from collections import Counter
from collections.abc import Iterable


def stem_counts(stems: Iterable[tuple[str, ...]]) -> Counter[str]:
    return Counter(stem for word in stems for stem in word)


def f1(ours: Counter[str], theirs: Counter[str]) -> float:
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)
