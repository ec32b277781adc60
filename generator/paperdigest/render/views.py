"""The digest as templates see it."""

import base64
import datetime
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from paperdigest import export
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity import related
from paperdigest.markup import as_markdown, safe
from paperdigest.model import Digest, Dump, Entry, Record, Span, Tag
from paperdigest.render import addresses
from paperdigest.store.stamps import stamp

OTHER = "Other papers"
MAX_LISTED = 20  # authors, keywords or sources on one page


class Chip(NamedTuple):
    name: str
    kind: str
    path: str  # "" for a tag that only one paper has


class IssueName(NamedTuple):
    name: str
    label: str
    date: datetime.date | None
    path: str


@dataclass(frozen=True, eq=False)
class Card:
    """One paper."""

    entry: Entry
    group: str
    topic: Chip
    tags: tuple[Chip, ...]
    named: tuple[Chip, ...]
    issues: tuple[IssueName, ...]

    @cached_property
    def cache_key(self) -> str:
        """A hash of all that it shows, which makes the keys of pages cheap."""
        paths = [chip.path for chip in (self.topic, *self.tags, *self.named)]
        return stamp(self.entry.stamp, self.entry.paper, self.group, paths, [issue.name for issue in self.issues])

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def record(self) -> Record:
        return self.entry.paper.record

    @property
    def path(self) -> str:
        return addresses.paper(self.id)

    @property
    def summary_html(self) -> Markup:
        html = safe.to_html(self.entry.prose, self.entry.analysis.summary)
        return Markup("W" + html[1:] if html.startswith("we ") else html)

    @property
    def result_html(self) -> Markup:
        """Empty where the summary already says it."""
        result, summary = self.entry.analysis.result, self.entry.analysis.summary
        return Markup(safe.to_html(self.entry.prose, result) if result and result[1] != summary[1] else "")

    @property
    def abstract_html(self) -> Markup:
        return Markup(safe.to_html(self.entry.prose))

    @property
    def summary_markdown(self) -> Markup:
        text = as_markdown.prose(self.entry.prose, self.entry.analysis.summary)
        text = as_markdown.text(self.entry.summary[:500]) if as_markdown.is_too_dense(text) else text
        return Markup("W" + text[1:] if text.startswith("we ") else text)

    @property
    def marked_html(self) -> Markup:
        return Markup(safe.marked(self.entry.prose, self._marks, safe.to_html))

    @property
    def marked_markdown(self) -> Markup:
        """Empty for an abstract that is nearly all markup, which stays HTML."""
        text = safe.marked(self.entry.prose, self._marks, as_markdown.prose)
        return Markup("" if as_markdown.is_too_dense(text) else text)

    @property
    def _marks(self) -> dict[Span, str]:
        analysis = self.entry.analysis
        return ({analysis.result: "pd-is-result"} if analysis.result else {}) | {analysis.summary: "pd-is-summary"}

    @property
    def vector(self) -> str:
        return base64.b64encode(self.entry.analysis.vector).decode()

    @property
    def bibtex(self) -> str:
        """Only from real metadata."""
        record = self.record
        return export.bibtex(self.entry) if record.title and (record.authors or record.arxiv_id or record.doi) else ""

    @property
    def links(self) -> list[tuple[str, str]]:
        record, labels = self.record, {"code": "Code", "data": "Data and models", "project": "Project page"}
        found = [("arXiv", f"https://arxiv.org/abs/{record.arxiv_id}")] if record.arxiv_id else []
        if pdf := record.pdf_url or (record.arxiv_id and f"https://arxiv.org/pdf/{record.arxiv_id}"):
            found.append(("PDF", pdf))
        if record.doi:
            found.append(("DOI", "https://doi.org/" + quote(record.doi)))
        if record.url and not any(host in record.url for host in ("arxiv.org/", "doi.org/")):
            found.append(("Paper page", record.url))
        return found + [(labels[link.kind], link.url) for link in self.entry.analysis.links[:MAX_LISTED]]

    def shared_with(self, other: "Card") -> tuple[str, ...]:
        return related.shared(self.entry.analysis, other.entry.analysis)


@dataclass(frozen=True)
class Issue:
    name: IssueName
    dumps: list[Dump]
    new: list[Card]
    seen_before: list[Card]
    is_archived: bool


@dataclass(frozen=True)
class Site:
    digest: Digest
    cards: dict[str, Card]  # by id, oldest first
    issues: list[Issue]  # oldest first
    tagged: dict[Chip, list[Card]]  # the tags that have a page

    @property
    def current(self) -> list[Card]:
        return [card for card in self.cards.values() if not card.entry.is_archived]

    @property
    def current_issues(self) -> list[Issue]:
        return [issue for issue in self.issues if not issue.is_archived]


def site_of(digest: Digest) -> Site:
    names = {dump.name: _issue_name(dump) for dump in digest.dumps}
    chips = _chips(digest.entries)
    cards, tagged = {}, defaultdict(list)
    new: dict[IssueName, list[Card]] = defaultdict(list)
    seen_before: dict[IssueName, list[Card]] = defaultdict(list)
    for entry in digest.entries:
        topic = entry.analysis.topic
        card = cards[entry.id] = Card(
            entry,
            digest.groups.get(topic, OTHER),
            chips[key_of(topic)] if topic else Chip("", "topic", ""),
            tuple(chips[tag.key] for tag in entry.analysis.tags),
            tuple(chips[tag.key] for tag in entry.analysis.named),
            tuple(dict.fromkeys(names[source.dump] for source in entry.paper.sources)),
        )
        for chip in dict.fromkeys(card.tags + card.named):
            if chip.path and not entry.is_archived:
                tagged[chip].append(card)
        for issue in card.issues:
            (new if issue == card.issues[0] else seen_before)[issue].append(card)
    dumps: dict[IssueName, list[Dump]] = defaultdict(list)
    for dump in digest.dumps:
        dumps[names[dump.name]] += [dump] * bool(dump.records)
    issues = [
        Issue(name, each, new[name], seen_before[name], each[0].name in digest.archived_dumps)
        for name, each in dumps.items()
        if each
    ]
    return Site(digest, cards, issues, dict(tagged))


def long_date(day: datetime.date) -> str:
    """In English, whatever the machine's locale."""
    months = "January February March April May June July August September October November December".split()
    return f"{day.day} {months[day.month - 1]} {day.year}"


def _issue_name(dump: Dump) -> IssueName:
    return IssueName(
        dump.issue, long_date(dump.date) if dump.date else _as_words(dump.name), dump.date, addresses.issue(dump.issue)
    )


def _as_words(file_name: str) -> str:
    words = re.sub(r"[-_]+", " ", re.sub(r"(\.[a-z]{2,6})+$", "", file_name))
    return words[:1].upper() + words[1:]


def _chips(entries: tuple[Entry, ...]) -> dict[str, Chip]:
    tags: dict[str, Tag] = {}
    uses = Counter[str]()
    for entry in entries:
        own = {tag.key: tag for tag in entry.analysis.tags + entry.analysis.named}
        tags.update(own)
        uses.update(() if entry.is_archived else own.keys())
    chips, taken = {}, set()
    for key, tag in tags.items():
        path = addresses.tag(tag)
        path = addresses.tag(tag._replace(name=f"{tag.name} ({key})")) if path in taken else path
        taken.add(path)
        chips[key] = Chip(tag.name, tag.kind, path if uses[key] > 1 else "")
    return chips
