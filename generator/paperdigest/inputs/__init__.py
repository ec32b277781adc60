"""Gather what a build depends on, from the disk and from git, so that the stages after it can be pure."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from paperdigest import resources, yamlfile
from paperdigest.corpus import dates
from paperdigest.decoding import decode
from paperdigest.inputs import files, git
from paperdigest.settings import Project
from paperdigest.store import headlines
from paperdigest.store.stamps import stamp
from paperdigest.yamlfile import Value

MAX_INTRODUCTION_BYTES = 50_000


@dataclass(frozen=True)
class DumpFile:
    name: str
    path: Path
    stamp: str
    committed: datetime.date | None


@dataclass(frozen=True)
class Inputs:
    dumps: tuple[DumpFile, ...]
    identified: tuple[DumpFile, ...]
    interests: tuple[DumpFile, ...]
    headlines: dict[Path, bytes]
    introductions: dict[Path, bytes]
    topics: Value
    corrections: Value
    is_example: bool
    has_ledger: bool  # the examples and a dump outside a digest need none
    ledger: bytes
    stamp: str  # of all but the ledger, which a build adds to

    def written_headlines(self) -> dict[str, str]:
        return {id: line for path, data in self.headlines.items() for id, line in headlines.parse(data, path).items()}

    def introductions_by_issue(self, issues: Collection[str]) -> tuple[dict[str, str], list[str]]:
        """A file is named for its issue's date, or for an undated dump. Also a warning for each that fits none."""
        found, warnings = {}, []
        by_name = {name.casefold(): issue for issue in issues for name in (issue.partition(".")[0], issue)}
        for path, data in self.introductions.items():
            days = [day.isoformat() for day in dates.readings(path.name)]
            if issue := by_name.get(days[0] if len(days) == 1 else path.stem.casefold()):
                found[issue] = decode(data, path).strip()
            elif len(days) != 1:  # one for a day to come is no mistake
                warnings.append(f"{path}: no issue has this name. Name the file for its date, as in 2026-03-25.md.")
        return found, warnings


def gather(project: Project, given: Sequence[Path] = ()) -> Inputs:
    if not given:
        project.require_digest()
    named = files.find(given) if given else _files_in(project.dumps)
    is_example = not given and not named
    if is_example:
        named = files.find([own if (own := project.content / "examples").is_dir() else resources.EXAMPLES])
    dumps = _dump_files(named, git.dates_added(list(named.values())))
    identified, interests = (
        _dump_files(_files_in(folder), {}) for folder in (project.identified, project.content / "interests")
    )
    written = {path: files.read(path) for path in _files_in(project.headlines).values()}
    introductions = {
        path: files.read(path, MAX_INTRODUCTION_BYTES) for path in _files_in(project.content / "introductions").values()
    }
    topics = yamlfile.find(project.content, "topics") or resources.TOPICS
    corrections = yamlfile.find(project.content, "corrections")
    documents = yamlfile.load(topics), yamlfile.load(corrections) if corrections else Value(None, Path())
    texts = (
        topics.read_bytes(),
        corrections.read_bytes() if corrections else b"",
        *written.values(),
        *introductions.values(),
    )
    stamps = [[(file.stamp, file.committed) for file in each] for each in (dumps, identified, interests)]
    has_ledger = project.is_digest and not is_example
    ledger = files.read(project.ledger) if has_ledger and project.ledger.exists() else b""
    whole = stamp(stamps, is_example, [path.name for path in introductions], *texts)
    return Inputs(
        dumps, identified, interests, written, introductions, *documents, is_example, has_ledger, ledger, whole
    )


def _files_in(folder: Path) -> dict[str, Path]:
    return files.find([folder] * folder.exists())


def _dump_files(named: dict[str, Path], committed: dict[Path, datetime.date]) -> tuple[DumpFile, ...]:
    return tuple(
        DumpFile(name, path, stamp(name, files.read(path)), committed.get(path)) for name, path in named.items()
    )
