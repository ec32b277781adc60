"""The costly work on single dumps and papers, each through the cache and on all cores."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paperdigest.analysis import paper as analysis
from paperdigest.analysis.similarity import semantic
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.corpus import dates, likeness
from paperdigest.errors import DigestError
from paperdigest.inputs import DumpFile, files
from paperdigest.model import Analysis, Dump, Entry, Prose, Record
from paperdigest.readers import read_dump
from paperdigest.runtime import workers
from paperdigest.runtime.progress import counted, stage
from paperdigest.settings import Project
from paperdigest.store.cache import Cache
from paperdigest.store.stamps import stamp

Fingerprinted = tuple[Dump, list[likeness.Fingerprint]]


class Shelf:
    """Dumps, oldest first, with their fingerprints. A dump's records are loaded when one is asked for."""

    def __init__(self, found: Sequence[DumpFile], cache: Cache, noun: str) -> None:
        self.files, self.cache, self.noun = {file.name: file for file in found}, cache, noun
        self._records: dict[str, tuple[Record, ...]] = {}
        read = cache.through({file.stamp: file for file in found}, self._read)
        cache.used.update(map(_records_key, found))
        self.prints = {file.name: read[file.stamp][1] for file in found}
        self.dumps = sorted((dates.dated(read[f.stamp][0], f.committed) for f in found), key=dates.oldest_first)

    def records(self, name: str) -> tuple[Record, ...]:
        if name not in self._records:
            file = self.files[name]
            stored = self.cache.load([_records_key(file)])
            self._records[name] = stored[_records_key(file)] if stored else _read_file(file)[0].records
        return self._records[name]

    def _read(self, missing: list[DumpFile]) -> list[Fingerprinted]:
        with stage(f"Reading {counted(len(missing), self.noun)}"):
            read = workers.spread(_read_file, missing)
        self._records |= {dump.name: dump.records for dump, _ in read}
        self.cache.store({_records_key(file): self._records[file.name] for file in missing})
        return [(replace(d, records=(), lines=tuple(r.line for r in d.records)), prints) for d, prints in read]


def _records_key(file: DumpFile) -> str:
    return f"{file.stamp} records"


def _read_file(file: DumpFile) -> Fingerprinted:
    try:
        dump = read_dump(file.name, files.read(file.path))
    except DigestError as error:
        raise DigestError(error.problem, error.cure, file.path, error.line) from None
    return dump, [likeness.fingerprint(record) for record in dump.records]


class Job(NamedTuple):
    record: Record
    headline: str = ""


class Analysed(NamedTuple):
    prose: Prose
    analysis: Analysis
    key: str


class Analyst:
    def __init__(self, topics: Topics, cache: Cache) -> None:
        self.topics, self.cache, self.salt = topics, cache, stamp(topics)
        self._results: dict[str, tuple[Prose | None, Analysis]] = {}

    def all(self, jobs: Sequence[Job]) -> list[Analysed]:
        wanted = {key: job for job in jobs if (key := self._key(job)) not in self._results}
        self._results |= self.cache.through(wanted, self._compute)
        return list(map(self.one, jobs))

    def one(self, job: Job) -> Analysed:
        """It stores nothing, so a worker may call it."""
        key = self._key(job)
        prose, found = self._results.get(key) or self.cache.load([key]).get(key) or _analyse(self.topics, job)
        return Analysed(prose or Prose.plain(job.record.abstract), found, key)

    def _key(self, job: Job) -> str:
        return stamp(job.record.abstract.encode(), [self.salt, job.headline, *analysis.inputs(job.record)])

    def _compute(self, missing: list[Job]) -> list[tuple[Prose | None, Analysis]]:
        with stage(f"Analysing {counted(len(missing), 'paper')}", len(missing)) as advance:
            return workers.spread(partial(_analyse, self.topics), missing, batch=20, advance=advance)


def _analyse(topics: Topics, job: Job) -> tuple[Prose | None, Analysis]:
    """No prose where it is the abstract itself, as most are, so that the text is held only once."""
    prose, found = analysis.analyse(job.record, topics, job.headline)
    return None if prose == Prose.plain(job.record.abstract) else prose, found


def embed(entries: Sequence[Entry], project: Project, cache: Cache) -> dict[str, bytes]:
    """Each paper's sentence vector, under its key in the cache."""

    def compute(texts: list[str]) -> Iterator[bytes]:
        vector_of = semantic.load(model, project.root)
        with (
            stage(f"Embedding {counted(len(texts), 'paper')}", len(texts)) as advance,
            ThreadPoolExecutor(workers.cores()) as pool,
        ):
            for vector in pool.map(vector_of, texts):
                advance(1)
                yield vector

    model = project.settings.semantic_model
    texts = {stamp(model, e.id, e.stamp): f"{e.paper.record.title} {e.prose.text}".strip() for e in entries}
    return cache.through(texts, compute)
