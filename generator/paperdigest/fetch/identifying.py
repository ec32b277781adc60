"""`paperdigest identify`: find the real papers behind bare abstracts. All that it does is write dumps."""

import datetime
from collections.abc import Iterator, Sequence

from paperdigest import inputs, pipeline
from paperdigest.corpus import likeness, merging
from paperdigest.errors import DigestError
from paperdigest.fetch.client import OPENALEX_KEY, Client, Refused
from paperdigest.fetch.finders import FINDERS, Finder
from paperdigest.fetch.source import as_dump
from paperdigest.model import Paper, Record
from paperdigest.readers import checked, identity
from paperdigest.runtime.progress import counted, say, stage
from paperdigest.settings import Project
from paperdigest.store import saving, yamlfile
from paperdigest.store.cache import Cache
from paperdigest.store.locks import lock_folder
from paperdigest.store.misses import Misses

PAPERS_A_ROUND = 200  # which get their second and third phrases together


def identify(project: Project, limit: int | None) -> None:
    project.require_digest()
    services = [name.lower().replace(" ", "") for name in project.settings.fetch.identify_with]
    if unknown := [name for name in services if name not in FINDERS]:
        raise DigestError(
            f"`identify_with` names '{unknown[0]}'", yamlfile.suggestion(unknown[0], FINDERS), project.config
        )
    client, today = Client(project.settings.fetch), datetime.datetime.now(datetime.UTC).date()
    with lock_folder(project.cache):
        found = inputs.gather(project)
        with pipeline.run(project, found, Cache(project.cache)) as digest:
            ids = [] if found.is_example else digest.catalogue.papers.untitled()
            untitled = [
                Paper(each.id, each.aliases, each.record, each.sources, each.text_id)
                for each in digest.catalogue.papers.each(ids[::-1])
            ]
        misses = Misses(project.identified, today)
        due = [paper for paper in untitled if any(misses.is_due(paper.text_id, name) for name in services)]
        waiting = sorted(due, key=lambda paper: sum(misses.tries(paper.text_id, name) for name in services))[:limit]
        asked, failed = len(waiting), []
        for name in services:
            identified: set[str] = set()
            try:
                for paper, record in _look_up(name, waiting, digest.identified, client, misses):
                    saving.append(project.identified / f"{today}.jsonl", as_dump([record]))
                    identified.add(paper.id)
            except DigestError as error:
                if name == "openalex" and isinstance(error, Refused) and error.status == 429:
                    say(f"note: OpenAlex's budget for today is spent. A free key in {OPENALEX_KEY} gives more.")
                else:
                    failed.append(FINDERS[name].label)
                    say(f"error: {FINDERS[name].label}: {error}")
            finally:
                misses.save()
            waiting = [paper for paper in waiting if paper.id not in identified]
    later = f" {counted(len(untitled) - asked, 'paper')} will be asked about later." if asked < len(untitled) else ""
    outcome = f"Identified {asked - len(waiting):,} of {counted(asked, 'paper')}, in {project.identified}.{later}"
    if failed:
        raise DigestError(f"{' and '.join(failed)} failed", f"{outcome} The next run goes on from there.")
    say(outcome)


def _look_up(
    name: str, waiting: list[Paper], saved: set[str], client: Client, misses: Misses
) -> Iterator[tuple[Paper, Record]]:
    finder = FINDERS[name]
    papers = [paper for paper in waiting if misses.is_due(paper.text_id, name)]
    if not papers:
        return
    size = PAPERS_A_ROUND if finder.at_once > 1 else 1
    with stage(f"Asking {finder.label} about {counted(len(papers), 'paper')}", len(papers)) as advance:
        for start in range(0, len(papers), size):
            left = {paper.text_id: paper for paper in papers[start : start + size]}
            for paper, record in _round(finder, list(left.values()), client):
                if identity.own_id(record) not in saved:  # or else a correction keeps it apart
                    left.pop(paper.text_id, None)
                    yield paper, record
                    advance(1)
            for text_id in left:
                misses.add(text_id, name)
            if left:
                misses.save()
                advance(len(left))


def _round(finder: Finder, papers: list[Paper], client: Client) -> Iterator[tuple[Paper, Record]]:
    turns = [(paper, [words for words in finder.words(paper.record.abstract) if words]) for paper in papers]
    while turns := [(paper, words) for paper, words in turns if words]:
        missed = []
        for start in range(0, len(turns), finder.at_once):
            batch = turns[start : start + finder.at_once]
            hits = [
                hit for hit in checked(finder.ask(client, [words[0] for _, words in batch])) if isinstance(hit, Record)
            ]
            for paper, words in batch:
                if record := _the_one(paper.record, hits):
                    yield paper, record
                else:
                    missed.append((paper, words[1:]))
        turns = missed


def _the_one(bare: Record, hits: Sequence[Record]) -> Record | None:
    """A wrong title is far worse than none, so where two titles fit equally well there is none."""
    titled = [hit for hit in hits if hit.title]
    text_id = identity.text_id(bare.abstract)
    same = [hit for hit in titled if identity.text_id(hit.abstract) == text_id]
    same = same or [hit for hit in titled if likeness.compare(bare, hit) == "same"]
    if len({identity.text_id(hit.title) for hit in same}) != 1:
        return None
    best = max(same, key=lambda hit: (bool(hit.arxiv_id), bool(hit.doi), len(hit.authors)))
    return best if len(merging.merge([("dump", bare), ("dump", best)])) == 1 else None
