"""The stages in order: read, merge, analyse, select, relate. The cache only saves time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from threadpoolctl import threadpool_limits

from paperdigest import workers
from paperdigest.analysis import paper as analysis
from paperdigest.analysis.similarity import related, semantic
from paperdigest.analysis.tagging import tags, topics
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.corpus import corrections, dates, likeness, merging, selection
from paperdigest.corpus.corrections import Correction
from paperdigest.errors import DigestError, located
from paperdigest.inputs import DumpFile, Inputs, files
from paperdigest.model import Analysis, Digest, Dump, Entry, Paper, Prose, Record, Tag
from paperdigest.progress import counted, stage
from paperdigest.readers import read_dump
from paperdigest.settings import Project
from paperdigest.store.cache import Cache
from paperdigest.store.stamps import stamp


def run(project: Project, inputs: Inputs, cache: Cache) -> Digest:
    known = topics.from_yaml(inputs.topics)
    fixes = corrections.from_yaml(inputs.corrections, list(known.groups))
    dumps, sightings = read(inputs.dumps, cache)
    with stage("Merging repeats"):
        papers = merging.merge(sightings, *corrections.pairs(fixes))
    fixes_of, warnings = corrections.by_paper(fixes, papers)
    entries = _analyse([corrections.retitled(paper, fixes_of.get(paper.id, [])) for paper in papers], known, cache)
    entries, left_out = selection.select(_corrected(entries, fixes_of, known), fixes_of, known.groups, project.settings)
    old = selection.archived_dumps(dumps, project.settings.full_issues)
    entries = [replace(entry, is_archived=True) if entry.paper.sources[-1].dump in old else entry for entry in entries]
    entries = _relate(entries, project, cache)

    warnings += selection.unknown_topics(known.groups, project.settings)
    warnings += [located(d.name, n.line, n.reason) for d in dumps for n in d.notices if n.kind == "warning"]
    warnings += [] if dumps else ["there is no dump in what was named."]
    return Digest(tuple(dumps), tuple(entries), tuple(left_out), known.groups, tuple(warnings), old, inputs.is_example)


def read(found: tuple[DumpFile, ...], cache: Cache) -> tuple[list[Dump], list[merging.Sighting]]:
    """The dumps and all of their records, oldest first."""
    with stage(f"Reading {counted(len(found), 'dump')}"):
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


def _analyse(papers: list[Paper], known: Topics, cache: Cache) -> list[Entry]:
    def compute(records: list[Record]) -> list[tuple[Prose, Analysis]]:
        with stage(f"Analysing {counted(len(records), 'paper')}", len(records)) as advance:
            return workers.spread(partial(analysis.analyse, topics=known), records, batch=20, advance=advance)

    salt = stamp(known)
    keys = [stamp(salt, *analysis.inputs(paper.record)) for paper in papers]
    results = cache.through({key: paper.record for key, paper in zip(keys, papers, strict=True)}, compute)
    return [Entry(paper, *results[key], stamp=key) for key, paper in zip(keys, papers, strict=True)]


def _corrected(entries: list[Entry], fixes_of: dict[str, list[Correction]], known: Topics) -> Iterator[Entry]:
    spellings: dict[str, Tag] = {}
    for entry in entries:
        found = entry.analysis
        for fix in fixes_of.get(entry.id, []):
            found = tags.corrected(found, fix.topic, fix.add_tags, fix.remove_tags, known)
        found = tags.respelled(found, spellings)
        yield entry if found is entry.analysis else replace(entry, analysis=found, stamp=stamp(entry.stamp, found))


def _relate(entries: list[Entry], project: Project, cache: Cache) -> list[Entry]:
    current = [entry for entry in entries if not entry.is_archived]
    sentence_vectors = _embed(current, project, cache) if project.settings.semantic else []
    with stage("Finding related papers"):
        chunks = related.chunks([entry.analysis for entry in current], sentence_vectors)
        stamps = [stamp(*chunk.terms, *chunk.vectors, *chunk.semantic) for chunk in chunks]
        tiles = {stamp(tile, stamps[tile[0]], stamps[tile[1]]): tile for tile in related.tiles(len(chunks))}
        with threadpool_limits(1), ThreadPoolExecutor(workers.cores()) as pool:
            results = cache.through(tiles, partial(pool.map, partial(related.compare, chunks)))
        nearest = related.gather(len(current), {tile: results[key] for key, tile in tiles.items()})
    ids = {entry.id: tuple(current[other].id for other in found) for entry, found in zip(current, nearest, strict=True)}
    return [replace(entry, related=ids.get(entry.id, ())) for entry in entries]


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
