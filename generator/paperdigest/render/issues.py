"""The home page, each issue with its map, and the archive."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from paperdigest.render import addresses
from paperdigest.render.card import Card, IssueName
from paperdigest.render.map import Map
from paperdigest.render.page import Page, in_order, newest_first, sample
from paperdigest.render.views import OTHER, Issue, Site

CARDS_A_PAGE, BYTES_A_PAGE, ISSUES_A_PAGE = 100, 380_000, 100
PICKS, REVISED, SEEN_BEFORE = "Top picks", "Revised", "Seen before"


class Placed(NamedTuple):
    section: str
    topic: str
    card: Card


class Section(NamedTuple):
    name: str
    papers: int
    path: str  # of the page that it starts on
    topics: list[tuple[str, int]]


class Summary(NamedTuple):
    name: IssueName
    new: int
    seen_before: int
    with_code: int
    dumps: list[str]
    leading: list[str]


def pages(site: Site) -> Iterator[Page]:
    current = site.current_issues
    names = [None, *(issue.name for issue in current), None]
    undated = [issue.name for issue in current[:-1] if not issue.name.date][-5:]
    for index, issue in enumerate(current):
        placed = _arranged(issue)
        parts = in_order(issue.name.path, _cut(placed))
        context = {
            "issue": _summary(issue),
            "sections": _sections([(part.path, each) for part in parts for each in part.items]),
            "older": names[index],
            "newer": names[index + 2],
            "introduction": issue.introduction,
            "week": addresses.week(issue.name.date) if issue.name.date else "",
            "paths": [part.path for part in parts],
        }
        papers = sample(issue.new or issue.seen_before)
        yield from (
            Page(part.path, "issue.md.j2", {**context, "part": part}, papers=papers * (not part.number))
            for part in parts
        )
        if issue is current[-1]:
            yield Page("index.md", "home.md.j2", {**context, "part": parts[0], "undated": undated})
        drawn = Map(issue.new + issue.seen_before, list(dict.fromkeys(site.digest.groups.values())))
        yield Page(addresses.under(issue.name.path, "map.md"), "map.md.j2", {"issue": issue.name, "map": drawn})
    if not current:
        yield Page("index.md", "empty.md.j2", {})
    for issue in site.issues:
        if issue.is_archived:
            yield Page(issue.name.path, "old_issue.md.j2", {"issue": _summary(issue)}, papers=sample(issue.new))
    for listed in newest_first("issues/index.md", list(map(_summary, site.issues)), ISSUES_A_PAGE):
        yield Page(listed.path, "archive.md.j2", {"part": listed})


def with_links_from(introduction: str, address_of: Callable[[str], str]) -> str:
    """An introduction shows in several places, so its links start at the site's root, as in `content/pages`."""
    return re.sub(r"(?<=\]\()(?![a-z]+:|[/#<])[^\s)#]+", lambda path: address_of(path[0]), introduction)


def _summary(issue: Issue) -> Summary:
    topics = Counter(card.topic.name for card in issue.new if card.topic.name)
    with_code = sum(bool(card.entry.code_url) for card in issue.new + issue.seen_before)
    dumps, leading = [dump.name for dump in issue.dumps], [name for name, _ in topics.most_common(4)]
    return Summary(issue.name, len(issue.new), len(issue.seen_before), with_code, dumps, leading)


def _arranged(issue: Issue) -> list[Placed]:
    """The picks, then the fullest group, and within it the fullest topic. Papers seen before come last."""
    rest = [card for card in issue.new if not card.is_pick]
    groups, topics = Counter(card.group for card in rest), Counter(card.topic.name for card in rest)
    new = sorted(rest, key=lambda c: (c.group == OTHER, -groups[c.group], c.group, -topics[c.topic.name], c.topic.name))
    older = [(REVISED if card.issues[0] == issue.name else SEEN_BEFORE, card) for card in issue.seen_before]
    older.sort(key=lambda pair: (pair[0], pair[1].topic.name))
    placed = [*((PICKS, card) for card in issue.picks), *((card.group, card) for card in new), *older]
    return [Placed(section, card.topic.name, card) for section, card in placed]


def _cut(placed: list[Placed]) -> list[Sequence[Placed]]:
    parts: list[list[Placed]] = [[]]
    size = 0
    for each in placed:
        prose = each.card.entry.prose
        card_size = 1600 + 3 * (len(prose.text.encode()) + sum(len(run.html) + 40 for run in prose.runs)) // 2
        if parts[-1] and (len(parts[-1]) == CARDS_A_PAGE or size + card_size > BYTES_A_PAGE):
            parts.append([])
            size = 0
        parts[-1].append(each)
        size += card_size
    return list(parts)


def _sections(placed: list[tuple[str, Placed]]) -> list[Section]:
    starts: dict[str, str] = {}
    topics: dict[str, Counter[str]] = {}
    for path, each in placed:
        starts.setdefault(each.section, path)
        topics.setdefault(each.section, Counter())[each.topic] += 1
    return [Section(name, each.total(), starts[name], list(each.items())) for name, each in topics.items()]
