"""The home page, each issue with its map, and the archive."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.digest import OTHER
from paperdigest.render.card import Card, IssueName
from paperdigest.render.map import Map
from paperdigest.render.page import ListPage, Page, in_order, newest_first, sample
from paperdigest.render.views import Issue, Site, Told

CARDS_A_PAGE, BYTES_A_PAGE, ISSUES_A_PAGE = 100, 380_000, 100
PICKS, REVISED, SEEN_BEFORE = "Top picks", "Revised", "Seen before"


MIN_PAPERS_A_TOPIC = 3  # short of which it folds into its group


class Placed(NamedTuple):
    section: str
    topic: str
    card: Card
    block: str  # the story's anchor or the topic's name that it stands under, if any
    story: Told | None = None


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
    derived: int  # headlines


def pages(site: Site) -> Iterator[Page]:
    current = site.current_issues
    names = [None, *(issue.name for issue in current), None]
    undated = [issue.name for issue in current[:-1] if not issue.name.date][-5:]
    groups = list(dict.fromkeys(site.digest.groups.values()))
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
            "has_sections": issue.has_briefing,
            "paths": [part.path for part in parts],
        }
        briefing = {"stories": _leading(issue, parts), "picks": issue.picks if issue.has_briefing else []}
        yield Page(
            parts[0].path,
            "issue.md.j2",
            {**context, **briefing, "part": parts[0]},
            papers=sample(issue.new or issue.seen_before),
        )
        for part in parts[1:]:
            yield Page(part.path, "issue.md.j2", {**context, "stories": [], "picks": [], "part": part})
        if issue is current[-1]:
            yield Page("index.md", "home.md.j2", {**context, **briefing, "part": parts[0], "undated": undated})
        drawn = Map(issue.new + issue.seen_before, groups)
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
    link = r"(\]\(<?|^ {0,3}\[[^\]\n]+\]: +<?)(?![a-z]+:|[/#<])([^\s)#>]+)"
    return re.sub(link, lambda found: found[1] + address_of(found[2]), introduction, flags=re.MULTILINE)


def _summary(issue: Issue) -> Summary:
    topics = Counter(card.topic.name for card in issue.new if card.topic.name)
    with_code = sum(card.brief.has_code for card in issue.new + issue.seen_before)
    dumps, leading = [dump.name for dump in issue.dumps], [name for name, _ in topics.most_common(4)]
    leading = [story.name for story in issue.leading_stories[:4]] or leading
    derived = sum(card.brief.is_derived for card in issue.new + issue.seen_before)
    return Summary(issue.name, len(issue.new), len(issue.seen_before), with_code, dumps, leading, derived)


def _leading(issue: Issue, parts: list[ListPage[Placed]]) -> list[tuple[Told, str]]:
    """Each leading story, with the path of the page that it starts on."""
    starts = {each.story.name: part.path for part in reversed(parts) for each in part.items if each.story}
    return [(story, starts[story.name]) for story in issue.leading_stories]


def _arranged(issue: Issue) -> list[Placed]:
    """The fullest group first: its stories, its topics, and the rest. Papers seen before come last.

    A small issue has no briefing, so its picks open the list.
    """
    first = [] if issue.has_briefing else issue.picks
    placed = []
    for story in issue.stories if issue.has_briefing else ():
        group = Counter(card.group for card in story.cards).most_common(1)[0][0]
        placed += [Placed(group, card.topic.name, card, story.anchor, story) for card in story.cards]
    taken = {*first, *(each.card for each in placed)}
    rest = [card for card in issue.new if card not in taken]
    topics = Counter(card.topic.name for card in rest)
    for card in sorted(rest, key=lambda card: (not card.topic.name, -topics[card.topic.name], card.topic.name)):
        block = card.topic.name if topics[card.topic.name] >= MIN_PAPERS_A_TOPIC else ""
        placed.append(Placed(card.group, card.topic.name, card, block))
    sizes = Counter(each.section for each in placed)
    placed.sort(key=lambda each: (each.section == OTHER, -sizes[each.section], each.section))
    older = [
        Placed(REVISED if card.issues[0] == issue.name else SEEN_BEFORE, card.topic.name, card, "")
        for card in issue.seen_before
        if card not in taken
    ]
    older.sort(key=lambda each: (each.section, each.topic))
    return [*(Placed(PICKS, card.topic.name, card, "") for card in first), *placed, *older]


def _cut(placed: list[Placed]) -> list[Sequence[Placed]]:
    parts: list[list[Placed]] = [[]]
    size = 0
    for each in placed:
        card_size = each.card.brief.size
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
