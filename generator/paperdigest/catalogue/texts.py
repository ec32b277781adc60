"""Enter what a paper's records say so far, and cut from it the columns that lists show."""

import json
import pickle
from collections.abc import Iterable, Iterator

from paperdigest.analysis import findings
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import synonyms
from paperdigest.catalogue.database import Database
from paperdigest.catalogue.published import Claim, FullText
from paperdigest.markup import as_markdown
from paperdigest.model import Paper, capitalised

FIRST_AUTHORS, MAX_PROBLEMS = 5, 3
_MAX_INTEGER = 2**63 - 1  # of SQLite


class Texts:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, paper: Paper, text: FullText, serial: int) -> None:
        is_derived = not paper.record.title
        row = {
            "paper": paper.id,
            "serial": serial,
            "aliases": json.dumps(paper.aliases),
            "title": text.analysis.title,
            "title_is_derived": is_derived,
            "is_unwritten": is_derived and not text.has_headline_line and not text.written.headline,
            "has_code": bool(text.analysis.code_url),
            "pick": text.pick,
            "card_bytes": _card_bytes(text),
            "published": paper.record.published,
            "upvotes": min(paper.record.upvotes, _MAX_INTEGER),
            "model": text.written.model_name,
            "by_model": " ".join(_parts_by_model(text)),
            "summary": _summary(text),
            "summary_markdown": _summary_markdown(text),
            "note": text.note,
            "first_authors": json.dumps(paper.record.authors[:FIRST_AUTHORS]),
            "claims": json.dumps(list(_claims(text))),
        }
        self.database.insert("texts", [row])
        vocabulary = json.dumps(text.analysis.phrases + text.analysis.words)
        self.database.insert(
            "full_texts", [{"paper": paper.id, "vocabulary": vocabulary, "pickled": pickle.dumps(text)}]
        )
        problems = text.prose.problems[:MAX_PROBLEMS]
        self.database.insert("problems", ({"paper": paper.id, "problem": problem} for problem in problems))

    def add_matches(self, id: str, query_names: Iterable[str]) -> None:
        self.database.insert("matches", ({"paper": id, "query": name} for name in query_names))


def _parts_by_model(text: FullText) -> Iterator[str]:
    if text.written.is_by_model("headline") and not text.record.title and text.written.headline == text.analysis.title:
        yield "title"
    if text.written.is_by_model("did") and not text.own_summary:
        yield "summary"
    if text.written.is_by_model("found"):
        yield "finding"


def _summary(text: FullText) -> str:
    return capitalised(text.own_summary or text.written.did or text.prose.text[slice(*text.analysis.summary)])


def _summary_markdown(text: FullText) -> str:
    markdown = as_markdown.prose(text.prose, text.analysis.summary)
    if text.own_summary or text.written.did or as_markdown.is_too_dense(markdown):
        markdown = as_markdown.text(_summary(text)[:500])
    return capitalised(markdown)


def _card_bytes(text: FullText) -> int:
    """An estimate, by which an issue is cut into pages."""
    abstract = len(text.prose.text.encode()) + sum(len(run.html) + 40 for run in text.prose.runs)
    return 1600 + 3 * abstract // 2


def _claims(text: FullText) -> Iterator[Claim]:
    for name, span in text.analysis.claims:
        markdown = as_markdown.prose(text.prose, span)
        if not as_markdown.is_too_dense(markdown):
            has_figure = findings.has_measure(text.prose.text[slice(*span)])
            yield Claim(key_of(synonyms.usual_name(name)), markdown, has_figure)
