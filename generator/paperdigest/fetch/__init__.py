"""Fetch new papers. All that it does is write dumps."""

import datetime
import re
from collections import defaultdict

from paperdigest.errors import DigestError
from paperdigest.fetch import arxiv, feeds, huggingface
from paperdigest.fetch.client import Client
from paperdigest.fetch.source import FetchedBefore, PaperService, as_dump
from paperdigest.inputs import files
from paperdigest.model import Notice, Record
from paperdigest.readers import checked, read_dump
from paperdigest.readers.identity import own_id
from paperdigest.runtime.progress import counted, say
from paperdigest.settings import Project
from paperdigest.store.locks import lock_folder
from paperdigest.store.saving import save


def fetch_all(project: Project) -> None:
    settings = project.settings.fetch
    project.require_digest()
    client, today = Client(settings), datetime.datetime.now(datetime.UTC).date()
    sources = [source for service in (arxiv, huggingface, feeds) for source in service.sources(settings, client, today)]
    if not sources:
        say("Nothing to fetch: mkdocs.yml names no source under `fetch`.")
        return
    failed, sizes = [], list[int]()
    with lock_folder(project.cache):
        for source in sources:
            say(f"Fetching {source.label}…")
            try:
                _save_new(source, project, sizes)
            except DigestError as error:
                failed.append(source.label)
                say(f"error: {source.label}: {error}")
    added = sum(sizes)
    if failed:
        problem = f"{len(failed)} of {counted(len(sources), 'source')} failed ({'; '.join(failed)})"
        raise DigestError(
            problem, f"The {counted(added, 'new paper')} that arrived are kept, and the next fetch catches up."
        )
    say(
        f"Fetched {counted(added, 'new paper')}."
        if added
        else "A quiet day: every source answered, and none had a new paper."
    )


def _save_new(source: PaperService, project: Project, added: list[int]) -> None:
    """What arrived before a failure is saved too. `added` gets the size of each new dump."""
    past = _past(source, project)
    known = set(map(own_id, past.family))
    by_day: dict[datetime.date, list[Record]] = defaultdict(list)
    try:
        for day, items in source.fetch(past):
            for item in checked(items):
                if isinstance(item, Notice):
                    say(f"note: {source.label}: set aside: {item.reason} ({item.excerpt})")
                elif isinstance(item, Record) and own_id(item) not in known:
                    known.add(own_id(item))
                    by_day[day].append(item)
    finally:
        for day, records in by_day.items():
            saved = save(project.dumps, f"{day}-{source.name}.jsonl", as_dump(records))
            say(f"  {counted(len(records), 'new paper')} in {saved}")
            added.append(len(records))


def _past(source: PaperService, project: Project) -> FetchedBefore:
    paths = sorted(project.dumps.rglob(f"????-??-??-{source.family}*.jsonl"))
    records = {path: read_dump(path.name, files.read(path)).records for path in paths}
    own_name = re.compile(rf"(\d{{4}}-\d\d-\d\d)-{re.escape(source.name)}(-\d{{1,3}})?\.jsonl")
    days = {path: datetime.date.fromisoformat(match[1]) for path in paths if (match := own_name.fullmatch(path.name))}
    return FetchedBefore(
        sorted(days.values()), *([record for path in some for record in records[path]] for some in (days, paths))
    )
