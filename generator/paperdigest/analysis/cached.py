"""The costly work on single papers, through the cache and on all cores."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from typing import NamedTuple

from paperdigest.analysis import paper
from paperdigest.analysis.paper import ToAnalyse
from paperdigest.analysis.similarity import semantic
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.model import Analysis, Prose
from paperdigest.runtime import workers
from paperdigest.runtime.batches import cut
from paperdigest.runtime.progress import counted, stage
from paperdigest.settings import Project
from paperdigest.store.cache import Cache
from paperdigest.store.stamps import stamp

PAPERS_AT_ONCE = 25
_FEW_PAPERS, _FEW_AT_ONCE = 1000, 8  # or one core would wait for much of the time


class Analysed(NamedTuple):
    prose: Prose
    analysis: Analysis
    cache_key: str


class _Result(NamedTuple):
    prose: Prose | None  # none where it is the abstract itself, as most are, so that the text is held only once
    analysis: Analysis


def analyse(wanted: Sequence[ToAnalyse], topics: Topics, cache: Cache) -> list[Analysed]:
    (analysed,) = analyse_in_groups([wanted], topics, cache)
    return analysed


def analyse_in_groups(
    groups: Sequence[Sequence[ToAnalyse]], topics: Topics, cache: Cache
) -> Generator[list[Analysed], None, None]:
    """Each group as soon as it is ready. While the caller works on it, the other cores go on with the later ones."""
    salt = stamp(topics)
    waiting = deque([(_key(each, salt), each) for each in group] for group in groups)
    jobs = dict(chain.from_iterable(waiting))
    results: dict[str, _Result] = cache.load(jobs)

    def next_group() -> list[Analysed]:
        return [
            Analysed(results[key].prose or Prose.plain(each.record.abstract), results[key].analysis, key)
            for key, each in waiting.popleft()
        ]

    if missing := [(key, each) for key, each in jobs.items() if key not in results]:
        batches = cut(missing, PAPERS_AT_ONCE if len(missing) > _FEW_PAPERS else _FEW_AT_ONCE)
        with stage(f"Analysing {counted(len(missing), 'paper')}", len(missing)) as advance:
            for _, (done,) in workers.as_done(partial(_analyse, topics), batches):
                cache.store(done)
                results |= done
                advance(len(done))
                while len(waiting) > 1 and all(key in results for key, _ in waiting[0]):  # the last ends the stage
                    yield next_group()
    while waiting:
        yield next_group()


def _key(wanted: ToAnalyse, salt: str) -> str:
    return stamp(wanted.record.abstract.encode(), [salt, wanted.written_headline, *paper.inputs(wanted.record)])


def _analyse(topics: Topics, batch: Sequence[tuple[str, ToAnalyse]]) -> dict[str, _Result]:
    analysed = paper.analyse([each for _, each in batch], topics)
    return {
        key: _Result(None if prose == Prose.plain(each.record.abstract) else prose, analysis)
        for (key, each), (prose, analysis) in zip(batch, analysed, strict=True)
    }


def embed(texts: Sequence[str], project: Project, cache: Cache) -> tuple[list[bytes], list[str]]:
    """Each text's sentence vector, and the keys of those in the cache."""

    def compute(missing: list[str]) -> Iterator[bytes]:
        vector_of = semantic.load(model, project.root)
        with (
            stage(f"Embedding {counted(len(missing), 'paper')}", len(missing)) as advance,
            ThreadPoolExecutor(workers.cores()) as pool,
        ):
            for vector in pool.map(vector_of, missing):
                advance(1)
                yield vector

    model = project.settings.semantic_model
    keys = [stamp(model, text) for text in texts]
    vectors = cache.through(dict(zip(keys, texts, strict=True)), compute)
    return [vectors[key] for key in keys], keys
