"""The dots and labels of an issue's map."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from paperdigest.analysis.similarity import layout
from paperdigest.render.card import Card

MAX_DOTS, COLOURS = 600, 12
# The room that a label's letter and line take, in percent of the map, on a phone and on a wide screen.
_PHONE, _WIDE = (2.1, 6.0), (0.85, 4.5)


class Dot(NamedTuple):
    card: Card
    x: float
    y: float
    colour: int


class Label(NamedTuple):
    text: str
    x: float
    y: float
    fits_phone: bool
    path: str = ""


@dataclass(frozen=True)
class Map:
    cards: list[Card]
    groups: list[str]

    @cached_property
    def dots(self) -> list[Dot]:
        """An even sample, where the issue has too many papers for one picture."""
        count = min(len(self.cards), MAX_DOTS)
        drawn = [self.cards[number * len(self.cards) // count] for number in range(count)]
        places = layout.apart(layout.places([card.entry.analysis for card in drawn]))
        return [
            Dot(card, round(4 + 92 * x, 1), round(6 + 90 * y, 1), self._colour(card.group))
            for card, (x, y) in zip(drawn, places, strict=True)
        ]

    @property
    def legend(self) -> list[tuple[str, int]]:
        return [(group, self._colour(group)) for group, _ in Counter(dot.card.group for dot in self.dots).most_common()]

    @property
    def labels(self) -> list[Label]:
        """Each topic's name above its most central paper, the fullest topics first, where there is room."""
        by_topic = defaultdict(list)
        for dot in self.dots:
            by_topic[dot.card.topic].append((dot.x, dot.y))
        labels: list[Label] = []
        for topic, points in sorted(by_topic.items(), key=lambda item: -len(item[1])):
            x, y = min(points, key=lambda point: sum(math.dist(point, other) for other in points))
            label = Label(topic.name, x, y, False, topic.path)
            if topic.name and (len(points) > 1 or len(self.dots) < 40) and _has_room(label, labels, _WIDE):
                labels.append(
                    label._replace(fits_phone=_has_room(label, [each for each in labels if each.fits_phone], _PHONE))
                )
        return labels

    def _colour(self, group: str) -> int:
        return self.groups.index(group) % COLOURS + 1 if group in self.groups else 0


def _has_room(label: Label, others: list[Label], room: tuple[float, float]) -> bool:
    def edges(each: Label) -> tuple[float, float]:
        width = len(each.text) * room[0]  # the page shifts a label by its own x, so that it never leaves the map
        return each.x - width * each.x / 100, each.x + width * (1 - each.x / 100)

    left, right = edges(label)
    return not any(
        abs(label.y - other.y) < room[1] and left < edges(other)[1] and edges(other)[0] < right for other in others
    )
