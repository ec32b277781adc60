"""JSON and JSON Lines: flat records, Hugging Face daily papers, OpenReview notes and CSL-JSON."""

import datetime
import json
import re
from collections.abc import Iterator
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import fields, limits, values
from paperdigest.readers.lines import Lines

_WRAPPERS = ("notes", "papers", "items", "data", "results", "records", "entries", "message")
_TOKENS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
# Between records, also the comment lines and Markdown fences that come with pasted JSON.
_SPACE = re.compile(r"(?:[\s,\ufeff]++|(?:```|//|#).*+)*+")
# Numbers stay text: as a float, the arXiv id 2504.10000 would lose its zeros.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)


def recognises(text: str) -> bool:
    return bool(re.match(r'\s*(?:```\w*\s*)?(\{\s*["}]|\[\s*(\{\s*["}]|\]|"|\[))', text[:1000]))


def read(text: str) -> Iterator[Record | Notice | datetime.date]:
    limits.check_depth(text, ((t, 1 if t[0] in "[{" else -1) for t in _TOKENS.finditer(text) if t[0][0] != '"'))
    days = set()
    for value, line in _values(text):
        for item in _unwrapped(value):
            if isinstance(item, dict):
                flat = _flattened(item)
                days.add(values.day(str(flat.get("submittedOnDailyAt", ""))))
                yield fields.record(flat, line if item is value else None)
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


def _flattened(item: dict[str, Any]) -> dict[str, Any]:
    flat = dict(item)
    for holder in ("paper", "content"):  # Hugging Face, OpenReview
        if isinstance(flat.get(holder), dict):
            flat |= flat.pop(holder)
    if isinstance(item.get("content"), dict) and (forum := item.get("forum") or item.get("id")):
        flat |= {"url": f"https://openreview.net/forum?id={forum}", "id": ""}
        flat |= {"pdf": f"https://openreview.net/pdf?id={forum}"} if flat.get("pdf") else {}
    if isinstance(ids := flat.get("externalIds"), dict):  # Semantic Scholar
        flat = ids | flat
    return {
        name: [_simple(each) for each in inner] if isinstance(inner := _simple(value), list) else inner
        for name, value in flat.items()
    }


def _simple(value: Any) -> Any:
    """The text inside a wrapped value, a person or a date."""
    if not isinstance(value, dict):
        return value
    value = {name.lower(): each for name, each in value.items()}
    if "value" in value:
        return value["value"]
    if isinstance(parts := value.get("date-parts"), list) and parts and isinstance(parts[0], list):
        return "-".join(map(str, parts[0]))
    person = " ".join(str(value[part]) for part in ("given", "non-dropping-particle", "family") if value.get(part))
    return person or value.get("name") or value.get("literal") or value.get("fullname") or value.get("raw")
