"""RSS and Atom, arXiv's feeds and API replies among them."""

import datetime
import io
import re
from collections.abc import Iterator
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import dates, fields, limits, residue, values, xml_records
from paperdigest.readers.lines import Lines

ARXIV_ERROR = "an error reply from arXiv"

_ROOTS = ("feed", "rss", "RDF")
_PERSON = re.compile(
    r"<(?:\w+:)?(author|creator|contributor|publisher|managingEditor|webMaster|owner|name|email)\b[^<>]*>(.*?)(?:</(?:\w+:)?\1|\Z)",
    re.DOTALL | re.IGNORECASE,
)


def recognises(text: str) -> bool:
    return xml_records.root_of(text) in _ROOTS


def parse(text: str) -> Any:
    import feedparser  # slow to import

    if (root := xml_records.root_of(text)) not in _ROOTS:
        problem = "this is not an RSS or Atom feed, nor the XML of PubMed, EndNote or the ACL Anthology"
        raise DigestError(problem, "Export it as RIS, BibTeX or CSV instead.", line=1)
    if not re.search(rf"</(\w+:)?{root}\s*>", text[-5000:]):
        raise DigestError("the feed is cut short", "Download it again.", line=text.count("\n") + 1)
    limits.check_xml(text)
    for person in _PERSON.finditer(text):
        if max(map(len, re.split(r"[\s<>]", person[2]))) > limits.MAX_NAME_CHARACTERS:
            problem = f"a word in a name is over the limit of {limits.MAX_NAME_CHARACTERS} characters"
            raise DigestError(problem, "Shorten it.", line=text.count("\n", 0, person.start()) + 1)
    # A stream, since feedparser takes a string for an address.
    body = io.BytesIO(xml_records.without_declaration(text).encode())
    try:
        return feedparser.parse(body, sanitize_html=False, resolve_relative_uris=False)
    except (TypeError, KeyError, AttributeError, IndexError, ValueError):  # its reading of broken XML can fail so
        raise DigestError("the feed's XML is broken", "Download it again.") from None


def read(text: str) -> Iterator[Record | Notice | datetime.date]:
    parsed = parse(text)
    if stated := dates.day(dict(parsed.feed).get("updated") or parsed.feed.get("published", "")):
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
    summary = entry.get("summary") or ""
    announced = residue.ANNOUNCEMENT.search(summary[:200])
    is_revision = bool(announced and announced["type"].startswith("replace")) or entry.get("title", "").endswith(
        " UPDATED)"
    )
    stated = entry.get("published") or dict(entry).get("updated") or entry.get("prism_coverdate")
    source = entry.get("dc_source", "")
    return {
        "is_revision": is_revision,
        "id": entry.get("id"),
        "title": re.sub(r"\.? \(arXiv:\S+ \[.*\)$", "", entry.get("title", "")),
        "abstract": summary,
        "summary": [content.get("value") for content in entry.get("content", [])[:1]],
        "authors": names[0] if len(names) == 1 else names,
        "categories": [tag.get("term") for tag in entry.get("tags", [])],
        "doi": entry.get("arxiv_doi") or entry.get("prism_doi") or values.doi(entry.get("dc_identifier", "")),
        "published": _month_of(entry.get("link", "")) if is_revision else stated,
        "venue": entry.get("arxiv_journal_ref") or entry.get("prism_publicationname"),
        "publication name": "" if "/" in source else source,  # it may be an address, or a citation with a DOI
        "volume": entry.get("prism_volume"),
        "number": entry.get("prism_number"),
        "start page": entry.get("prism_startingpage"),
        "end page": entry.get("prism_endingpage"),
        "url": entry.get("link"),
        "pdf": pdfs,
    }


def _month_of(link: str) -> str:
    """An arXiv id starts with the month in which the paper came out. The feed's date is that of the revision."""
    found = re.search(r"(\d\d)(\d\d)", values.arxiv_id(link, may_be_bare=False))
    return f"{19 if found[1] > '90' else 20}{found[1]}-{found[2]}" if found else ""
