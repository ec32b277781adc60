"""Check files and put them into the dumps folder: a mail as its papers alone, and any other as it is."""

import datetime
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from paperdigest import inputs
from paperdigest.corpus import dates
from paperdigest.errors import DigestError
from paperdigest.inputs import DumpFile, files
from paperdigest.inputs.merged_papers import MergedPapers
from paperdigest.model import Dump, Paper
from paperdigest.publisher import mailed, report
from paperdigest.readers import read_dump, read_mail
from paperdigest.readers.mail.reading import Findings
from paperdigest.runtime.progress import counted, say
from paperdigest.settings import Project
from paperdigest.store import ledger as ledgers
from paperdigest.store.cache import Cache
from paperdigest.store.locks import lock_folder
from paperdigest.store.saving import save


class _Checked(NamedTuple):
    path: Path
    data: bytes  # to be stored
    dump: Dump  # what that holds
    day: datetime.date
    mail: Findings | None


def add(project: Project, given: Sequence[Path]) -> None:
    """One bad file stops all of them, before any is stored."""
    project.require_digest()
    checked = [_checked(path) for path in files.find(given).values()]
    with lock_folder(project.cache):
        found = inputs.gather(project)
        merged = MergedPapers(project, found, Cache(project.cache))  # a mistake in the digest stops it too
        present = [] if found.is_example else found.dumps
        paths, untitled = [file.path for file in present], 0
        for file in checked:
            if file.mail and (copies := _copies_of(file.path, present)):
                _store_in_place_of(copies, file, project, merged)
            elif twin := _twin(file.data, _possible_twins(file, paths)):
                say(f"{file.path} is here already, as {twin}. Nothing was added.")
            else:
                paths.append(save(project.dumps, _name_of(file), file.data))
                _keep_addresses(project, file, was_published=False)
                arrived = _arrivals(project, paths[-1])
                untitled += sum(not paper.record.title for paper in arrived)
                _tell(file, paths[-1], len(arrived))
    for hint in report.hints(untitled, untitled):
        say(hint)


def _checked(path: Path) -> _Checked:
    data = files.read(path)
    if mail := read_mail(path.name, data):
        mailed.tell(path, mail)
        data = mailed.as_dump(mail.records)
    dump = read_dump(mailed.NAME if mail else path.name, data)
    if not dump.records:
        cure = "Check that it is the right one" + (", and keep it out of content/dumps." if mail else ".")
        raise DigestError("the file holds no abstract", cure, path)
    in_name = dates.readings(path.name)
    if len(in_name) > 1:
        raise DigestError(
            f"the date in the name could be {in_name[0]} or {in_name[1]}", "Rename the file with one of those.", path
        )
    stated = mail.day if mail else dump.date
    return _Checked(path, data, dump, in_name[0] if in_name else stated or datetime.date.today(), mail)


def _name_of(file: _Checked) -> str:
    name = mailed.NAME if file.mail else re.sub(r"[^\w.]+", "-", file.path.name.lower()).strip("-.")[-100:]
    return name if name.startswith(file.day.isoformat()) else f"{file.day}-{name}"


def _possible_twins(file: _Checked, paths: list[Path]) -> list[Path]:
    """Two mails of different days may hold the same papers, and each is its day's issue."""
    is_dated_mail = file.mail and file.mail.day
    return [path for path in paths if not is_dated_mail or path.name.startswith(file.day.isoformat())]


def _twin(data: bytes, paths: Sequence[Path]) -> Path | None:
    return next((path for path in paths if path.stat().st_size == len(data) and path.read_bytes() == data), None)


def _copies_of(path: Path, dumps: Sequence[DumpFile]) -> list[DumpFile]:
    data = files.read(path)
    return [dump for dump in dumps if _twin(data, [dump.path])]


def _store_in_place_of(copies: list[DumpFile], file: _Checked, project: Project, merged: MergedPapers) -> None:
    """For a mail that lies in the dumps folder. Its papers take the date that it has there, or none."""
    days = {dump.name: dump.date for dump in merged.parsed.dumps}
    for copy in copies:
        start = f"{days[copy.name]}-" if days[copy.name] else ""
        same_day = sorted(project.dumps.glob(f"{start}{Path(mailed.NAME).stem}*"))
        stored = _twin(file.data, same_day) or save(project.dumps, start + mailed.NAME, file.data)
        _keep_addresses(project, file, was_published=True)
        say(
            f"{stored} holds the {counted(len(file.dump.records), 'paper')} of {copy.path}. Now delete that mail. "
            "If it was ever committed, it also stays in git's history."
        )


def _keep_addresses(project: Project, file: _Checked, was_published: bool) -> None:
    if file.mail:
        data = files.read(project.ledger) if project.ledger.exists() else b""
        ledger = ledgers.parse(data, project.ledger)
        lines = mailed.moved_addresses(file.mail.records, file.dump.records, ledger, was_published)
        ledgers.append(project.ledger, data, [line for line in lines if ledger.papers.get(line.paper) != line])


def _tell(file: _Checked, stored: Path, new: int) -> None:
    for note in report.notes_on(file.dump)[: report.MAX_NOTES]:
        say(f"note: {note}")
    for caution in report.cautions_on(file.dump):
        say(f"warning: {caution}")
    set_aside = file.mail.count_left_out() if file.mail else len(file.dump.set_aside)
    counts = counted(new, "new paper"), counted(len(file.dump.records) - new, "repeat"), counted(set_aside, "block")
    say(f"Added {stored}: {', '.join(counts)} set aside.")
    if file.mail:
        say("It holds the papers alone, and not the mail. Read it before you publish it.")


def _arrivals(project: Project, path: Path) -> list[Paper]:
    """The papers that no other dump has."""
    found = inputs.gather(project)
    name = next(file.name for file in found.dumps if file.path == path)
    merged = MergedPapers(project, found, Cache(project.cache))
    own = [
        places for places in merged.places.values() if all(each.dump == name or each.is_identified for each in places)
    ]
    return list(map(merged.paper, own))
