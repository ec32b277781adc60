"""RSS and Atom, arXiv's feeds and API replies among them."""

import datetime
import io
import re
from collections.abc import Iterator
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import fields, limits, values
from paperdigest.readers.lines import Lines

ARXIV_ERROR = "an error reply from arXiv"

_ROOT = re.compile(
    r"\s*(?:<\?[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*(?:\[[^\]]*\])?>\s*)*+<(?:\w+:)?(feed|rss|RDF)\b", re.S
)
_TAGS = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<(/?)(?!br|img|hr)[A-Za-z][^<>]*?(/?)>", re.S)
_ANNOUNCEMENT = re.compile(r"^\s*arXiv:\S+\s+Announce Type:\s*\S+\s+Abstract:")


def recognises(text: str) -> bool:
    return bool(_ROOT.match(text[:5000]))


def parse(text: str) -> Any:
    import feedparser  # slow to import

    root = _ROOT.match(text[:5000])
    if not root:
        raise DigestError("this is not an RSS or Atom feed", "Export it as RIS, BibTeX or CSV instead.", line=1)
    if not re.search(rf"</(\w+:)?{root[1]}\s*>", text[-5000:]):
        raise DigestError("the feed is cut short", "Download it again.", line=text.count("\n") + 1)
    tags = (tag for tag in _TAGS.finditer(text) if tag[1] is not None and not tag[2])
    limits.check_depth(text, ((tag, -1 if tag[1] else 1) for tag in tags))
    # A stream, since feedparser takes a string for an address. The declaration may name an encoding that is gone.
    body = io.BytesIO(re.sub(r"^\s*<\?xml[^>]*>", "", text).encode())
    return feedparser.parse(body, sanitize_html=False, resolve_relative_uris=False)


def read(text: str) -> Iterator[Record | Notice | datetime.date]:
    parsed = parse(text)
    if stated := values.day(dict(parsed.feed).get("updated") or parsed.feed.get("published", "")):
        yield stated
    yield from entries(parsed, text)


def entries(parsed: Any, text: str) -> Iterator[Record | Notice]:
    lines = Lines(text)
    starts = [lines.at(tag.start()) for tag in re.finditer(r"<(?:\w+:)?(?:entry|item)[\s>]", text)]
    if parsed.bozo and len(starts) > len(parsed.entries):
        line = getattr(parsed.bozo_exception, "getLineNumber", lambda: None)()
        raise DigestError("the feed's XML is broken", "Download it again.", line=line)
    for number, entry in enumerate(parsed.entries):
        line = starts[number] if len(starts) == len(parsed.entries) else None
        if "arxiv.org/api/errors" in entry.get("id", ""):
            yield Notice(ARXIV_ERROR, line, entry.get("summary", "")[:120])
        else:
            yield fields.record(_fields(entry), line)


def _fields(entry: Any) -> dict[str, object]:
    names = [author["name"] for author in entry.get("authors", []) if author.get("name")]
    pdfs = [link.get("href") for link in entry.get("links", []) if link.get("type") == "application/pdf"]
    return {
        "id": entry.get("id"),
        "title": re.sub(r"\.? \(arXiv:\S+ \[.*\)$", "", entry.get("title", "")),
        "abstract": _ANNOUNCEMENT.sub("", entry.get("summary", "")),
        "summary": [content.get("value") for content in entry.get("content", [])[:1]],
        "authors": names[0] if len(names) == 1 else names,
        "categories": [tag.get("term") for tag in entry.get("tags", [])],
        "doi": entry.get("arxiv_doi") or entry.get("prism_doi") or values.doi(entry.get("dc_identifier", "")),
        "published": entry.get("published") or dict(entry).get("updated"),
        "venue": entry.get("arxiv_journal_ref") or entry.get("prism_publicationname"),
        "url": entry.get("link"),
        "pdf": pdfs,
    }
