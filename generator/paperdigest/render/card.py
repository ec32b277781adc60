"""One paper as templates see it."""

import base64
import datetime
import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote, quote_plus

from markupsafe import Markup, escape

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity import related
from paperdigest.catalogue import addresses
from paperdigest.digest import Chip, Claim, Shown
from paperdigest.markup import as_markdown, quoting, safe
from paperdigest.model import Entry, Record, Span, capitalised
from paperdigest.render import citations
from paperdigest.render.picks import BY_EDITOR
from paperdigest.search import tokens

MAX_LISTED = 20  # authors, keywords or sources on one page
_FIELDS = ("natural language processing", "computer vision")  # which a card's section says already
_LINK_LABELS = {"code": "Code", "data": "Data and models", "project": "Project page"}


class IssueName(NamedTuple):
    name: str
    label: str
    date: datetime.date | None
    path: str


class Card:
    """What lists show is at hand. `entry`, and all that is made from it, loads the paper's text."""

    def __init__(self, shown: Shown, issues: tuple[IssueName, ...], serial: int, load: Callable[[str], Entry]) -> None:
        listing, brief = self.listing, self.brief = shown.listing, shown.brief
        self.aliases, self.sources, self.is_archived = shown.aliases, shown.sources, shown.is_archived
        self.id, self.title, self.group, self.topic = listing.id, brief.title, listing.group, listing.topic
        self.tags, self.named, self.listed_in = listing.tags, listing.named, listing.listed_in
        self.issues = issues
        self.serial = serial  # its place in the order of arrival, by which a returning reader sees what is new
        self._load = load

    @cached_property
    def cache_key(self) -> str:
        """It stands for the card in the key of a page."""
        issues = [issue.name for issue in self.issues]
        return f"{self.listing.stamp} {self.brief.stamp} {self.serial} {self.is_archived} {self.aliases} {issues}"

    @cached_property
    def entry(self) -> Entry:
        return self.load_entry()

    def load_entry(self) -> Entry:
        return self._load(self.id)

    @property
    def is_pick(self) -> bool:
        return bool(self.listing.reason)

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
        linked = [chip for chip in others if chip.path][:3]
        return linked if len(linked) > 1 else sorted(others, key=lambda chip: not chip.path)[:2]

    @property
    def reason(self) -> str:
        """Why it is a pick."""
        interest = self.listing.interest
        return self.listing.reason or (f"Close to {interest.name}" if interest and not self.brief.pick else BY_EDITOR)

    @property
    def summary_html(self) -> Markup:
        entry = self.entry
        html = str(escape(entry.own_summary or entry.written.did)) or safe.to_html(entry.prose, entry.analysis.summary)
        return Markup(self._with_long_forms(capitalised(html)))

    @property
    def summary_markdown(self) -> Markup:
        return Markup(self.brief.summary_markdown)

    @cached_property
    def result_html(self) -> Markup:
        """Empty where the summary already says it."""
        entry = self.entry
        result, summary = entry.analysis.result, entry.analysis.summary
        is_new = result and (result[1] != summary[1] or entry.own_summary or entry.written.did)
        html = str(escape(entry.written.found)) or (safe.to_html(entry.prose, result) if is_new else "")
        return Markup(self._with_long_forms(html))

    @property
    def title_html(self) -> Markup:
        """Inside a link, which has the focus."""
        return Markup(self._with_long_forms(str(escape(self.title))).replace(' tabindex="0"', ""))

    def _with_long_forms(self, html: str) -> str:
        """Each acronym that only the abstract spells out, at its first use outside a formula or a link."""
        on_card = f"{self.title} {self.entry.summary} {self.entry.result}".lower()
        lacking = {short: long for short, long in self.entry.analysis.acronyms if long.lower() not in on_card}

        def explained(match: re.Match[str]) -> str:
            long_form = lacking.pop(match["word"], "") if match["word"] else ""
            return f'<abbr title="{escape(long_form)}" tabindex="0">{match[0]}</abbr>' if long_form else match[0]

        pattern = rf"<math.*?</math>|<a .*?</a>|<[^>]*>|&\w+;|\b(?P<word>{'|'.join(map(re.escape, lacking))})s?\b"
        return re.sub(pattern, explained, html) if lacking else html

    def claim_on(self, dataset: Chip) -> Claim:
        key = key_of(dataset.name)
        return next((claim for claim in self.brief.claims if claim.dataset == key), Claim(key, "", False))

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
        if analysis.result == analysis.summary:
            return {analysis.summary: "pd-is-result pd-is-summary"}
        return ({analysis.result: "pd-is-result"} if analysis.result else {}) | {analysis.summary: "pd-is-summary"}

    @property
    def unseen_words(self) -> str:
        return " ".join(tokens.unseen(self.entry))

    @property
    def date_attributes(self) -> dict[str, object]:
        """For the Compare view."""
        return {"data-published": self.record.published or None, "data-issue-date": self.issues[0].date}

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
        links = [(label, url) for label, url in found if url]
        return [("Paper page", record.url)] if record.url and not links else links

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
        found = self.paper_links
        for link, ending in zip(own, endings, strict=True):
            name = ending[-1] if names[ending[-1]] == 1 else "/".join(ending[2:])
            found.append((_LINK_LABELS[link.kind] + (f": {name[-60:]}" if kinds[link.kind] > 1 else ""), link.url))
        return found

    def shared_with(self, other: "Card") -> tuple[str, ...]:
        return related.shared(self.entry.analysis, other.entry.analysis)


def summary_markdown(entry: Entry) -> str:
    text = as_markdown.prose(entry.prose, entry.analysis.summary)
    if entry.own_summary or entry.written.did or as_markdown.is_too_dense(text):
        text = as_markdown.text(entry.summary[:500])
    return capitalised(text)
