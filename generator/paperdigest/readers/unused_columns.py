"""Notice a column that looks as if it held what its papers lack."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from paperdigest.model import Notice, Record
from paperdigest.readers import dates, fields, values

Other = TypeVar("Other")


class _Kind(NamedTuple):
    field: str  # of a record
    noun: str
    usual_name: str
    words: str


# The first that fits counts, so `Author Tags` are keywords.
_KINDS = (
    _Kind("keywords", "keywords", "Keywords", "keyword tag term descriptor topic subject heading concept 关键词"),
    _Kind(
        "published",
        "a date",
        "Date",
        "date when day year time published issued posted released created datum fecha 日期",
    ),
    _Kind(
        "venue",
        "a venue",
        "Venue",
        "venue journal conference proceeding source outlet periodical publication published 期刊",
    ),
    _Kind(
        "authors",
        "authors",
        "Authors",
        "author creator writer investigator contributor byline autor autoren auteur 作者",
    ),
)
# With one of these, a column is about the thing and does not hold it.
_OTHER_MATTERS = frozenset(
    "id orcid issn url link type count number affiliation institution address email country added access accessed "
    "modified update updated retrieved stage status".split()
)


class UnusedColumns:
    """Makes the records of one file, and remembers what they left unused."""

    def __init__(self) -> None:
        self.first_seen: dict[str, Notice] = {}

    def record(self, row: Mapping[str, object], line: int | None) -> Record | Notice:
        found = fields.record(row, line)
        is_our_export = "title_is_derived" in row  # whose tags and sources are our own
        if isinstance(found, Record) and not is_our_export:
            for name, value in row.items():
                if value and name not in self.first_seen and (kind := _lacking(found, name, value)):
                    self.first_seen[name] = _notice(name, kind, line)
        return found

    def before(self, items: Iterable[Other]) -> Iterator[Other | Notice]:
        """The notices come first, since only the first few of a file are printed."""
        listed = list(items)
        yield from self.first_seen.values()
        yield from listed


def _lacking(record: Record, name: str, value: object) -> _Kind | None:
    for kind in _kinds_of(name):
        has_it = bool(getattr(record, kind.field))
        if kind.field == "published" and not fields.field_named(name):
            stated = dates.iso_date(next(iter(values.texts(value)), "")[:100])
            has_it = len(record.published) > 4 or stated == record.published or not stated.startswith(record.published)
        if not has_it and not _is_empty(value):
            return kind
    return None


def _is_empty(value: object) -> bool:
    texts = values.texts(value)
    return bool(texts) and all(values.is_placeholder(text.strip()) for text in texts)


@lru_cache(maxsize=1024)
def _kinds_of(name: str) -> list[_Kind]:
    if field := fields.field_named(name):
        return [kind for kind in _KINDS if kind.field == field.replace("year", "published")]
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).lower().replace("key word", "keyword")
    words = {form for word in re.findall(r"[^\W\d_]+", spaced) for form in (word, word.removesuffix("s"))}
    if words & _OTHER_MATTERS:
        return []
    fitting = [kind for kind in _KINDS if any(_is_like(word, sign) for word in words for sign in kind.words.split())]
    return fitting if "published" in words else fitting[:1]  # `Published on` a day, or `Published in` a journal


def _is_like(word: str, sign: str) -> bool:
    """Also where words are run together, as in `authorlist` and `onlinedate`."""
    return word == sign or (len(sign) > 5 and word.startswith(sign)) or (sign == "date" and word.endswith(sign))


def _notice(name: str, kind: _Kind, line: int | None) -> Notice:
    if not fields.field_named(name):
        cure = f"If it should be, rename it `{kind.usual_name}`."
    else:
        cure = "Write its values as year-month-day." if kind.field == "published" else "Write its values as plain text."
    return Notice(f"`{values.tidy(name)[:80]}` looks like {kind.noun}, but is not used. {cure}", line, kind="note")
