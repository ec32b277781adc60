"""Measure a batch's papers against the digest's interests. Each file is one interest, and so is each phrase."""

from collections.abc import Sequence
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from paperdigest.analysis import models
from paperdigest.analysis.language import grammar
from paperdigest.analysis.similarity import interests, related
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.model import Interest, Record, as_words
from paperdigest.stages import Analyst, Job, Shelf


class Wanted(NamedTuple):
    name: str
    vectors: Chunk
    titles: list[str]  # of its examples; none for a phrase


def wanted(shelf: Shelf, phrases: Sequence[str], analyst: Analyst) -> list[Wanted]:
    found = []
    for dump in shelf.dumps:
        if records := shelf.records(dump.name):
            analyses = [each.analysis for each in analyst.all([Job(record) for record in records])]
            # A derived headline could give away an abstract that the publisher never meant to publish.
            titles = [each.title if record.title else "" for record, each in zip(records, analyses, strict=True)]
            found.append(Wanted(_name(dump.name), related.chunk_of(analyses), titles))
    for phrase in phrases:
        found.append(Wanted(phrase, related.chunk_of([analyst.one(Job(Record(phrase, title=phrase))).analysis]), []))
    return found


def rank(pool: Chunk, first_new: int, all_wanted: Sequence[Wanted]) -> list[Interest | None]:
    """For the papers from `first_new` on."""
    if not all_wanted:
        return [None for _ in pool.terms[first_new:]]
    ranked: list[Interest | None] = []
    with threadpool_limits(1):
        examples = [each.vectors if each.titles else interests.examples_of(each.vectors, pool) for each in all_wanted]
        for start in range(first_new, len(pool.terms), related.CHUNK):
            end = min(start + related.CHUNK, len(pool.terms))
            usual = pool.part(max(end - related.CHUNK, 0), end)
            for score, number, example in interests.closeness(usual, end - start, examples):
                name, _, titles = all_wanted[number]
                ranked.append(Interest(score, name, titles[example] if titles else ""))
    return ranked


def _name(file_name: str) -> str:
    """`LLM inference` for `llm-inference.bib`."""
    acronyms = {
        acronym.lower(): acronym
        for acronym in models.table("keywords")["acronyms"]
        if not grammar.is_known(acronym.lower()) or len(acronym) < 4
    }
    return " ".join(acronyms.get(word.lower(), word) for word in as_words(file_name).split())
