"""Papers as JSON Lines, CSV, BibTeX and RIS. All read back as dumps."""

import csv
import json
import re
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TextIO

from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import Record
from paperdigest.render import citations

_NOT_STORED = ("line", "former_ids", "title_is_guess", "name_parts", "has_more_authors")
_CSV_COLUMNS = (
    "id url title title_is_derived abstract summary topic tags links authors arxiv_id doi categories keywords "
    "published venue paper_url pdf_url code_url project_url kind volume number pages interest story genre "
    "bibtex_authors"
).split()


def as_object(paper: PublishedPaper) -> dict[str, Any]:
    record, analysis = paper.record, paper.analysis
    return {
        "id": paper.id,
        "url": f"papers/{paper.id}/",
        "title": paper.title,
        "title_is_derived": paper.title_is_derived,
        "abstract": record.abstract,
        "summary": paper.summary,
        "result": paper.result or None,
        "topic": analysis.topic or None,
        "tags": [tag.name for tag in analysis.tags],
        "named": [tag.name for tag in analysis.named],
        "related": list(paper.related),
        "story": paper.story or None,
        "genre": analysis.genre,
        "interest": paper.interest.score if paper.interest else None,
        "note": paper.note or None,
        "links": [link.url for link in analysis.links],
        "authors": list(record.authors),
        "bibtex_authors": citations.bibtex_authors(record) or None,
        "arxiv_id": record.arxiv_id or None,
        "doi": record.doi or None,
        "categories": list(record.categories),
        "keywords": list(record.keywords),
        "published": record.published or None,
        "venue": record.venue or None,
        "kind": record.kind or None,
        "volume": record.volume or None,
        "number": record.number or None,
        "pages": record.pages or None,
        "paper_url": record.url or None,
        "pdf_url": record.pdf_url or None,
        "code_url": paper.code_url or None,
        "project_url": record.project_url or None,
        "sources": [source._asdict() for source in paper.sources],
    }


def as_dump_row(record: Record) -> dict[str, object]:
    """For the dumps that `fetch`, `identify` and `add` write."""
    fields = {"title": "", "authors": ()} | asdict(record)  # in the order that a person looks for them
    row: dict[str, object] = {name: value for name, value in fields.items() if value and name not in _NOT_STORED}
    if record.volume and not record.kind:  # or it would be read back as an article
        row["kind"] = "misc"
    if record.name_parts or record.has_more_authors:
        row["bibtex_authors"] = citations.bibtex_authors(record)
    return row


def write_jsonl(papers: Iterable[PublishedPaper], out: TextIO) -> None:
    out.writelines(json.dumps(as_object(paper), ensure_ascii=False) + "\n" for paper in papers)


def write_csv(papers: Iterable[PublishedPaper], out: TextIO) -> None:
    out.write("\ufeff")  # without it, Excel does not take the file for UTF-8
    writer = csv.writer(out)
    writer.writerow(_CSV_COLUMNS)
    writer.writerows([_cell(row[column]) for column in _CSV_COLUMNS] for row in map(as_object, papers))


def write_bibtex(papers: Iterable[PublishedPaper], out: TextIO) -> None:
    out.writelines(citations.bibtex(paper, whole=True) + "\n\n" for paper in papers)


def write_ris(papers: Iterable[PublishedPaper], out: TextIO) -> None:
    out.writelines(citations.ris(paper) + "\r\n" for paper in papers)


WRITERS = {"jsonl": write_jsonl, "csv": write_csv, "bibtex": write_bibtex, "ris": write_ris}


def _cell(value: object) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    if isinstance(value, list):
        text = "; ".join(value)
    else:
        text = json.dumps(value) if isinstance(value, bool) else str(value or "")
    return "'" + text if re.match(r"'*[=+@-]", text) else text
