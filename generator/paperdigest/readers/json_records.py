"""JSON and JSON Lines: flat records, Hugging Face daily papers, CSL-JSON, and the shapes of `json_shapes`."""

import datetime
import json
import re
from collections.abc import Iterator
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import dates, fields, json_shapes, limits, values
from paperdigest.readers.lines import Lines
from paperdigest.readers.unused_columns import UnusedColumns

_WRAPPERS = ("notes", "papers", "items", "data", "results", "records", "entries", "message", "resultlist", "result")
_TOKENS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
# Between records, also the comment lines and Markdown fences that come with pasted JSON.
_SPACE = re.compile(r"(?:[\s,\ufeff]++|(?:```|//|#).*+)*+")
# Numbers stay text: as a float, the arXiv id 2504.10000 would lose its zeros.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)


def recognises(text: str) -> bool:
    return bool(re.match(r'\s*(?:```\w*\s*)?(\{\s*["}]|\[\s*(\{\s*["}]|\]|"|\[))', text[:1000]))


def read(text: str) -> Iterator[Record | Notice | datetime.date]:
    limits.check_depth(text, ((t, 1 if t[0] in "[{" else -1) for t in _TOKENS.finditer(text) if t[0][0] != '"'))
    unused = UnusedColumns()
    return unused.before(_items(text, unused))


def _items(text: str, unused: UnusedColumns) -> Iterator[Record | Notice | datetime.date]:
    days = set()
    for value, line in _values(text):
        for item in (record for each in _unwrapped(value) for record in _nested(each)):
            if isinstance(item, dict):
                flat = json_shapes.flattened(item)
                days.add(dates.day(str(flat.get("submittedOnDailyAt", ""))))
                yield unused.record(flat, line if item is value else None)
            elif isinstance(item, str) and " " in item:
                yield fields.record({"abstract": item}, line)
            else:
                yield Notice("not a record", line, values.tidy(str(item))[:120])
    if len(days) == 1 and (stated := days.pop()):
        yield stated


def _values(text: str) -> Iterator[tuple[Any, int]]:
    """The values at the top of the file, or of its one array, each with its line."""
    lines, position, in_array = Lines(text), 0, False
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        if text[position] == ("]" if in_array else "["):
            position, in_array = position + 1, not in_array
            continue
        line = lines.at(position)
        try:
            value, position = _DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            cure = f"Check the commas, quotes and brackets of the record that starts on line {line}."
            raise DigestError(
                f"not valid JSON: {error.msg}", cure, line=min(error.lineno, text.rstrip().count("\n") + 1)
            ) from None
        yield value, line
    if in_array:
        raise DigestError("the JSON is cut short before its closing ]", "Export it again.", line=lines.at(len(text)))


def _unwrapped(value: Any) -> Iterator[Any]:
    if isinstance(value, dict) and not any(
        fields.field_named(name) == "abstract" for name in value if name != "description"
    ):
        inner = [each for name, each in value.items() if name.lower() in _WRAPPERS and isinstance(each, list | dict)]
        if (
            not inner
            and value
            and all(isinstance(each, dict) for each in value.values())
            and not {"paper", "content"} & set(value)
        ):
            inner = [[{"id": key, **each} for key, each in value.items()]]  # records keyed by id
        value = inner[0] if inner else value
        if inner and isinstance(value, dict):
            yield from _unwrapped(value)
            return
    yield from value if isinstance(value, list) else [value]


def _nested(value: Any) -> Iterator[Any]:
    """The records below a value that is not one itself. They take its venue and year where they have none."""
    own = json_shapes.flattened(value) if isinstance(value, dict) else {}
    below = [each for each in _children(value) if _holds_abstract(each)]
    if not below or any(fields.normalised(name).startswith("abstract") for name in own):
        yield value
        return
    shared = {name: each for name, each in own.items() if fields.field_named(name) in ("venue", "year")}
    for child in _children(value) if isinstance(value, list) else below:
        for record in _nested(child):
            yield shared | record if isinstance(record, dict) else record


def _children(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def _holds_abstract(value: Any) -> bool:
    names = set(map(fields.field_named, value)) if isinstance(value, dict) else set()
    is_record = "abstract" in names and ("title" in names or any("abstract" in name.lower() for name in value))
    return is_record or any(map(_holds_abstract, _children(value)))
