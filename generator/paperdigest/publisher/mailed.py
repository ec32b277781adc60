"""What `add` does with a mail: it stores the papers, says what it left out, and keeps their published addresses."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from paperdigest.model import Record
from paperdigest.publisher import report
from paperdigest.readers.identity import own_id
from paperdigest.readers.mail.reading import Findings
from paperdigest.render import export
from paperdigest.runtime.progress import counted, say
from paperdigest.store.ledger import Ledger, PaperLine

NAME = "mail.json"  # a mail's own name is often its subject
_EXCERPT = 60


def as_dump(records: Iterable[Record]) -> bytes:
    return (json.dumps(list(map(export.as_dump_row, records)), ensure_ascii=False, indent=2) + "\n").encode()


def tell(path: Path, mail: Findings) -> None:
    """Text that it is unsure of is shown whole."""
    plain = [remark for remark in mail.remarks if not remark.is_unsure]
    for remark in plain:
        say(f"note: {path}: left out “{_opening(remark.text)}”: {remark.reason}.")
    for notice in mail.notices[: report.MAX_NOTES]:
        if notice.kind == "aside":
            say(f"note: {path}: set aside: {notice.reason} ({_opening(notice.excerpt)})")
        else:
            say(f"{'note' if notice.kind == 'note' else 'warning'}: {path}: {notice.reason}")
    if len(mail.notices) > report.MAX_NOTES:
        say(f"note: {path}: {counted(len(mail.notices) - report.MAX_NOTES, 'more note')} of that kind")
    for remark in mail.remarks:
        if remark.is_unsure:
            if remark.is_kept:
                say(f"warning: {path}: kept this, since {remark.reason}. If it is private, delete it from the dump.")
            else:
                cure = "To publish it, put its paper in a text file and add that."
                say(f"warning: {path}: left this out, since {remark.reason}. {cure}")
            say(textwrap.indent(textwrap.fill(" ".join(remark.text.split()), 100, break_long_words=False), "    "))


def moved_addresses(
    mailed: Sequence[Record], stored: Sequence[Record], ledger: Ledger, was_published: bool
) -> Iterator[PaperLine]:
    """Only the mail shows which ids earlier readings gave its papers, so the ledger must know before the mail goes."""
    for before, after in zip(mailed, stored, strict=True):
        for former in dict.fromkeys((own_id(before), *before.former_ids)):
            line = ledger.papers.get(former, PaperLine(former))
            if former != own_id(after) and (was_published or former in ledger.papers):
                yield line._replace(at=own_id(after))


def _opening(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _EXCERPT else line[:_EXCERPT] + "…"
