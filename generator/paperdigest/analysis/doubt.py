"""Small logistic regressions that say how likely a claim about a paper is right. `training/doubt.py` fits them."""

import math
from collections.abc import Mapping
from functools import cache
from itertools import repeat
from operator import mul

import numpy as np

from paperdigest.analysis import models
from paperdigest.analysis.models import Floats

# A name that starts with `=` is that of a word or a tag. There are many of those, so each is trusted little.
Signs = Mapping[str, float]


def weights(model: str) -> dict[str, float]:
    """By sign, and under "" the bias."""
    found: dict[str, float] = models.table("doubt")[model]
    return found


def chance(model: str, signs: Signs) -> float:
    own = weights(model)
    log_odds: float = sum(map(mul, map(own.get, signs, repeat(0)), signs.values()), own[""])
    return _as_chance(log_odds)


def likeliest(rivals: tuple[str, ...], signs: Signs) -> tuple[int, float]:
    """Of several models that were fitted on the same signs: the place of the surest, and its chance."""
    rows, table = _side_by_side(rivals)
    own = table[[rows[""], *map(rows.get, signs, repeat(-1))]]
    log_odds = np.array([1, *signs.values()], dtype=np.float32) @ own
    return int(log_odds.argmax()), _as_chance(float(log_odds.max()))


def _as_chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, -30)))


@cache
def _side_by_side(rivals: tuple[str, ...]) -> tuple[dict[str, int], Floats]:
    """The last row is that of an unknown sign."""
    rows = {name: row for row, name in enumerate(weights(rivals[0]))}
    columns = [[*map(weights(model).__getitem__, rows), 0] for model in rivals]
    return rows, np.ascontiguousarray(np.array(columns, dtype=np.float32).T)
