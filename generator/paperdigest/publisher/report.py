"""What a build tells the publisher when it ends."""

import glob
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from paperdigest.errors import DigestError, located
from paperdigest.model import Dump
from paperdigest.readers import PRIVATE_FORMATS
from paperdigest.runtime.progress import counted, say
from paperdigest.settings import Project

if TYPE_CHECKING:
    from paperdigest.pipeline import Digest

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


def on_digest(digest: "Digest", project: Project) -> Report:
    catalogue = digest.catalogue
    dumps, shown, left_out = catalogue.dumps.all(), len(catalogue.papers.all()), catalogue.dumps.left_out()
    totals = [
        counted(len(dumps), "example dump" if digest.is_example else "dump"),
        counted(shown, "paper"),
        counted(sum(dump.size for dump in dumps) - shown - len(left_out), "repeat"),
        counted(sum(len(dump.set_aside) for dump in dumps), "block") + " set aside",
    ]
    if left_out:
        totals.append(f"{len(left_out):,} left out")
    notes = [note for dump in dumps for note in notes_on(dump)]
    notes += [located(source.dump, source.line, text) for source, text in catalogue.dumps.problems()]
    if len(notes) > MAX_NOTES:
        notes = [
            f"{len(notes) - MAX_NOTES:,} earlier notes are only in the dumps' receipts on the site",
            *notes[-MAX_NOTES:],
        ]
    reasons = Counter(absent.reason for absent in left_out.values())
    notes += [f"{counted(count, 'paper')} left out: {reason}" for reason, count in reasons.items()]
    cautions = (*digest.cautions, *(each for dump in dumps for each in cautions_on(dump)))
    cautions += tuple(_cautions_on_mail(dumps, project.dumps))
    advice: tuple[str, ...] = ()
    if project.is_digest and not digest.is_example:
        advice = hints(*catalogue.papers.count_unwritten_and_untitled())
    return Report(", ".join(totals), tuple(notes), tuple(digest.warnings), cautions, advice)
