"""A page for each week, with its picks and the phrases that rose."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.render import addresses, picks
from paperdigest.render.card import Card, IssueName
from paperdigest.render.catalogue import Chip
from paperdigest.render.page import Page, sample
from paperdigest.render.views import Issue, Site, long_date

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


def by_monday(site: Site) -> dict[datetime.date, list[Issue]]:
    found = defaultdict(list)
    for issue in site.current_issues:
        if day := issue.name.date:
            found[day - datetime.timedelta(day.weekday())].append(issue)
    return found


def of(site: Site) -> list[Week]:
    """Oldest first."""
    issues = by_monday(site)
    cards = {monday: [card for issue in each for card in issue.new] for monday, each in issues.items()}
    listed_in = site.catalogue.listed_in
    counts = {monday: Counter(chip for c in each for chip in listed_in.get(c.id, ())) for monday, each in cards.items()}
    weeks = []
    for monday, own in cards.items():
        earlier = [day for day in cards if 0 < (monday - day).days <= 7 * WEEKS_BACK and cards[day]]
        before = sum(len(cards[day]) for day in earlier)
        earlier = earlier if len(earlier) >= MIN_WEEKS and before >= MIN_PAPERS_BEFORE else []
        weeks.append(
            Week(
                f"Week of {long_date(monday)}",
                addresses.week(monday),
                [(issue.name, len(issue.new)) for issue in issues[monday]],
                len(own),
                [site.cards[entry.id] for entry in picks.among((card.entry for card in own), site.settings.picks)],
                Counter(card.topic for card in own if card.topic.name).most_common(10),
                _trends(site, own, counts[monday], sum((counts[day] for day in earlier), Counter()), before)
                if earlier
                else [],
                len(earlier),
                before if earlier else 0,
            )
        )
    return weeks


def pages(site: Site, weeks: list[Week]) -> Iterator[Page]:
    for week, issues in zip(weeks, by_monday(site).values(), strict=True):
        yield Page(week.path, "week.md.j2", {"week": week}, papers=sample([c for issue in issues for c in issue.new]))
    yield Page(
        "weeks/index.md", "weeks.md.j2", {"weeks": [(week.label, week.path, week.papers) for week in reversed(weeks)]}
    )


def _trends(
    site: Site, cards: list[Card], now: Counter[Chip], before: Counter[Chip], papers_before: int
) -> list[Trend]:
    share = len(cards) / (len(cards) + papers_before)  # of a phrase's papers that this week would have by chance

    def surprise(chip: Chip) -> float:
        total = now[chip] + before[chip]
        sides = ((now[chip], total * share), (before[chip], total * (1 - share)))
        return 2 * sum(seen * math.log(seen / expected) for seen, expected in sides if seen)

    rose = [
        c for c, count in now.items() if count >= MIN_PAPERS and count / len(cards) >= 1.5 * before[c] / papers_before
    ]
    trends: list[Trend] = []
    told: set[Card] = set()
    for chip in sorted((chip for chip in rose if surprise(chip) >= MIN_SURPRISE), key=surprise, reverse=True):
        own = [card for card in cards if chip in site.catalogue.listed_in.get(card.id, ())]
        if len(told.intersection(own)) * 2 <= len(own):  # else it is another name for a trend above
            trends.append(Trend(chip, len(own), before[chip], own[:PAPERS_A_TREND]))
            told.update(own)
    return trends[:MAX_TRENDS]
