"""A page for each week, with its picks and the phrases that rose."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.catalogue import addresses
from paperdigest.digest import Chip
from paperdigest.model import WrittenCard
from paperdigest.render import picks
from paperdigest.render.card import Card, IssueName
from paperdigest.render.page import Page, sample
from paperdigest.render.views import Issue, Site, Told, long_date

WEEKS_BACK, MIN_WEEKS, MIN_PAPERS_BEFORE = 4, 2, 40
MIN_PAPERS, MAX_TRENDS, PAPERS_A_TREND = 4, 8, 5
MIN_SURPRISE = 10.8  # the G statistic that chance reaches for one phrase in a thousand


class Trend(NamedTuple):
    tag: Chip
    papers: int
    papers_before: int
    examples: list[Card]


class Week(NamedTuple):
    label: str
    path: str
    issues: list[tuple[IssueName, int]]  # each with its count of new papers
    papers: int
    picks: list[Card]
    topics: list[tuple[Chip, int]]
    trends: list[Trend]
    weeks_before: int  # that the trends are measured against; 0 with too little history
    papers_before: int
    stories: list[Told]


def by_monday(site: Site) -> dict[datetime.date, list[Issue]]:
    found = defaultdict(list)
    for issue in site.current_issues:
        if day := issue.name.date:
            found[day - datetime.timedelta(day.weekday())].append(issue)
    return found


def all_weeks(site: Site) -> list[Week]:
    """Oldest first. Each counts the tags that its papers had in their own issues, so no later week changes it."""
    issues = by_monday(site)
    cards = {monday: [card for issue in each for card in issue.new] for monday, each in issues.items()}
    counts = {monday: Counter([chip for card in own for chip in card.listed_in]) for monday, own in cards.items()}
    weeks = []
    for monday, own in cards.items():
        earlier = [day for day in cards if 0 < (monday - day).days <= 7 * WEEKS_BACK and cards[day]]
        before = sum(len(cards[day]) for day in earlier)
        if len(earlier) < MIN_WEEKS or before < MIN_PAPERS_BEFORE:
            earlier, before = [], 0
        weeks.append(
            Week(
                label=f"Week of {long_date(monday)}",
                path=addresses.week(monday),
                issues=[(issue.name, len(issue.new)) for issue in issues[monday]],
                papers=len(own),
                picks=_picks(issues[monday], site.settings.picks),
                topics=Counter(card.topic for card in own if card.topic.name).most_common(10),
                trends=_trends(own, counts[monday], [counts[day] for day in earlier], before) if earlier else [],
                weeks_before=len(earlier),
                papers_before=before,
                stories=_stories(issues[monday]),
            )
        )
    return weeks


def _picks(issues: list[Issue], count: int) -> list[Card]:
    """The publisher's own, and then the closest to the interests or, without any, each issue's in turn."""
    own = list(dict.fromkeys(card for issue in issues for card in issue.picks if card.brief.pick))
    in_turn = zip_longest(*([card for card in issue.picks if card not in own] for issue in issues))
    others = {card.id: card for turn in in_turn for card in turn if card}
    interests = {id: card.listing.interest for id, card in others.items() if card.listing.interest}
    room = max(count - len(own), 0)
    return own + [others[id] for id in (picks.by_interest(interests, room) or list(others)[:room])]


def _stories(issues: list[Issue]) -> list[Told]:
    """Those of one name are one, and the largest lead."""
    joined: dict[str, Told] = {}
    for story in (story for issue in issues if issue.has_briefing for story in issue.stories):
        if known := joined.get(key_of(story.name)):
            story = known._replace(cards=known.cards + story.cards, written=WrittenCard(), tag=story.tag)
        joined[key_of(story.name)] = story
    return sorted(joined.values(), key=lambda story: -len(story.cards))[: picks.LEADING_STORIES]


def pages(site: Site, weeks: list[Week]) -> Iterator[Page]:
    for week, issues in zip(weeks, by_monday(site).values(), strict=True):
        yield Page(week.path, "week.md.j2", {"week": week}, papers=sample([c for issue in issues for c in issue.new]))
    yield Page(
        "weeks/index.md", "weeks.md.j2", {"weeks": [(week.label, week.path, week.papers) for week in reversed(weeks)]}
    )


def _trends(cards: list[Card], now: Counter[Chip], earlier: list[Counter[Chip]], papers_before: int) -> list[Trend]:
    before = {chip: sum(week[chip] for week in earlier) for chip, count in now.items() if count >= MIN_PAPERS}
    share = len(cards) / (len(cards) + papers_before)  # of a phrase's papers that this week would have by chance

    def surprise(chip: Chip) -> float:
        total = now[chip] + before[chip]
        sides = ((now[chip], total * share), (before[chip], total * (1 - share)))
        return 2 * sum(seen * math.log(seen / expected) for seen, expected in sides if seen)

    rose = [chip for chip in before if now[chip] / len(cards) >= 1.5 * before[chip] / papers_before]
    trends: list[Trend] = []
    told: set[Card] = set()
    for chip in sorted((chip for chip in rose if surprise(chip) >= MIN_SURPRISE), key=surprise, reverse=True):
        own = [card for card in cards if chip in card.listed_in]
        if len(told.intersection(own)) * 2 <= len(own):  # else it is another name for a trend above
            trends.append(Trend(chip, len(own), before[chip], own[:PAPERS_A_TREND]))
            told.update(own)
    return trends[:MAX_TRENDS]
