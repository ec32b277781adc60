"""The dots and labels of an issue's map."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from paperdigest.analysis.similarity import layout
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import OTHER, TagLink

MAX_DOTS, MAX_LABELS, MAX_PHONE_LABELS, COLOURS = 600, 30, 8, 10
MAX_STORY_LABELS = 18
_CELLS_A_DOT, _LABEL_REACH = 2.6, 2.6
# The room that a label's letter and line take, in percent of the map, on a phone and on a wide screen.
_PHONE, _WIDE = (2.1, 6.0), (0.85, 4.5)


class Dot(NamedTuple):
    card: PublishedPaper
    x: float
    y: float
    colour: int


class MapLabel(NamedTuple):
    text: str
    x: float
    y: float
    fits_phone: bool
    path: str = ""


@dataclass(frozen=True)
class Map:
    cards: list[PublishedPaper]

    @cached_property
    def _drawn(self) -> dict[PublishedPaper, tuple[float, float]]:
        """An even sample, where the issue has too many papers for one picture."""
        count = min(len(self.cards), MAX_DOTS)
        drawn = [self.cards[number * len(self.cards) // count] for number in range(count)]
        places = layout.places([paper.analysis for paper in drawn])
        return {paper: (3 + 94 * x, 3 + 94 * y) for paper, (x, y) in zip(drawn, places, strict=True)}

    @cached_property
    def dots(self) -> list[Dot]:
        """Each in the nearest free cell of a honeycomb, so that no dot or label hides another, even on a phone."""
        side = max(math.ceil(math.sqrt(len(self._drawn) * _CELLS_A_DOT)), 24)
        cells = [(3 + 94 * (x + y % 2 / 2) / side, 3 + 94 * y / (side - 1)) for y in range(side) for x in range(side)]
        boxes = [(*_edges(each, _PHONE if each.fits_phone else _WIDE), each.y) for each in self.labels]
        free = [
            (x, y)
            for x, y in cells
            if not any(a - 1 < x < b + 1 and abs(y - top) < _LABEL_REACH for a, b, top in boxes)
        ]
        places = layout.into_cells(list(self._drawn.values()), free if len(free) > len(self._drawn) else cells)
        return [
            Dot(paper, round(x, 1), round(y, 1), self._colours.get(paper.section, 0))
            for paper, (x, y) in zip(self._drawn, places, strict=True)
        ]

    @property
    def legend(self) -> list[tuple[str, int]]:
        legend = list(self._colours.items())
        if any(paper.section not in self._colours for paper in self._drawn):
            legend.append((OTHER, 0))
        return legend

    @cached_property
    def labels(self) -> list[MapLabel]:
        """Each name at its most central paper, where there is room: the largest stories, and then the topics."""
        by_story, by_topic = defaultdict(list), defaultdict(list)
        for paper, point in self._drawn.items():
            by_topic[paper.topic].append(point)
            if paper.story:
                by_story[TagLink(paper.story, "story", "")].append(point)
        stories, topics = (sorted(each.items(), key=lambda item: -len(item[1])) for each in (by_story, by_topic))
        labels: list[MapLabel] = []
        for tag, points in (stories[:MAX_STORY_LABELS] + topics)[:MAX_LABELS]:
            x, y = min(points, key=lambda point: sum(math.dist(point, other) for other in points))
            label = MapLabel(tag.name, round(x, 1), round(y, 1), False, tag.path or self._tag_paths.get(tag.name, ""))
            is_new = tag.name and all(tag.name != each.text for each in labels)
            if is_new and (len(points) > 1 or len(self._drawn) < 40) and _has_room(label, labels, _WIDE):
                on_phone = [each for each in labels if each.fits_phone]
                fits_phone = len(on_phone) < MAX_PHONE_LABELS and _has_room(label, on_phone, _PHONE)
                labels.append(label._replace(fits_phone=fits_phone))
        return labels

    @cached_property
    def _tag_paths(self) -> dict[str, str]:
        return {tag.name: tag.path for paper in self._drawn for tag in paper.listed_in}

    @cached_property
    def _colours(self) -> dict[str, int]:
        """Only the largest sections have one, so that none serves twice. The rest are grey."""
        sizes = Counter(paper.section for paper in self._drawn if paper.section != OTHER)
        return {section: colour for colour, (section, _) in enumerate(sizes.most_common(COLOURS), start=1)}


def _edges(label: MapLabel, room: tuple[float, float]) -> tuple[float, float]:
    width = (len(label.text) + 1) * room[0]  # the page shifts a label by its own x, so that it never leaves the map
    return label.x - width * label.x / 100, label.x + width * (1 - label.x / 100)


def _has_room(label: MapLabel, others: list[MapLabel], room: tuple[float, float]) -> bool:
    left, right = _edges(label, room)
    near = [_edges(other, room) for other in others if abs(label.y - other.y) < room[1]]
    return not any(left < end and start < right for start, end in near)
