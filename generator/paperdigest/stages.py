"""The costly stages of `pipeline`, each through the cache and on all cores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from threadpoolctl import threadpool_limits

from paperdigest import workers
from paperdigest.analysis import models
from paperdigest.analysis import paper as analysis
from paperdigest.analysis.language import grammar
from paperdigest.analysis.similarity import interests, related, semantic
from paperdigest.analysis.tagging import subjects, tags
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.corpus import dates, likeness, merging
from paperdigest.corpus.corrections import Correction
from paperdigest.errors import DigestError
from paperdigest.inputs import DumpFile, files
from paperdigest.model import Analysis, Dump, Entry, Interest, Paper, Prose, Record, as_words
from paperdigest.progress import counted, stage
from paperdigest.readers import read_dump
from paperdigest.settings import Project
from paperdigest.store.cache import Cache
from paperdigest.store.stamps import stamp


def read(found: tuple[DumpFile, ...], cache: Cache, noun: str = "dump") -> tuple[list[Dump], list[merging.Sighting]]:
    """The dumps and all of their records, oldest first."""
    if not found:
        return [], []
    with stage(f"Reading {counted(len(found), noun)}"):
        parsed = cache.through({file.stamp: file for file in found}, partial(workers.spread, _read_file))
    dated = [(dates.dated(parsed[file.stamp][0], file.committed), parsed[file.stamp][1]) for file in found]
    dated.sort(key=lambda each: dates.oldest_first(each[0]))
    sightings = [
        merging.Sighting(dump.name, *each) for dump, prints in dated for each in zip(dump.records, prints, strict=True)
    ]
    return [dump for dump, _ in dated], sightings


def _read_file(file: DumpFile) -> tuple[Dump, list[likeness.Fingerprint]]:
    try:
        dump = read_dump(file.name, files.read(file.path))
    except DigestError as error:
        raise DigestError(error.problem, error.cure, file.path, error.line) from None
    return dump, [likeness.fingerprint(record) for record in dump.records]


def analyse(papers: list[Paper], written: dict[str, str], known: Topics, cache: Cache) -> list[Entry]:
    jobs = [(paper.record, "" if paper.record.title else written.get(paper.text_id, "")) for paper in papers]
    return [Entry(paper, *result) for paper, result in zip(papers, _analysed(jobs, known, cache), strict=True)]


def _analysed(jobs: list[tuple[Record, str]], known: Topics, cache: Cache) -> list[tuple[Prose, Analysis, str]]:
    def compute(missing: list[tuple[Record, str]]) -> list[tuple[Prose | None, Analysis]]:
        with stage(f"Analysing {counted(len(missing), 'paper')}", len(missing)) as advance:
            return workers.spread(partial(_analyse_one, known), missing, batch=20, advance=advance)

    salt = stamp(known)
    keys = [stamp(record.abstract.encode(), [salt, headline, *analysis.inputs(record)]) for record, headline in jobs]
    results = cache.through(dict(zip(keys, jobs, strict=True)), compute)
    return [
        (results[key][0] or Prose.plain(record.abstract), results[key][1], key)
        for key, (record, _) in zip(keys, jobs, strict=True)
    ]


def _analyse_one(known: Topics, job: tuple[Record, str]) -> tuple[Prose | None, Analysis]:
    """No prose where it is the abstract itself, as most are, so that the text is held only once."""
    prose, found = analysis.analyse(job[0], known, job[1])
    return None if prose == Prose.plain(job[0].abstract) else prose, found


def corrected(
    entries: list[Entry], fixes_of: dict[str, list[Correction]], known: Topics
) -> tuple[list[Entry], dict[str, str]]:
    """With the digest's own topics and the publisher's changes. Also each topic's group."""
    analyses, own_groups = subjects.with_own_topics([entry.analysis for entry in entries], known.groups)
    changed = []
    for entry, found in zip(entries, analyses, strict=True):
        for fix in fixes_of.get(entry.id, []):
            found = tags.corrected(found, fix.topic, fix.add_tags, fix.remove_tags, known)
            entry = replace(
                entry,
                own_summary=fix.summary or entry.own_summary,
                note=fix.note or entry.note,
                pick=entry.pick if fix.pick is None else fix.pick,
            )
        changed.append(
            entry if found is entry.analysis else replace(entry, analysis=found, stamp=stamp(entry.stamp, found))
        )
    others = {name: group for name, group in (subjects.groups() | own_groups).items() if name not in known.groups}
    return changed, known.groups | others


