"""Papers as JSON Lines, CSV and BibTeX. The last two read back as dumps."""

import csv
import json
import re
from collections.abc import Iterable
from typing import Any, TextIO

from paperdigest.model import Entry

_CSV_COLUMNS = (
    "id url title title_is_derived abstract summary topic tags links authors arxiv_id doi categories keywords "
    "published venue paper_url pdf_url code_url project_url"
).split()


def as_object(entry: Entry) -> dict[str, Any]:
    record, analysis = entry.paper.record, entry.analysis
    return {
        "id": entry.id,
        "url": f"papers/{entry.id}/",
        "title": entry.title,
        "title_is_derived": entry.title_is_derived,
        "abstract": record.abstract,
        "summary": entry.summary,
        "result": entry.result or None,
        "topic": analysis.topic or None,
        "tags": [tag.name for tag in analysis.tags],
        "named": [tag.name for tag in analysis.named],
        "related": list(entry.related),
        "links": [link.url for link in analysis.links],
        "authors": list(record.authors),
        "arxiv_id": record.arxiv_id or None,
        "doi": record.doi or None,
        "categories": list(record.categories),
        "keywords": list(record.keywords),
        "published": record.published or None,
        "venue": record.venue or None,
        "paper_url": record.url or None,
        "pdf_url": record.pdf_url or None,
        "code_url": entry.code_url or None,
        "project_url": record.project_url or None,
        "sources": [source._asdict() for source in entry.paper.sources],
    }


def write_jsonl(entries: Iterable[Entry], out: TextIO) -> None:
    out.writelines(json.dumps(as_object(entry), ensure_ascii=False) + "\n" for entry in entries)


def write_csv(entries: Iterable[Entry], out: TextIO) -> None:
    out.write("\ufeff")  # without it, Excel does not take the file for UTF-8
    writer = csv.writer(out)
    writer.writerow(_CSV_COLUMNS)
    writer.writerows([_cell(row[column]) for column in _CSV_COLUMNS] for row in map(as_object, entries))


def write_bibtex(entries: Iterable[Entry], out: TextIO) -> None:
    out.writelines(bibtex(entry, whole=True) + "\n\n" for entry in entries)


def bibtex(entry: Entry, whole: bool = False) -> str:
    record = entry.paper.record
    fields = {
        "title": _tex(record.title or entry.title),
        "author": " and ".join(
            f"{{{name}}}" if " and " in name or "," in name else name for name in map(_tex, record.authors)
        ),
        "year": record.published[:4],
        "howpublished": _tex(record.venue),
        "doi": _balanced(record.doi),
        "eprint": record.arxiv_id,
        "archiveprefix": "arXiv" * bool(record.arxiv_id),
        "url": _balanced(record.url),
    }
    if entry.title_is_derived:
        fields |= {"title_is_derived": "true", "note": "Title derived from the abstract"}
    if whole:
        fields |= {
            "date": record.published,
            "keywords": _tex("; ".join(record.keywords)),
            "abstract": _balanced(record.abstract),
        }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{entry.id.replace('/', ':')},\n{lines}}}"


def _cell(value: object) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    text = (
        "; ".join(value)
        if isinstance(value, list)
        else json.dumps(value)
        if isinstance(value, bool)
        else str(value or "")
    )
    return "'" + text if re.match(r"'*[=+@-]", text) else text


def _tex(text: str) -> str:
    """Formulas and commands stay; the signs that would break LaTeX outside them are escaped."""
    pieces = re.split(r"(\$[^$]*\$)", _balanced(text))
    return "".join(
        piece if number % 2 else re.sub(r"(?<!\\)[&%#_$]", r"\\\g<0>", piece) for number, piece in enumerate(pieces)
    )


def _balanced(text: str) -> str:
    """Escape each brace that has no partner, which would end the field early or never."""
    opened, lone = [], set()
    for brace in re.finditer(r"(?<!\\)[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            opened.pop()
        else:
            lone.add(brace.start())
    lone.update(opened)
    escaped = re.sub(r"[{}]", lambda brace: "\\" * (brace.start() in lone) + brace[0], text)
    return escaped + " " * escaped.endswith("\\")
