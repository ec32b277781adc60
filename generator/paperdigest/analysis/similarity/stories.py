"""Stories: a few papers of one issue that work on the same narrow thing, under the phrase that they share."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paperdigest.analysis import models
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import related, terms
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.tagging import synonyms
from paperdigest.model import Analysis

MIN_PAPERS, MAX_PAPERS = 3, 12
AT_ONCE = 2500  # papers; a larger issue is cut into parts
NEIGHBOURS, MIN_LINKAGE = 10, 0.17
_SPECIFICITY, _FOR_TWO_WORDS, _FOR_KEYWORD, _MIN_SHARE, _MIN_MERIT = 0.5, 1.5, 2.0, 0.5, 0.1


class Found(NamedTuple):
    name: str
    members: list[int]  # the most central first
    strength: float


class _Phrase(NamedTuple):
    name: str
    weights: dict[int, float]  # by paper


def find(papers: Sequence[Analysis], vectors: Chunk) -> list[Found]:
    """The strongest first, each under a name of its own."""
    found: dict[str, Found] = {}
    for start in range(0, len(papers), AT_ONCE):
        part = vectors.part(start, start + AT_ONCE)
        for story in _in_part(papers[start : start + AT_ONCE], related.similarities(part, part)):
            found.setdefault(key_of(story.name), story._replace(members=[start + each for each in story.members]))
    return sorted(found.values(), key=lambda story: -story.strength)


def _in_part(papers: Sequence[Analysis], likeness: Floats) -> list[Found]:
    np.fill_diagonal(likeness, 0)
    phrases: dict[str, _Phrase] = {}
    keys_of = []
    for number, paper in enumerate(papers):
        keys: dict[str, None] = {}
        for spelling, weight in paper.names:
            name = synonyms.usual_name(spelling)
            phrases.setdefault(key_of(name), _Phrase(name, {})).weights.setdefault(number, weight)
            keys[key_of(name)] = None
        keys_of.append(keys)
    offers = []
    for group in _clusters(likeness):
        for key, uses in Counter(key for paper in group for key in keys_of[paper]).items():
            if uses >= max(MIN_PAPERS, _MIN_SHARE * len(group)) and not synonyms.is_vague(key):
                offers.append((_merit(key, phrases[key], group), key, group))
    stories: dict[str, Found] = {}
    named = set()
    for merit, key, group in sorted(offers, key=lambda offer: -offer[0]):
        if merit >= _MIN_MERIT and key not in stories and group[0] not in named:
            named.add(group[0])
            stories[key] = _story(phrases[key], group, likeness, merit)
    return list(stories.values())


def _merit(key: str, phrase: _Phrase, group: list[int]) -> float:
    """A name is good if the members dwell on it, the rest of the issue lacks it, and researchers use it."""
    inside = sum(phrase.weights.get(paper, 0) for paper in group)
    merit: float = inside / len(group) * (inside / sum(phrase.weights.values())) ** _SPECIFICITY
    _, as_keyword, _ = models.table("keywords")["phrases"].get(key, ("", 0, 0))
    is_specific = " " in phrase.name or "-" in phrase.name or not phrase.name.islower() or terms.is_rare(phrase.name)
    return float(merit * (_FOR_TWO_WORDS if is_specific else 1) * (1 + _FOR_KEYWORD * as_keyword))


def _story(phrase: _Phrase, group: list[int], likeness: Floats, merit: float) -> Found:
    """A paper that never uses the name is left out, so that the name claims nothing of it."""
    members = [paper for paper in group if paper in phrase.weights]
    closeness = likeness[np.ix_(members, members)].sum(axis=1) / (len(members) - 1)
    order = np.argsort(-closeness, kind="stable").tolist()
    return Found(phrase.name, [members[each] for each in order], float(closeness.sum()) * min(merit, 1) ** 0.5)


def _clusters(likeness: Floats) -> list[list[int]]:
    """Average linkage, over the links from each paper to its nearest few."""
    links: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for paper, others in enumerate(np.argsort(-likeness, axis=1, kind="stable")[:, :NEIGHBOURS].tolist()):
        for other in others:
            if (score := float(likeness[paper, other])) >= related.MIN_SCORE:
                links[paper][other] += score / 2
                links[other][paper] += score / 2
    groups = {paper: [paper] for paper in links}
    waiting = [(-score, one, other) for one in links for other, score in links[one].items() if one < other]
    heapq.heapify(waiting)
    joined = len(likeness)
    while waiting:
        score, one, other = heapq.heappop(waiting)
        if -score < MIN_LINKAGE:
            break
        if one in groups and other in groups and len(groups[one]) + len(groups[other]) <= MAX_PAPERS:
            groups[joined] = groups.pop(one) + groups.pop(other)
            for neighbour, total in (*links[one].items(), *links[other].items()):
                if neighbour in groups:
                    links[joined][neighbour] += total
            for neighbour, total in links[joined].items():
                links[neighbour][joined] = total
                heapq.heappush(waiting, (-total / len(groups[joined]) / len(groups[neighbour]), neighbour, joined))
            joined += 1
    return [sorted(group) for group in groups.values() if len(group) >= MIN_PAPERS]
