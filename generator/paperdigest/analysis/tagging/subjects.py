"""Topics for papers of any other field: a broad subject, and a phrase of their own once several share it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from paperdigest import yamlfile
from paperdigest.analysis import models
from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import terms
from paperdigest.model import Analysis

MIN_LIKENESS = 0.2
MIN_PAPERS, MAX_OWN_TOPICS, LEADING_TAGS = 3, 60, 3


@cache
def _listed() -> list[tuple[str, str, str]]:
    document = yamlfile.load(models.FOLDER / "subjects.yml")
    return [
        (name.text(), group.text(), words.text())
        for group, each in document.items("")
        for name, words in each.items("")
    ]


def groups() -> dict[str, str]:
    return {name: group for name, group, _ in _listed()}


@cache
def _vectors() -> Floats:
    described = (terms.of_phrase(f"{name}, {words}") for name, _, words in _listed())
    return np.array([terms.general_vector((term, 1.0) for term in each) for each in described])


def closest(general: Floats) -> str:
    likeness = _vectors() @ general
    return _listed()[int(likeness.argmax())][0] if likeness.max() >= MIN_LIKENESS else ""


def with_own_topics(papers: Sequence[Analysis], known: dict[str, str]) -> tuple[list[Analysis], dict[str, str]]:
    """The papers, and the group of each new topic. Oldest first, so that a topic stays once it has arisen."""
    uses = Counter[str]()
    own: dict[str, str] = {}
    own_groups = {}
    broad = groups().keys() - known.keys()
    has_subject = [paper.topic in broad for paper in papers]
    for paper in (paper for paper, is_broad in zip(papers, has_subject, strict=True) if is_broad):
        for tag in paper.tags[:LEADING_TAGS]:
            uses[tag.key] += tag.kind == "phrase" and (" " in tag.name or tag.name.isupper())
            if uses[tag.key] == MIN_PAPERS and len(own) < MAX_OWN_TOPICS and tag.name not in groups():
                own[tag.key], own_groups[tag.name] = tag.name, groups()[paper.topic]
    changed = []
    for paper, is_broad in zip(papers, has_subject, strict=True):
        topic = next((own[tag.key] for tag in paper.tags[:LEADING_TAGS] if tag.key in own), "") if is_broad else ""
        changed.append(replace(paper, topic=topic) if topic else paper)
    return changed, own_groups
