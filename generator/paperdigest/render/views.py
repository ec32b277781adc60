"""The digest as templates see it: cards, issues and the papers of each tag."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from paperdigest.analysis.language.phrases import key_of
from paperdigest.model import Digest, Dump, Entry, as_words
from paperdigest.render import addresses, catalogue, picks
from paperdigest.render.card import Card, IssueName
from paperdigest.render.catalogue import Catalogue, Chip
from paperdigest.settings import Settings
from paperdigest.store.ledger import Ledger

OTHER = "Other papers"
_NO_TOPIC = Chip("", "topic", "")


@dataclass(frozen=True)
class Issue:
    name: IssueName
    dumps: list[Dump]
    new: list[Card]
    picks: list[Card]  # which are among `new`
    seen_before: list[Card]  # and revisions of older papers
    introduction: str
    is_archived: bool


@dataclass(frozen=True)
class Site:
    digest: Digest
    settings: Settings
    ledger: Ledger
    catalogue: Catalogue
    cards: dict[str, Card]  # by id, oldest first
    issues: list[Issue]  # oldest first
    tagged: dict[Chip, list[Card]]  # the tags that have a page

    @cached_property
    def current(self) -> list[Card]:
        return [card for card in self.cards.values() if not card.entry.is_archived]

    @cached_property
    def current_issues(self) -> list[Issue]:
        return [issue for issue in self.issues if not issue.is_archived]


def site_of(digest: Digest, settings: Settings, ledger: Ledger) -> Site:
    """The ledger holds this build's papers already.

    A card links the tags that had a page by the end of its own issue, so that a new day changes no old issue or list.
    """
    names = {dump.name: _issue_name(dump) for dump in digest.dumps}
    tags = catalogue.of(digest, ledger.pages)
    serials = {id: number for number, id in enumerate(ledger.papers, start=1)}
    arrivals: dict[IssueName, list[Entry]] = defaultdict(list)
    for entry in digest.entries:
        arrivals[names[entry.paper.sources[0].dump]] += [] if entry.paper.record.is_revision else [entry]
    picked = {name: [entry.id for entry in picks.among(each, settings.picks)] for name, each in arrivals.items()}
    last_place = {names[entry.paper.sources[0].dump]: place for place, entry in enumerate(digest.entries)}
    cards, tagged = {}, {chip: list[Card]() for chip in tags.pages}
    seen_before: dict[IssueName, list[Card]] = defaultdict(list)
    for entry in digest.entries:
        found, issues = entry.analysis, tuple(dict.fromkeys(names[source.dump] for source in entry.paper.sources))
        card = cards[entry.id] = Card(
            entry,
            digest.groups.get(found.topic, OTHER),
            tags.chips[key_of(found.topic)] if found.topic else _NO_TOPIC,
            **tags.of_paper(entry, until=last_place[issues[0]]),
            issues=issues,
            serial=min(serials[id] for id in (entry.id, *entry.paper.aliases)),
            is_pick=entry.id in picked[issues[0]],
        )
        for chip in tags.listed_in.get(entry.id, ()):
            tagged[chip].append(card)
        for issue in issues[not card.record.is_revision :]:
            seen_before[issue].append(card)
    dumps: dict[IssueName, list[Dump]] = defaultdict(list)
    for dump in digest.dumps:
        dumps[names[dump.name]] += [dump] * bool(dump.records)
    listed = [
        Issue(
            name,
            each,
            [cards[entry.id] for entry in arrivals[name]],
            [cards[id] for id in picked.get(name, ())],
            seen_before[name],
            digest.introductions.get(name.name, ""),
            each[0].name in digest.archived_dumps,
        )
        for name, each in dumps.items()
        if each
    ]
    return Site(digest, settings, ledger, tags, cards, listed, tagged)


def long_date(day: datetime.date) -> str:
    """In English, whatever the machine's locale."""
    months = "January February March April May June July August September October November December".split()
    return f"{day.day} {months[day.month - 1]} {day.year}"


def _issue_name(dump: Dump) -> IssueName:
    label = long_date(dump.date) if dump.date else as_words(dump.name)
    return IssueName(dump.issue, label, dump.date, addresses.issue(dump.issue))
