"""Topics for papers of any other field: a broad subject, and a phrase of their own once several share it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from paperdigest.analysis import models
from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import terms
from paperdigest.model import Analysis
from paperdigest.store import yamlfile

MIN_LIKENESS, _FOR_A_SIGN = 0.2, 0.04
MIN_PAPERS, MAX_OWN_TOPICS, LEADING_TAGS = 3, 60, 3


@cache
def _listed() -> list[tuple[str, str, str]]:
    document = yamlfile.load(models.FOLDER / "subjects.yml")
    return [
        (name.text(), group.text(), words.text())
        for group, each in document.items("")
        for name, words in each.items("")
    ]


@cache
def groups() -> dict[str, str]:
    return {name: group for name, group, _ in _listed()}


@cache
def _vectors() -> Floats:
    described = (terms.of_phrase(f"{name}, {words}") for name, _, words in _listed())
    return np.array([terms.general_vector((term, 1.0) for term in each) for each in described])


@cache
def _signs() -> list[list[set[str]]]:
    return [[set(terms.of_phrase(phrase)) for phrase in words.split(", ")] for _, _, words in _listed()]


def closest(general: Floats, used: set[str]) -> str:
    """By meaning, and of several that are close, by which one's own words are among the terms `used`."""
    likeness = _vectors() @ general
    signs = np.array([min(sum(map(used.issuperset, each)), 3) for each in _signs()])
    best = int((likeness + _FOR_A_SIGN * signs).argmax())
    return _listed()[best][0] if likeness.max() >= MIN_LIKENESS else ""


class Vote(NamedTuple):
    key: str
    name: str
    subject: str


class OwnTopics:
    """The topics in force: those of topics.yml, the broad subjects, and the phrases that have arisen so far."""

    def __init__(self, known: dict[str, str]) -> None:
        self.broad = groups().keys() - known.keys()
        self.groups = known | {name: group for name, group in groups().items() if name in self.broad}
        self.arisen: dict[str, str] = {}
        self._votes = Counter[str]()

    def votes_of(self, paper: Analysis) -> list[Vote]:
        tags = paper.tags[:LEADING_TAGS] if paper.topic in self.broad else ()
        phrases = [tag for tag in tags if tag.kind == "phrase" and (" " in tag.name or tag.name.isupper())]
        return [Vote(tag.key, tag.name, paper.topic) for tag in phrases]

    def count(self, votes: Sequence[Vote]) -> None:
        for key, name, subject in votes:
            self._votes[key] += 1
            if self._votes[key] == MIN_PAPERS and len(self.arisen) < MAX_OWN_TOPICS and name not in self.groups:
                self.arisen[key], self.groups[name] = name, groups()[subject]

    def applied(self, paper: Analysis) -> Analysis:
        own = [self.arisen[tag.key] for tag in paper.tags[:LEADING_TAGS] if tag.key in self.arisen]
        return replace(paper, topic=own[0]) if own and paper.topic in self.broad else paper
