"""`content/ledger.jsonl`: every address that was published, and enough to know each paper again.

Lines are only ever added, and a later one replaces an earlier one about the same thing. So the lines of two branches
can simply be put together, which `.gitattributes` tells git.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from paperdigest.errors import DigestError
from paperdigest.store import saving
from paperdigest.store.decoding import decode

# Version 2 lacks only an issue's `edits`, and version 1 also a paper's `title` and `has_doi`.
VERSION, MAX_LINE = 3, 5000
_ID = re.compile(r"[0-9a-f]{12}|\d{4}\.\d{4,5}|[a-z-]+/\d{7}")
ADDRESS = re.compile(r"(?:issues|dumps|tags|topics|weeks|queries)/(?:[a-z0-9][a-z0-9._-]*/)+")
_CURE = "Mend or delete that line, or bring the file back from git."


class PaperLine(NamedTuple):
    paper: str
    print: str = ""
    at: str = ""  # the id that it was merged under, if another
    unpublished: bool = False
    title: str = ""  # hashes of its words
    has_doi: bool = False


class PageLine(NamedTuple):
    page: str
    name: str = ""  # of a tag or topic
    papers: str = ""  # a few ids, by which to find where its papers went


class IssueLine(NamedTuple):
    issue: str
    size: int = 0
    grew: str = ""  # when a build last found it larger or edited
    edits: str = ""  # a hash of the publisher's introduction, picks and notes


class FeedLine(NamedTuple):
    feeds: str  # what the feeds' ids are made from


Line = PaperLine | PageLine | IssueLine | FeedLine
_KINDS: dict[str, Any] = {kind._fields[0]: kind for kind in (PaperLine, PageLine, IssueLine, FeedLine)}


@dataclass(frozen=True)
class Ledger:
    papers: dict[str, PaperLine] = field(default_factory=dict)
    pages: dict[str, PageLine] = field(default_factory=dict)  # in the order of their first publication
    issues: dict[str, IssueLine] = field(default_factory=dict)
    feed_seed: str = ""

    def with_lines(self, lines: Iterable[Line]) -> "Ledger":
        papers, pages, issues, feed_seed = dict(self.papers), dict(self.pages), dict(self.issues), self.feed_seed
        for line in lines:
            if isinstance(line, PaperLine):
                papers[line.paper] = line
            elif isinstance(line, PageLine):
                pages[line.page] = line
            elif isinstance(line, IssueLine):
                issues[line.issue] = line
            else:
                feed_seed = feed_seed or line.feeds
        return Ledger(papers, pages, issues, feed_seed)


def parse(data: bytes, file: Path) -> Ledger:
    lines = []
    for number, text in enumerate(decode(data, file).split("\n"), start=1):
        try:
            if text.strip() and (line := _line(text)):
                lines.append(line)
        except DigestError as error:
            raise DigestError(error.problem, error.cure, file, number) from None
        except (ValueError, TypeError, KeyError, AttributeError, StopIteration, RecursionError):
            if text.startswith(("<<<<<<<", "=======", ">>>>>>>")):
                raise DigestError(
                    "a merge left its marks here", "Delete them, and keep the lines of both sides.", file, number
                ) from None
            raise DigestError("this line of the ledger is damaged", _CURE, file, number) from None
    return Ledger().with_lines(lines)


def append(file: Path, data: bytes, lines: Iterable[Line]) -> bytes:
    """`data` is what the file holds. Returns what it holds afterwards."""
    rows = [{name: value for name, value in line._asdict().items() if value} for line in lines]
    if not rows:
        return data
    saving.merge_by_lines(file.parent)
    text, version = decode(data, file).rstrip("\n"), json.dumps({"ledger": VERSION})
    if version not in text:
        text = f"{text}\n{version}".lstrip()
    data = "\n".join([text, *(json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows), ""]).encode()
    saving.replace(file, data)
    return data


def _line(text: str) -> Line | None:
    if len(text) > MAX_LINE:
        raise DigestError(f"this line is over the limit of {MAX_LINE:,} characters", _CURE)
    row = json.loads(text)
    if "ledger" in row:
        if row["ledger"] > VERSION:
            raise DigestError("a later version of Paper Digest wrote this ledger", "Upgrade.")
        return None
    kind = _KINDS[next(name for name in row if name in _KINDS)]
    line: Line = kind(**row)
    is_typed = all(type(value) is kind.__annotations__[name] for name, value in row.items())
    if isinstance(line, PaperLine):
        is_typed = (
            is_typed and all(map(_ID.fullmatch, (line.paper, line.at or line.paper))) and len(line.print) % 4 == 0
        )
    if not is_typed or (isinstance(line, PageLine) and not ADDRESS.fullmatch(line.page)):
        raise ValueError
    return line
