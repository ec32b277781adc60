"""How a count of papers compares with an earlier one."""

import math
from typing import NamedTuple

_MORE, _FEWER = 1.5, 0.6  # times the usual share
_CHANCE = 0.05
_MIN_FOR_A_MULTIPLE = 3  # earlier papers


class Counts(NamedTuple):
    """Papers on something, and all papers: now and before."""

    now: int
    of_now: int
    before: int
    of_before: int

    @property
    def ratio(self) -> float:
        return self.now * self.of_before / (self.before * self.of_now) if self.before else math.inf

    def is_rise(self, among: int = 1) -> bool:
        """Beyond chance, even where it is the best of so many subjects that were looked at."""
        return self.ratio >= _MORE and self.chance() * among < _CHANCE

    def chance(self) -> float:
        """That at least so many of its papers would fall into the later period, if nothing had changed."""
        total, share = self.now + self.before, self.of_now / (self.of_now + self.of_before)
        return sum(_binomial(hits, total, share) for hits in range(self.now, total + 1))

    def in_words(self) -> str:
        if not self.before:
            return "new here"
        if self.ratio < _MORE:
            return "fewer than usual" if self.ratio <= _FEWER else "about as usual"
        if not self.is_rise() or self.before < _MIN_FOR_A_MULTIPLE or self.ratio < 2:
            return "more than usual"
        return "twice the usual" if self.ratio < 2.5 else f"{round(self.ratio)} times the usual"


def _binomial(hits: int, tries: int, chance: float) -> float:
    ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
    return math.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))
