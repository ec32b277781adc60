"""Check files and copy them into the dumps folder."""

import datetime
import re
from collections.abc import Sequence
from pathlib import Path

from paperdigest import inputs, pipeline, report
from paperdigest.corpus import dates
from paperdigest.errors import DigestError
from paperdigest.inputs import files
from paperdigest.model import Dump, Paper
from paperdigest.progress import counted, say
from paperdigest.readers import read_dump
from paperdigest.settings import Project
from paperdigest.store.cache import Cache
from paperdigest.store.locks import lock_folder
from paperdigest.store.saving import save


def add(project: Project, given: Sequence[Path]) -> None:
    """One bad file stops all of them, before any is copied."""
    project.require_digest()
    checked = [_checked(path) for path in files.find(given).values()]
    with lock_folder(project.cache):
        found = inputs.gather(project)
        paths, untitled = [] if found.is_example else [file.path for file in found.dumps], 0
        pipeline.register_of(project, found, Cache(project.cache))  # so that a mistake in the digest stops it too
        for path, data, dump, name in checked:
            if twin := next(
                (each for each in paths if each.stat().st_size == len(data) and each.read_bytes() == data), None
            ):
                say(f"{path} is here already, as {twin}. Nothing was added.")
                continue
            paths.append(save(project.dumps, name, data))
            arrived = _arrivals(project, paths[-1])
            new, untitled = len(arrived), untitled + sum(not paper.record.title for paper in arrived)
            for note in report.notes_on(dump)[: report.MAX_NOTES]:
                say(f"note: {note}")
            for caution in report.cautions_on(dump):
                say(f"warning: {caution}")
            counts = (
                counted(new, "new paper"),
                counted(len(dump.records) - new, "repeat"),
                counted(len(dump.set_aside), "block"),
            )
            say(f"Added {paths[-1]}: {', '.join(counts)} set aside.")
    for hint in report.hints(untitled, untitled):
        say(hint)


def _arrivals(project: Project, path: Path) -> list[Paper]:
    """The papers that no other dump has."""
    found = inputs.gather(project)
    name = next(file.name for file in found.dumps if file.path == path)
    register = pipeline.register_of(project, found, Cache(project.cache))
    own = [known for known in register.papers.values() if {each.dump for each in register.sources(known)} == {name}]
    return list(map(register.paper, own))


def _checked(path: Path) -> tuple[Path, bytes, Dump, str]:
    """The file, its bytes, its records and its name in the dumps folder."""
    data = files.read(path)
    dump = read_dump(path.name, data)
    if not dump.records:
        raise DigestError("the file holds no abstract", "Check that it is the right one.", path)
    in_name = dates.readings(path.name)
    if len(in_name) > 1:
        raise DigestError(
            f"the date in the name could be {in_name[0]} or {in_name[1]}", "Rename the file with one of those.", path
        )
    day = (in_name[0] if in_name else dump.date or datetime.date.today()).isoformat()
    name = re.sub(r"[^\w.]+", "-", path.name.lower()).strip("-.")[-100:]
    return path, data, dump, name if name.startswith(day) else f"{day}-{name}"
