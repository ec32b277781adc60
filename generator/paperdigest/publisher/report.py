"""What a build tells the publisher when it ends."""

import glob
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from paperdigest.digest import Digest
from paperdigest.errors import DigestError, located
from paperdigest.model import Dump
from paperdigest.readers import PRIVATE_FORMATS
from paperdigest.runtime.progress import counted, say
from paperdigest.settings import Project

MAX_NOTES = 20  # each dump's receipt on the site has them all


@dataclass(frozen=True)
class Report:
    totals: str
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    cautions: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()

    def warn(self, strict: bool) -> None:
        for warning in (*self.cautions, *self.warnings):
            say(f"warning: {warning}")
        if strict and self.warnings:
            raise DigestError(
                f"{counted(len(self.warnings), 'warning')} in strict mode", "Mend the above, or build without --strict."
            )

    def tell(self, outcome: str) -> None:
        for note in self.notes:
            say(f"note: {note}")
        say(" ".join([outcome, *self.hints]))


def notes_on(dump: Dump) -> list[str]:
    notes = []
    for notice in dump.notices:
        message = f"set aside: {notice.reason}" if notice.kind == "aside" else notice.reason
        if notice.kind in ("aside", "note"):
            notes.append(
                located(dump.name, notice.line, message + (f" ({notice.excerpt[:60]})" if notice.excerpt else ""))
            )
    return notes


def cautions_on(dump: Dump) -> list[str]:
    return [located(dump.name, notice.line, notice.reason) for notice in dump.notices if notice.kind == "caution"]


def _cautions_on_mail(dumps: Iterable[Dump], folder: Path) -> Iterator[str]:
    """They are no notices, since a receipt must not say where to find private mail."""
    for dump in dumps:
        if dump.format in PRIVATE_FORMATS and (path := next(folder.rglob(glob.escape(dump.name)), None)):
            yield (
                f"{path}: a mail is private, and whoever can read this folder can read all of it. Run "
                f"`paperdigest add {shlex.quote(str(path))}`, which stores only its papers and names what it leaves "
                "out, and then delete the mail. The papers keep their addresses and their date."
            )


def hints(unwritten: int, untitled: int) -> tuple[str, ...]:
    """What more can be done for papers without a title."""
    found = []
    if unwritten:
        found.append(f"`paperdigest write` can write better headlines for {counted(unwritten, 'paper')}.")
    if untitled:
        found.append(f"`paperdigest identify` can look up {counted(untitled, 'paper')} without a title.")
    return tuple(found)


def on_digest(digest: Digest, project: Project) -> Report:
    papers = len(digest.papers) + len(digest.left_out)
    totals = [
        counted(len(digest.dumps), "example dump" if digest.is_example else "dump"),
        counted(len(digest.papers), "paper"),
        counted(sum(len(dump.lines) for dump in digest.dumps) - papers, "repeat"),
        counted(sum(len(dump.set_aside) for dump in digest.dumps), "block") + " set aside",
    ]
    if digest.left_out:
        totals.append(f"{len(digest.left_out):,} left out")
    notes = [note for dump in digest.dumps for note in notes_on(dump)]
    notes += [located(*each.sources[0], problem) for each in digest.papers.values() for problem in each.brief.problems]
    if len(notes) > MAX_NOTES:
        notes = [
            f"{len(notes) - MAX_NOTES:,} earlier notes are only in the dumps' receipts on the site",
            *notes[-MAX_NOTES:],
        ]
    untitled = sum(paper.brief.is_derived for paper in digest.papers.values())
    unwritten = sum(paper.brief.is_unwritten for paper in digest.papers.values())
    reasons = Counter(absent.reason for absent in digest.left_out)
    notes += [f"{counted(count, 'paper')} left out: {reason}" for reason, count in reasons.items()]
    cautions = (*digest.cautions, *(each for dump in digest.dumps for each in cautions_on(dump)))
    cautions += tuple(_cautions_on_mail(digest.dumps, project.dumps))
    advice = hints(unwritten, untitled) if project.is_digest and not digest.is_example else ()
    return Report(", ".join(totals), tuple(notes), tuple(digest.warnings), cautions, advice)
