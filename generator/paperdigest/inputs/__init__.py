"""Gather what a build depends on, from the disk and from git, so that the stages after it can be pure."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paperdigest import resources, yamlfile
from paperdigest.inputs import files, git
from paperdigest.settings import Project
from paperdigest.store.stamps import stamp
from paperdigest.yamlfile import Value


@dataclass(frozen=True)
class DumpFile:
    name: str
    path: Path
    stamp: str
    committed: datetime.date | None


@dataclass(frozen=True)
class Inputs:
    dumps: tuple[DumpFile, ...]
    topics: Value
    corrections: Value
    is_example: bool
    stamp: str


def gather(project: Project, given: Sequence[Path] = ()) -> Inputs:
    if not given:
        project.require_digest()
    named = files.find(given or [project.dumps] * project.dumps.exists())
    is_example = not given and not named
    if is_example:
        named = files.find([own if (own := project.content / "examples").is_dir() else resources.EXAMPLES])
    committed = git.dates_added(list(named.values()))
    dumps = tuple(
        DumpFile(name, path, stamp(name, files.read(path)), committed.get(path)) for name, path in named.items()
    )
    topics = yamlfile.find(project.content, "topics") or resources.TOPICS
    corrections = yamlfile.find(project.content, "corrections")
    documents = yamlfile.load(topics), yamlfile.load(corrections) if corrections else Value(None, Path())
    texts = topics.read_bytes(), corrections.read_bytes() if corrections else b""
    return Inputs(dumps, *documents, is_example, stamp([(d.stamp, d.committed) for d in dumps], is_example, *texts))
