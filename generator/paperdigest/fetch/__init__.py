"""Fetch new papers. All that it does is write dumps."""

import datetime
import json
import re
from collections.abc import Iterator
from dataclasses import asdict

from paperdigest.errors import DigestError
from paperdigest.fetch import arxiv, feeds, huggingface
from paperdigest.fetch.client import Client
from paperdigest.fetch.source import Source
from paperdigest.identity import own_id
from paperdigest.inputs import files
from paperdigest.model import Notice, Record
from paperdigest.progress import counted, say
from paperdigest.readers import read_dump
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
    failed, added = [], 0
    with lock_folder(project.cache):
        for source in sources:
            say(f"Fetching {source.label}…")
            try:
                for count in _save_new(source, project):
                    added += count
            except DigestError as error:
                failed.append(source.label)
                say(f"error: {source.label}: {error}")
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


def _save_new(source: Source, project: Project) -> Iterator[int]:
    """A source's own dumps are its only memory: of the days that it was fetched, and of the papers that it gave."""
    paths = sorted(project.dumps.rglob(f"????-??-??-{source.family}*.jsonl"))
    known = {own_id(record) for path in paths for record in read_dump(path.name, files.read(path)).records}
    own_name = re.compile(rf"(\d{{4}}-\d\d-\d\d)-{re.escape(source.name)}(-\d{{1,3}})?\.jsonl")
    days = sorted(datetime.date.fromisoformat(match[1]) for path in paths if (match := own_name.fullmatch(path.name)))
    for day, items in source.fetch(days):
        new = {own_id(item): item for item in items if isinstance(item, Record) and own_id(item) not in known}
        for notice in (item for item in items if isinstance(item, Notice)):
            say(f"note: {source.label}: set aside: {notice.reason} ({notice.excerpt})")
        if new:
            known |= new.keys()
            saved = save(project.dumps, f"{day}-{source.name}.jsonl", "".join(map(_line, new.values())).encode())
            say(f"  {counted(len(new), 'new paper')} in {saved}")
            yield len(new)


def _line(record: Record) -> str:
    return (
        json.dumps(
            {name: value for name, value in asdict(record).items() if value and name != "line"}, ensure_ascii=False
        )
        + "\n"
    )
