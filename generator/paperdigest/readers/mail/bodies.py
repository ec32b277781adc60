"""Take apart what mail programs add to a text: flowed lines (RFC 3676), quotes, signatures and a forward's headers."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from paperdigest.readers.mail import links

_SIGNATURE = "-- "
_QUOTED = re.compile(r"(?P<marks>(?: {0,3}>(?! ?\d+(?:\.\d+)?%|\d))*) ?(?P<text>.*)")
_HEADER = re.compile(r"\s*\*{0,2}(?P<name>[^\W\d][\w-]{0,24}) ?[:：]")
_PEOPLE = "from to von de da van från fra od от 发件人 差出人".split()
_OTHER_HEADERS = (
    "cc date sent subject reply-to betreff datum objet asunto assunto oggetto onderwerp тема 主题 件名".split()
)
_OF_A_PAPER = ("title", "author", "authors", "abstract")
_FORWARD = re.compile(r"\s*(?:-{2,12} ?(?:\w+ \w+) ?-{2,12}|Begin forwarded message:|On .{5,200} wrote:)\s*")
_BROKEN_LINK = re.compile(r"<https?://[^<>]{1,5000}>")


class Line(NamedTuple):
    quotes: int
    text: str


class Section(NamedTuple):
    kind: Literal["text", "signature", "headers"]
    text: str


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    for line in text.split("\n"):
        quoted = _QUOTED.fullmatch(line)
        assert quoted
        quotes, words = quoted["marks"].count(">"), quoted["text"] if quoted["marks"] else line
        above = lines[-1] if lines else Line(0, "")
        if words.startswith("From ") and above.text:  # mailboxes add a mark to such a line, or take one away
            quotes = above.quotes
        elif above.quotes and words.startswith(">"):  # under a quote, a mark before a number is one too
            quotes, words = above.quotes, words.lstrip("> ")
        lines.append(Line(quotes, words))
    return lines


def flowed_lines(text: str, deletes_space: bool) -> list[Line]:
    """A line that ends in a space goes on in the next one of its quote depth."""
    paragraphs: list[tuple[int, list[str]]] = []
    goes_on = False
    for line in text.split("\n"):
        quotes = len(line) - len(line.lstrip(">"))
        words = line[quotes:].removeprefix(" ")
        if not goes_on or quotes != paragraphs[-1][0] or words == _SIGNATURE:
            paragraphs.append((quotes, []))
        goes_on = words.endswith(" ") and words != _SIGNATURE
        paragraphs[-1][1].append(words[:-1] if goes_on and deletes_space else words)
    return [Line(quotes, "".join(words)) for quotes, words in paragraphs]


def sections(lines: list[Line]) -> Iterator[Section]:
    """A signature ends where another message starts: at its headers, or at another depth of quotes."""
    for kind, group in groupby(_marked(lines), key=lambda line: line.kind):
        text = "\n".join(line.text for line in group)
        yield Section(kind, _BROKEN_LINK.sub(lambda link: "".join(link[0].split()), text))


def _marked(lines: list[Line]) -> Iterator[Section]:
    headers = set(_header_places(lines))
    is_signature, quotes = False, 0
    for place, line in enumerate(lines):
        if line.text.strip() and line.quotes != quotes:
            is_signature, quotes = False, line.quotes
            yield Section("text", "")
        if place in headers or _FORWARD.fullmatch(line.text):
            is_signature = False
            yield Section("headers", line.text)
        else:
            is_signature |= line.text == _SIGNATURE
            yield Section("signature" if is_signature else "text", line.text)


def _header_places(lines: list[Line]) -> Iterator[int]:
    """Runs of `Name: value` lines that name a sender or a receiver. A title with a colon may stand right under one."""
    run: dict[int, str] = {}
    for place, line in enumerate([*lines, Line(0, "")]):
        header = _HEADER.match(line.text)
        if header and not header["name"].islower() and header["name"].lower() not in _OF_A_PAPER:
            run[place] = header["name"].lower()
        elif run and not header and len(line.text) < 200 and links.MAILBOX.search(line.text):  # more receivers
            run[place] = "cc"
        else:
            if any(name in _PEOPLE for name in run.values()):
                last = max(each for each, name in run.items() if name in (*_PEOPLE, *_OTHER_HEADERS))
                yield from (each for each in run if each <= last)
            run = {}
