"""The formats of text. Each is one module with `recognises` and `read`, and a line in FORMATS."""

import datetime
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import (
    acl_anthology,
    arxiv_mail,
    arxiv_pages,
    bibtex,
    endnote_tagged,
    endnote_xml,
    feed,
    json_records,
    markdown_lists,
    medline,
    pdf_text,
    pubmed_text,
    pubmed_xml,
    refworks,
    ris,
    scholar_alert,
    table,
    text,
    web_of_science,
    zotero_rdf,
)

Item = Record | Notice | datetime.date


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    recognises: Callable[[str], bool]
    read: Callable[[str], Iterator[Item]]
    was_prose: bool = False  # a release read some such files as plain text, and published them so


FORMATS = (
    Format("Zotero RDF", (), zotero_rdf.recognises, zotero_rdf.read),
    Format("Google Scholar alert", (), scholar_alert.recognises, scholar_alert.read),
    Format("feed", (".xml", ".atom", ".rss"), feed.recognises, feed.read),
    Format("PubMed XML", (), pubmed_xml.recognises, pubmed_xml.read),
    Format("EndNote XML", (), endnote_xml.recognises, endnote_xml.read),
    Format("ACL Anthology XML", (), acl_anthology.recognises, acl_anthology.read),
    Format("JSON", (".json", ".jsonl", ".ndjson"), json_records.recognises, json_records.read),
    Format("arXiv mail", (), arxiv_mail.recognises, arxiv_mail.read),
    Format("RIS", (".ris",), ris.recognises, ris.read),
    Format("MEDLINE", (".nbib",), medline.recognises, medline.read, was_prose=True),
    Format("PubMed abstracts", (), pubmed_text.recognises, pubmed_text.read, was_prose=True),
    Format("EndNote tagged", (".enw",), endnote_tagged.recognises, endnote_tagged.read, was_prose=True),
    Format("Web of Science", (), web_of_science.recognises, web_of_science.read, was_prose=True),
    Format("RefWorks", (), refworks.recognises, refworks.read, was_prose=True),
    Format("Markdown", (), markdown_lists.is_unmistakable, markdown_lists.read, was_prose=True),
    Format("BibTeX", (".bib", ".bibtex"), bibtex.recognises, bibtex.read),
    Format("table", (".csv", ".tsv"), table.recognises, table.read),
    Format("arXiv's pages", (), arxiv_pages.recognises, arxiv_pages.read, was_prose=True),
    Format("Markdown", (), markdown_lists.recognises, markdown_lists.read, was_prose=True),
    Format("text from a PDF", (), pdf_text.recognises, pdf_text.read, was_prose=True),
)
TEXT = Format("text", (), bool, text.read)

_CONFLICT_MARK = re.compile(r"^(<{7} \S|={7}$|>{7} \S)", re.MULTILINE)


def format_of(name: str, content: str) -> Format:
    """Content decides. Failing that the name does, so that a broken file gets its own format's message."""
    _refuse_conflict_marks(content)
    name = name.lower().removesuffix(".gz")
    by_name = (form for form in FORMATS if name.endswith(form.suffixes))
    return next((form for form in FORMATS if form.recognises(content)), None) or next(by_name, TEXT)


def _refuse_conflict_marks(content: str) -> None:
    """Alone, `=======` may underline a heading, and `>>>>>>>` may quote a mail."""
    if "<<<<<<< " not in content and ">>>>>>> " not in content:
        return
    first = {mark[0][0]: mark.start() for mark in reversed(list(_CONFLICT_MARK.finditer(content)))}
    if "<" in first or first.keys() == {"=", ">"}:
        cure = "Keep the lines that you want, and delete the marks `<<<<<<<`, `=======` and `>>>>>>>`."
        line = content.count("\n", 0, first.get("<", first.get(">"))) + 1
        raise DigestError("git left the marks of a merge conflict here", cure, line=line)
