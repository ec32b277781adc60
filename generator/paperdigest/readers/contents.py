"""Text in; records and notices out. It may be a whole file, or a part of a mail."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from paperdigest.errors import DigestError
from paperdigest.model import Record
from paperdigest.readers import dates, limits, tagged, text, unknown_layout
from paperdigest.readers.formats import TEXT, Item, format_of
from paperdigest.readers.identity import own_id

_OPENING = 50  # letters by which an abstract is known in another reading of its file


def read(name: str, content: str) -> tuple[str, list[Item]]:
    """The name of its format, and what it holds."""
    form = format_of(name, content)
    if form is TEXT:
        tagged.refuse_unknown(content)
    items = checked(form.read(content)) if content.strip() else []
    if form is TEXT:
        items += unknown_layout.notices(content, [item for item in items if isinstance(item, Record)])
    has_guesses = any(isinstance(item, Record) and item.title and form is TEXT for item in items)
    return form.name, _with_ids_as_prose(items, content) if form.was_prose or has_guesses else items


def checked(items: Iterable[Item]) -> list[Item]:
    return dates.in_one_order([limits.checked(item) for item in items])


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
            # Its first line may have been taken for a title.
            holders = holders or [e for e in near if letters[e] in own and 2 * len(letters[e]) > len(own)][:1]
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
