"""What the formats share that write each field on a line of its own, after a tag."""

import re
from collections.abc import Iterator, Mapping

from paperdigest.errors import DigestError

Tags = dict[str, list[str]]

_ANY_TAG = re.compile(r"(%[A-Z0-9]|[#\\][A-Za-z*@!]+|[A-Z][A-Z0-9]{1,3})(?: {0,3}[-:=])?[ \t]|<(\w+)[^<>]*>")


def records(text: str, line_start: re.Pattern[str], once: str, goes_on: str = " ") -> Iterator[tuple[Tags, int]]:
    """Each record's values by tag, and its line. `once` lists the tags of which a record has only one.

    A line without a tag is more of the last value, joined to it by `goes_on`.
    """
    pieces: dict[str, list[list[str]]] = {}
    start, opener, last, after_gap, single = 0, "", "", False, once.split()

    def joined() -> tuple[Tags, int]:
        return {tag: [goes_on.join(each) for each in found] for tag, found in pieces.items()}, start

    for number, line in enumerate(text.split("\n"), start=1):
        if match := line_start.match(line):
            tag = match[1].upper()
            opener = opener or tag
            signs = [tag == opener, tag in single, after_gap and tag != last]
            if tag in pieces and signs.count(True) >= 2:
                yield joined()
                pieces = {}
            start, last = start if pieces else number, tag
            pieces.setdefault(tag, []).append([line[match.end() :].strip()])
        elif pieces and line.strip():
            pieces[last][-1].append(line.strip())
        after_gap = not line.strip()
    if pieces:
        yield joined()


def named(tags: Tags, names: Mapping[str, str]) -> dict[str, object]:
    """For each field, the values of the first of its tags that has any."""
    found: dict[str, object] = {}
    for field, listed in names.items():
        lines = next((tags[tag] for tag in listed.split() if any(tags.get(tag, []))), [])
        found[field] = " ".join(lines) if field in ("title", "abstract") else lines
    return found


def first(tags: Tags, listed: str) -> str:
    """The first value of the first of those tags that has any."""
    return next((value for tag in listed.split() for value in tags.get(tag, []) if value), "")


def refuse_unknown(text: str) -> None:
    """Read as prose, each of its lines would become a paper."""
    lines = [line for line in text[:100_000].split("\n") if line.strip() and not line[0].isspace()]
    found = [(match[1] or match[2], line) for line in lines if (match := _ANY_TAG.match(line))]
    short = {tag for tag, line in found if len(line) < 100} - {"DOI", "URL", "PDF"}
    if text.lstrip().startswith("<?xml") or (len(short) >= 3 and len(found) > 0.6 * len(lines)):
        problem = f"this is mostly tags of a format that is not known ({', '.join(sorted(short)[:5]) or 'XML'})"
        raise DigestError(problem, "Export it again as RIS, BibTeX or CSV.", line=1)
