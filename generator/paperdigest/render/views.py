"""The digest as templates see it: cards, issues and the papers of each tag."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import synonyms
from paperdigest.catalogue import addresses
from paperdigest.digest import Chip, Digest, Story
from paperdigest.model import Dump, WrittenCard, as_words
from paperdigest.render.card import Card, IssueName
from paperdigest.render.picks import LEADING_STORIES, MIN_PAPERS
from paperdigest.settings import Settings
from paperdigest.store.ledger import Ledger
from paperdigest.store.stamps import stamp


class Told(NamedTuple):
    """A story with its cards, the most central first."""

    name: str
    tag: Chip
    cards: list[Card]
    earlier: int
    written: WrittenCard
    id: str  # under which `write` keeps its words, which hold only for just these papers

    @property
    def heading(self) -> str:
        first = self.name.split()[0].partition("-")[0]
        return self.name[0].upper() + self.name[1:] if first.islower() and len(first) > 1 else self.name

    @property
    def anchor(self) -> str:
        return f"story-{addresses.slug(self.name)}"


@dataclass(frozen=True)
class Issue:
    name: IssueName
    dumps: list[Dump]
    new: list[Card]
    picks: list[Card]  # the publisher's may be among `seen_before`
    seen_before: list[Card]  # and revisions of older papers
    stories: list[Told]
    introduction: str
    is_archived: bool

    @property
    def has_briefing(self) -> bool:
        return len(self.new) >= MIN_PAPERS

    @property
    def leading_stories(self) -> list[Told]:
        return self.stories[:LEADING_STORIES] if self.has_briefing else []


@dataclass(frozen=True)
class Site:
    digest: Digest
    settings: Settings
    ledger: Ledger
    cards: dict[str, Card]  # by id, oldest first
    issues: list[Issue]  # oldest first
    tagged: dict[Chip, list[Card]]  # the tags that have a page

    @cached_property
    def current(self) -> list[Card]:
        return [card for card in self.cards.values() if not card.is_archived]

    @cached_property
    def current_issues(self) -> list[Issue]:
        return [issue for issue in self.issues if not issue.is_archived]

    def page_of(self, spelling_key: str) -> Chip | None:
        chip = self.digest.tags.chips.get(self.digest.tags.keys.get(spelling_key, ""))
        return chip if chip in self.tagged else None


def site_of(digest: Digest, settings: Settings, ledger: Ledger) -> Site:
    """The ledger holds this build's papers already."""
    names = {dump.name: _issue_name(dump) for dump in digest.dumps}
    serials = {id: number for number, id in enumerate(ledger.papers, start=1)}
    cards: dict[str, Card] = {}
    new: dict[str, list[Card]] = defaultdict(list)
    seen_before: dict[str, list[Card]] = defaultdict(list)
    for id, shown in digest.papers.items():
        issues = tuple(dict.fromkeys([names[source.dump] for source in shown.sources]))
        while issues[0].name != shown.listing.issue:  # those that left it out
            issues = issues[1:]
        serial = min([serials[each] for each in (id, *shown.aliases)])
        card = cards[id] = Card(shown, issues, serial, digest.entry)
        (seen_before if shown.listing.is_revision else new)[issues[0].name].append(card)
        for issue in issues[1:]:
            seen_before[issue.name].append(card)

    dumps: dict[IssueName, list[Dump]] = defaultdict(list)
    for dump in digest.dumps:
        if dump.lines:
            dumps[names[dump.name]].append(dump)
    listed = [
        Issue(
            name=name,
            dumps=own,
            new=new[name.name],
            picks=[cards[id] for id in digest.picks[name.name]],
            seen_before=seen_before[name.name],
            stories=[_told(story, cards, digest) for story in digest.stories[name.name]],
            introduction=digest.introductions.get(name.name, ""),
            is_archived=own[0].name in digest.archived_dumps,
        )
        for name, own in dumps.items()
    ]
    return Site(digest, settings, ledger, cards, listed, _tagged(digest, cards, ledger))


def _told(story: Story, cards: Mapping[str, Card], digest: Digest) -> Told:
    id = stamp(sorted(story.members))[:12]
    members = [cards[each] for each in story.members]
    return Told(story.name, story.tag, members, story.earlier, digest.written.get(id, WrittenCard()), id)


def _tagged(digest: Digest, cards: Mapping[str, Card], ledger: Ledger) -> dict[Chip, list[Card]]:
    """A page that was published stays while it has a paper, and a topic's even without one."""
    tags, tagged = digest.tags, {}
    published = [line for url, line in ledger.pages.items() if url.startswith(("tags/", "topics/")) and line.name]
    with_page = {addresses.url(tags.chips[key].path) for key in tags.with_page}
    kept = [
        key
        for line in published
        if line.page not in with_page
        and (key := tags.keys.get(key_of(line.name)))
        and addresses.url(tags.chips[key].path) == line.page
        and not synonyms.is_vague(key)
    ]
    for key in (*tags.with_page, *kept):
        chip, listed = tags.chips[key], [cards[id] for id in tags.listed.get(key, ())]
        listed = [card for card in listed if not card.is_archived] if digest.archived_dumps else listed
        if listed or chip.kind == "topic":
            tagged[chip] = listed
    return tagged


def long_date(day: datetime.date) -> str:
    """In English, whatever the machine's locale."""
    months = "January February March April May June July August September October November December".split()
    return f"{day.day} {months[day.month - 1]} {day.year}"


def _issue_name(dump: Dump) -> IssueName:
    label = long_date(dump.date) if dump.date else as_words(dump.name)
    return IssueName(dump.issue, label, dump.date, addresses.issue(dump.issue))
