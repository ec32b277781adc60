"""An issue or a week as a message: its stories, its picks, the publisher's notes and a short list by topic."""

import datetime
from collections import defaultdict
from html import escape
from itertools import accumulate
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.digest import OTHER
from paperdigest.errors import DigestError
from paperdigest.render import weeks
from paperdigest.render.card import Card
from paperdigest.render.issues import with_links_from
from paperdigest.render.views import Issue, Site, Told

# These keep a mail under the 102 KB at which Gmail clips it.
MAX_PICKS, MAX_SECTIONS, PAPERS_A_SECTION, MAX_INTRODUCTION = 25, 12, 3, 10_000
MAX_NOTED_BYTES = 8000


class Letter(NamedTuple):
    title: str
    url: str
    papers: int
    introduction: str
    picks: list[Card]
    sections: list[tuple[str, int, list[Card]]]  # each group with its count, and a few of its papers
    stories: list[Told]
    noted: list[Card]  # with a note of the publisher's, but no picks


def letter_for(site: Site, site_url: str, names: list[str], is_weekly: bool, today: datetime.date) -> Letter:
    """`names` are what the asked-for issue may be called. Without any, it is the latest."""
    issues = [issue for issue in site.current_issues if not names or issue.name.name in names]
    if not issues or (is_weekly and not issues[-1].name.date):
        latest = ", ".join(issue.name.name for issue in site.current_issues[-5:]) or "none"
        raise DigestError(f"there is no such {'dated issue' if is_weekly else 'issue'}", f"The latest are: {latest}.")
    if not is_weekly:
        issue = issues[-1]
        text = with_links_from(issue.introduction[:MAX_INTRODUCTION], lambda path: site_url + addresses.url(path))
        letter = _letter(issue.name.label, site_url + addresses.url(issue.name.path), issue.picks, [issue])
        return letter._replace(introduction=text, stories=issue.leading_stories)
    days = [issue.name.date for issue in issues if issue.name.date]
    if today.weekday() == 0 and not names:  # on a Monday, the week that has just ended
        days = [day for day in days if day != today] or days
    week = next(week for week in weeks.all_weeks(site) if week.path == addresses.week(days[-1]))
    own = weeks.by_monday(site)[days[-1] - datetime.timedelta(days[-1].weekday())]
    return _letter(week.label, site_url + addresses.url(week.path), week.picks, own)._replace(stories=week.stories)


def _letter(title: str, url: str, picks: list[Card], issues: list[Issue]) -> Letter:
    groups, picks = defaultdict(list), picks[:MAX_PICKS]
    for card in (card for issue in issues for card in issue.new):
        groups[card.group].append(card)
    everything = dict.fromkeys(card for issue in issues for card in issue.new + issue.seen_before)
    noted = [card for card in everything if card.brief.note and card not in picks]
    sizes = accumulate(200 + len(escape(card.title[:200] + card.brief.note[:600])) for card in noted)
    noted = [card for card, size in zip(noted, sizes, strict=True) if size <= MAX_NOTED_BYTES]
    sections = [
        (name, len(cards), _leading([card for card in cards if card not in picks + noted]))
        for name, cards in sorted(groups.items(), key=lambda item: (item[0] == OTHER, -len(item[1])))
    ]
    papers = sum(map(len, groups.values()))
    sections = [(name, count, cards) for name, count, cards in sections if cards][:MAX_SECTIONS]
    return Letter(title, url, papers, "", picks, sections, [], noted)


def _leading(cards: list[Card]) -> list[Card]:
    """The closest to the interests, or without any, those with code and a finding; each on another topic."""

    def merit(card: Card) -> tuple[float, bool, bool]:
        interest = card.listing.interest
        return interest.score if interest else 0, card.brief.has_code, bool(card.entry.result)

    ranked = sorted(cards, key=merit, reverse=True)
    firsts = list({card.topic: card for card in reversed(ranked)}.values())
    return sorted(ranked, key=lambda card: card not in firsts)[:PAPERS_A_SECTION]
