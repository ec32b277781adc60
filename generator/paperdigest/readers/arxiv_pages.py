"""Text copied from arXiv in a browser: a listing, search results, or papers' own pages."""

import re
from collections.abc import Iterator

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, labels
from paperdigest.readers.lines import Lines
from paperdigest.readers.text_pieces import joined_words

_LISTED = re.compile(
    r"^[ \t]*+(?:\[\d+\]|\d+\.)?[ \t]*+(arXiv:\S+)[^\[\n]{0,80}\[(?:pdf|ps|html|src)\b[^\]\n]{0,40}\].*", re.M
)
_OWN_PAGE = re.compile(r"^[ \t]*\[Submitted on (\d\d? \w+ \d{4})(.*)", re.MULTILINE)
_FURNITURE = re.compile(
    r"(?:View PDF|Download PDF|HTML \(experimental\)|View a PDF|Focus to learn|arXiv-issued"
    r"|\(or arXiv:|doi$|doi 10\.).*"
    r"|(?:[a-z-]+(?:\.[\w-]+|-[a-z]{2}) ?)+|[^>]{3,60} > [^>]{3,80}|[△▽] (?:Less|More)"
)
_END = re.compile(
    r"Submission history|Access Paper|References & Citations|Total of \d+ entries|Bibliographic Tools"
    r"|(?:New|Cross|Replacement) submissions|\w{3}, \d\d? \w{3} \d{4} \("
)


def recognises(text: str) -> bool:
    return bool(_LISTED.search(text[:50_000]) or _OWN_PAGE.search(text[:50_000]))


def read(text: str) -> Iterator[Record | Notice]:
    lines = Lines(text)
    starts = sorted([*_LISTED.finditer(text), *_OWN_PAGE.finditer(text)], key=re.Match.start)
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)], strict=True):
        title, *rest = [*_content(text[start.end() : end]), ""]
        named = labels.fields_of(title, rest)
        named["arxiv" if start.re is _LISTED else "published"] = start[1]
        named["is_revision"] = "(replaced)" in start[0]
        yield fields.record(named, lines.at(start.start()), has_markup=False)


def _content(entry: str) -> list[str]:
    kept: list[str] = []
    for line in filter(None, map(str.strip, entry.split("\n"))):
        if _END.match(line):
            break
        if submitted := re.match(r"Submitted (\d\d? \w+,? \d{4});", line):
            first = re.search(r"v1 ?submitted (\d\d? \w+,? \d{4})", line)
            kept.append(f"Date: {(first or submitted)[1]}")
        elif kept and _is_wrapped(kept[-1], line):
            kept[-1] = joined_words(f"{kept[-1]}\n{line}")
        elif not _FURNITURE.fullmatch(line):
            kept.append(line)
    return kept


def _is_wrapped(before: str, line: str) -> bool:
    field, text = labels.labelled(before)
    is_prose = field in ("", "abstract") and len(before) > 55 and not labels.people(text) and not labels.people(line)
    goes_on = line[0].islower() or len(before) > 200
    return is_prose and goes_on and not labels.labelled(line).field and not re.match(r"http|[△▽]", line)
