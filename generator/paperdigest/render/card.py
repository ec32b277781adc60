"""One paper as templates see it."""

import base64
import datetime
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote, quote_plus

from markupsafe import Markup, escape

from paperdigest import citations
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity import related
from paperdigest.markup import as_markdown, quoting, safe
from paperdigest.model import Entry, Record, Span
from paperdigest.render import addresses
from paperdigest.render.catalogue import Chip
from paperdigest.store.stamps import stamp

MAX_LISTED = 20  # authors, keywords or sources on one page
_FIELDS = ("natural language processing", "computer vision")  # which a card's section says already
_LINK_LABELS = {"code": "Code", "data": "Data and models", "project": "Project page"}


class IssueName(NamedTuple):
    name: str
    label: str
    date: datetime.date | None
    path: str


@dataclass(frozen=True, eq=False)
class Card:
    entry: Entry
    group: str
    topic: Chip
    tags: tuple[Chip, ...]
    named: tuple[Chip, ...]
    listed_in: tuple[Chip, ...]
    issues: tuple[IssueName, ...]
    serial: int  # its place in the order of arrival, by which a returning reader sees what is new
    is_pick: bool

    @cached_property
    def cache_key(self) -> str:
        """A hash of all that it shows, which makes the keys of pages cheap."""
        entry, issues = self.entry, [issue.name for issue in self.issues]
        paths = [chip.path or chip.name for chip in (self.topic, *self.tags, *self.named, *self.listed_in)]
        own = entry.interest, entry.own_summary, entry.note, entry.pick, entry.is_archived
        return stamp([entry.stamp, entry.paper, own, self.group, paths, issues, self.serial, self.is_pick])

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
    def leading_tags(self) -> list[Chip]:
        """Those that lead to other papers first, and none that is only a part of another or of the topic."""
        keys = [key_of(chip.name) for chip in (self.topic, *self.tags)]
        others = [c for c in self.tags if c != self.topic and sum(key_of(c.name) in key for key in set(keys)) < 2]
        others = [chip for chip in others if chip.name not in _FIELDS] or others
        return [chip for chip in others if chip.path][:3] or others[:2]

    @property
    def reason(self) -> str:
        """Why it is a pick."""
        interest = self.entry.interest
        if self.entry.pick or not interest:
            return "Picked by the editor"
        return f"Close to {interest.name}" + (f": “{interest.example}”" if interest.example else "")

    @property
    def summary_html(self) -> Markup:
        html = escape(self.entry.own_summary) or safe.to_html(self.entry.prose, self.entry.analysis.summary)
        return Markup("W" + html[1:] if html.startswith("we ") else html)

    @property
    def summary_markdown(self) -> Markup:
        text = as_markdown.prose(self.entry.prose, self.entry.analysis.summary)
        if self.entry.own_summary or as_markdown.is_too_dense(text):
            text = as_markdown.text(self.entry.summary[:500])
        return Markup("W" + text[1:] if text.startswith("we ") else text)

    @property
    def result_html(self) -> Markup:
        """Empty where the summary already says it."""
        result, summary = self.entry.analysis.result, self.entry.analysis.summary
        is_new = result and (result[1] != summary[1] or self.entry.own_summary)
        return Markup(safe.to_html(self.entry.prose, result) if is_new else "")

    @property
    def abstract_html(self) -> Markup:
        return Markup(safe.to_html(self.entry.prose))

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
        return citations.bibtex(self.entry) if citations.is_real(self.record) else ""

    @property
    def citation_tags(self) -> list[tuple[str, str]]:
        return citations.meta_tags(self.entry)

    @property
    def paper_links(self) -> list[tuple[str, str]]:
        record = self.record
        found = [
            ("arXiv", record.arxiv_id and f"https://arxiv.org/abs/{record.arxiv_id}"),
            ("PDF", citations.pdf_address(record)),
            ("DOI", record.doi and "https://doi.org/" + quote(record.doi)),
            ("Paper page", "" if any(host in record.url for host in ("arxiv.org/", "doi.org/")) else record.url),
        ]
        return [(label, url) for label, url in found if url] or [("Paper page", record.url)] * bool(record.url)

    @cached_property
    def searches(self) -> list[tuple[str, str]]:
        """Where to look for a paper that has no link."""
        if self.paper_links:
            return []
        phrase = quote_plus(f'"{quoting.phrases(self.record.abstract)[0]}"')
        return [
            ("arXiv", f"https://arxiv.org/search/?query={phrase}&searchtype=abstract"),
            ("Scholar", f"https://scholar.google.com/scholar?q={phrase}"),
        ]

    @property
    def links(self) -> list[tuple[str, str]]:
        """Links of one kind are told apart by the end of their addresses."""
        own = self.entry.analysis.links[:MAX_LISTED]
        kinds = Counter(link.kind for link in own)
        endings = [link.url.partition("?")[0].rstrip("/").split("/") for link in own]
        names = Counter(ending[-1] for ending in endings)
        labels = (
            _LINK_LABELS[link.kind]
            + f": {'/'.join(ending[-1 if names[ending[-1]] == 1 else 2 :])[-60:]}" * (kinds[link.kind] > 1)
            for link, ending in zip(own, endings, strict=True)
        )
        return self.paper_links + [(label, link.url) for label, link in zip(labels, own, strict=True)]

    def shared_with(self, other: "Card") -> tuple[str, ...]:
        return related.shared(self.entry.analysis, other.entry.analysis)
