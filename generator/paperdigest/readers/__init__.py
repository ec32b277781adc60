"""Bytes in; records and notices out."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from paperdigest.decoding import decode_naming
from paperdigest.errors import DigestError
from paperdigest.identity import own_id
from paperdigest.model import Dump, Notice, Record
from paperdigest.readers import (
    container,
    dates,
    limits,
    mail,
    private,
    scholar_alert,
    tagged,
    text,
    unknown_layout,
    workbook,
)
from paperdigest.readers.formats import TEXT, Item, format_of

_OPENING = 50  # letters by which an abstract is known in another reading of its file


def read_dump(name: str, data: bytes) -> Dump:
    """The dump's date is the one that its format states, if any."""
    try:
        data = container.unpack(data)
        if workbook.recognises(data):
            form, items = "Excel", checked(workbook.read(data))
        elif mail.recognises(data):
            form, items = "mail", _read_mail(data)
        else:
            form, items = _read_text(name, data)
    except DigestError as error:
        raise error.in_file(name) from None
    records = tuple(item for item in items if isinstance(item, Record))
    notices = [item for item in items if isinstance(item, Notice)]
    if not records:
        notices.append(Notice("the dump holds no abstract. Add some, or take the file out.", kind="warning"))
    stated = next((item for item in items if isinstance(item, datetime.date)), None)
    return Dump(name, form, records, tuple(notices), stated, "the file's contents" if stated else "")


def checked(items: Iterable[Item]) -> list[Item]:
    return dates.in_one_order([limits.checked(item) for item in items])


def _read_text(name: str, data: bytes) -> tuple[str, list[Item]]:
    container.refuse_unsupported(name, data)
    content, encoding = decode_naming(data)
    if not scholar_alert.recognises(content):
        container.refuse_unsupported_text(content)
    form, items = _read_content(name, content)
    if not encoding.startswith("utf"):
        cure = "If its accents or quotes look wrong, save it as UTF-8."
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        items.append(
            Notice(f"this line is not UTF-8, so the file was read as {encoding}. {cure}", line, kind="caution")
        )
    elif encoding != "utf-8":
        items.append(Notice(f"the file was read as {encoding}, as its byte-order mark says", kind="note"))
    return form, items


def _read_content(name: str, content: str) -> tuple[str, list[Item]]:
    form = format_of(name, content)
    if form is TEXT:
        tagged.refuse_unknown(content)
    items = checked(form.read(content)) if content.strip() else []
    if form is TEXT:
        items += unknown_layout.notices(content, [item for item in items if isinstance(item, Record)])
    has_guesses = any(isinstance(item, Record) and item.title and form is TEXT for item in items)
    return form.name, _with_ids_as_prose(items, content) if form.was_prose or has_guesses else items


def _read_mail(data: bytes) -> list[Item]:
    """It states a date if all of its messages have the same one."""
    items: list[Item] = []
    days = set()
    for body, sent, receivers in mail.messages(data):
        found = _read_content("", body)[1]
        days.add(next((item for item in found if isinstance(item, datetime.date)), sent))
        items += [private.published(item, receivers) for item in found if isinstance(item, Record | Notice)]
    return [*items, *filter(None, days)] if len(days) == 1 else items


def _with_ids_as_prose(items: list[Item], content: str) -> list[Item]:
    """Each record with the id of the block of plain text that held its abstract's start."""
    blocks: list[Record] = []
    with suppress(DigestError):
        if not content.lstrip().startswith(("PMID- ", "%0 ", "FN ")):  # those were refused
            blocks = [block for block in text.read(content, as_released=True) if isinstance(block, Record)]
    letters = [_letters(block.abstract) for block in blocks]
    found, place, taken = [], 0, set[int]()
    for item in items:
        if isinstance(item, Record):
            while place + 1 < len(blocks) and (blocks[place + 1].line or 0) <= (item.line or 0):
                place += 1
            own = _letters(item.abstract)
            near = [each for each in range(place, min(place + 12, len(blocks))) if each not in taken]
            holders = [each for each in near if own[:_OPENING] in letters[each]][:1]
            holders += [e for e in near if holders and e > holders[0] and letters[e] in own][:1]  # a later paragraph
            taken.update(holders)  # a block that held several papers was the first one's page
            ids = [
                *item.former_ids,
                *(id for each in holders for id in (own_id(blocks[each]), *blocks[each].former_ids)),
            ]
            item = replace(item, former_ids=tuple(id for id in dict.fromkeys(ids) if id != own_id(item)))
        found.append(item)
    return found


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)