def relate(entries: list[Entry], project: Project, cache: Cache) -> list[Entry]:
    current = [entry for entry in entries if not entry.is_archived]
    sentence_vectors = _embed(current, project, cache) if project.settings.semantic else []
    with stage("Finding related papers"):
        chunks = related.chunks([entry.analysis for entry in current], sentence_vectors)
        stamps = [chunk.cache_key for chunk in chunks]
        tiles = {stamp(tile, stamps[tile[0]], stamps[tile[1]]): tile for tile in related.tiles(len(chunks))}
        results = cache.through(tiles, partial(_in_threads, partial(related.compare, chunks)))
        nearest = related.gather(len(current), {tile: results[key] for key, tile in tiles.items()})
    ids = {entry.id: tuple(current[other].id for other in found) for entry, found in zip(current, nearest, strict=True)}
    return [replace(entry, related=ids.get(entry.id, ())) for entry in entries]


def rank(
    entries: list[Entry], files_given: list[Dump], phrases: Sequence[str], known: Topics, cache: Cache
) -> list[Entry]:
    """Each file is one interest, and so is each phrase."""
    named = [(_interest_name(dump.name), dump.records) for dump in files_given if dump.records]
    named += [(phrase, (Record(phrase, title=phrase),)) for phrase in phrases]
    if not named or not entries:
        return entries
    analysed = [_analysed([(record, "") for record in records], known, cache) for _, records in named]
    examples = [[found for _, found, _ in each] for each in analysed]
    with stage(f"Ranking by {counted(len(named), 'interest')}"):
        chunks = related.chunks([entry.analysis for entry in entries])
        # Against the oldest papers, so that a new day changes no old score.
        salt = stamp([[key for _, _, key in each] for each in analysed], chunks[0])
        keys = [stamp(salt, chunk) for chunk in chunks]
        measure = partial(interests.closeness, usual=chunks[0], interests=examples)
        results = cache.through(dict(zip(keys, chunks, strict=True)), partial(_in_threads, measure))
    ranked = []
    for entry, (score, number, example) in zip(entries, (each for key in keys for each in results[key]), strict=True):
        name, records = named[number]
        # A derived headline could give away an abstract that the publisher never meant to publish.
        title = examples[number][example].title if records[example].title not in ("", name) else ""
        ranked.append(replace(entry, interest=Interest(score, name, title)))
    return ranked


def _interest_name(file_name: str) -> str:
    """`LLM inference` for `llm-inference.bib`."""
    acronyms = {
        acronym.lower(): acronym
        for acronym in models.table("keywords")["acronyms"]
        if not grammar.is_known(acronym.lower()) or len(acronym) < 4
    }
    return " ".join(acronyms.get(word.lower(), word) for word in as_words(file_name).split())


def _in_threads(work: Callable[[Any], Any], jobs: Iterable[Any]) -> list[Any]:
    with threadpool_limits(1), ThreadPoolExecutor(workers.cores()) as pool:
        return list(pool.map(work, jobs))


def _embed(entries: list[Entry], project: Project, cache: Cache) -> list[bytes]:
    def compute(texts: list[str]) -> Iterator[bytes]:
        embed = semantic.load(model, project.root)
        with (
            stage(f"Embedding {counted(len(texts), 'paper')}", len(texts)) as advance,
            ThreadPoolExecutor(workers.cores()) as pool,
        ):
            for vector in pool.map(embed, texts):
                advance(1)
                yield vector

    model = project.settings.semantic_model
    texts = [f"{entry.paper.record.title} {entry.prose.text}".strip() for entry in entries]
    vectors = cache.through({stamp(model, text): text for text in texts}, compute)
    return [vectors[stamp(model, text)] for text in texts]
