"""PubMed's "Abstract (text)": a citation, a title, authors, notes, the abstract and its ids, between blank lines."""

import re
from collections.abc import Iterator

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, values
from paperdigest.readers.lines import Lines

_BLOCK = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_CITATION = re.compile(
    r"(?:\d+[.:] )?(?P<journal>[^.]{2,150})\. (?P<date>(?:19|20)\d\d(?: [A-Z][\w-]+(?: \d\d?)?)?)"
    r"(?:;(?P<volume>[^(:.]*)(?:\((?P<issue>[^)]*)\))?)?(?::(?P<pages>[^.]*))?\."
)
_PMID = re.compile(r"(?:^| )PMID: (\d+)")
_IDS = re.compile(r"(?:DOI|PMCID|PMID): ")
_NOTE = re.compile(
    r"Author information:|Collaborators?:|\[Article in |\[No authors listed\]|Conflict of interest|Publisher:"
    r"|©|Copyright\b.{0,3}(?:©|\d{4})"
    r"|(?:Comment|Erratum|Update|Retraction|Republished|Expression of concern|Summary for patients)"
    r" (?:in|on|of|for|from)\s+[A-Za-z ]+\. \d{4}"
)
_PERSON = r"[^,]{1,60} [A-ZÀ-Þ]{1,4}(?: Jr| Sr| \d\w\w)?"


def recognises(text: str) -> bool:
    opens = any(_CITATION.match(" ".join(block.split())) for block in _BLOCK.findall(text[:2000])[:2])
    return opens and bool(re.search(r"^PMID: \d+", text[:100_000], re.MULTILINE))


def read(text: str) -> Iterator[Record | Notice]:
    lines, start = Lines(text), 0
    blocks: list[str] = []
    for found in _BLOCK.finditer(text):
        block = " ".join(re.sub(r"(?<=\w-)\n", "", found[0]).split())
        if not blocks and not (_CITATION.match(block) or re.match(r"\d+\. ", block)):
            if not _NOTE.match(block):
                yield Notice("text between records", lines.at(found.start()), block[:120])
            continue
        start = start if blocks else lines.at(found.start())
        blocks.append(block)
        if _IDS.match(block) and _PMID.search(block):
            yield _record(blocks, start)
            blocks = []
    if blocks:
        yield _record([*blocks, ""], start)


def _record(blocks: list[str], line: int) -> Record | Notice:
    citation = _CITATION.match(blocks[0])
    # A book's chapter has no journal, so its number stands before its title.
    title, *rest = [*(blocks[1:-1] if citation else [re.sub(r"^\d+\. ", "", blocks[0]), *blocks[1:-1]]), ""]
    rest = [block for block in rest if block and not _NOTE.match(block) and not block.startswith("In: ")]
    byline = re.sub(r"\((?:\d+|#)\)", "", rest[0]) if rest else ""
    has_byline = bool(re.match(rf"{_PERSON}[,;.]", byline)) and (len(rest) > 1 or " the " not in byline)
    has_byline |= len(rest) > 1 and len(byline.split()) < 15  # a group
    pmid = _PMID.search(blocks[-1])
    found = {
        "title": title.removesuffix("."),
        "authors": re.split(r"[,;] ", byline.removesuffix(".")) if has_byline else [],
        "abstract": " ".join(rest[1:] if has_byline else rest),
        "doi": values.doi(blocks[-1]) or values.doi(blocks[0]),
        "url": values.pubmed_address(pmid[1] if pmid else ""),
    }
    return fields.record((citation.groupdict() if citation else {}) | found, line)
