"""A mail's HTML as the lines that a reader sees, with headings, quotes and links marked as in Markdown."""

import re
from html.parser import HTMLParser
from itertools import dropwhile, groupby, takewhile
from typing import NamedTuple

from paperdigest.readers import limits
from paperdigest.readers.mail import links
from paperdigest.readers.mail.blocks import MAX_TITLE_WORDS
from paperdigest.readers.text_pieces import size

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, *"p div table tr td th ul ol li dt dd blockquote pre hr section article footer".split())
_UNSEEN = ("title", "style", "script")
_MAY_BE_UNSEEN = (*_UNSEEN, "div", "span", "table")  # whose end tags may not be left out


class _Stretch(NamedTuple):
    text: str
    address: str


def parsable(html: str) -> str:
    """Python's parser gives up at `<![`, and searches to the end anew for each tag or comment that is not closed."""
    html = re.sub(r"&#\d{10,}", "\N{REPLACEMENT CHARACTER}", html)  # which `int` may refuse
    closed, comment_end, rest = html.replace("<![", "<! [").rpartition("-->")
    tags, tag_end, rest = rest.replace("<!--", "<! ").rpartition(">")
    return closed + comment_end + tags + tag_end + rest.replace("<", "&lt;")


def as_text(html: str) -> str:
    page = _Page()
    page.feed(parsable(html))
    page.close()
    page.end_line()
    return "\n".join(page.lines)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.stretches: list[_Stretch] = []
        self.address = self.heading = ""
        self.quotes = 0
        self.unseen: list[str] = []  # the open tags of the name of the one that hides its text
        self.is_preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._pass(tag, opens=True)
        is_hidden = tag in _UNSEEN or "display:none" in (dict(attrs).get("style") or "").replace(" ", "")
        if self.unseen[:1] == [tag] or (is_hidden and not self.unseen and tag in _MAY_BE_UNSEEN):
            self.unseen.append(tag)
        if tag == "a":
            self.address = links.public((dict(attrs).get("href") or "").strip())
        elif tag == "br":
            self.end_line()

    def handle_endtag(self, tag: str) -> None:
        self._pass(tag, opens=False)
        if self.unseen[:1] == [tag]:
            self.unseen.pop()
        if tag == "a":
            self.address = ""

    def handle_data(self, data: str) -> None:
        if not self.unseen:
            first, *rest = data.split("\n") if self.is_preformatted else [data]
            self.stretches.append(_Stretch(first, self.address))
            for line in rest:
                self.end_line()
                self.stretches.append(_Stretch(line, self.address))

    def end_line(self) -> None:
        title, rest = _linked_title(self.stretches)
        if title:
            self.stretches = title
            self.end_line()
            self.stretches = rest
        text = re.sub(r"\s+", " ", _with_links(self.stretches)).lstrip()
        self.lines.append(">" * min(self.quotes, limits.MAX_DEPTH) + (self.heading if text else "") + text)
        self.stretches = []

    def _pass(self, tag: str, opens: bool) -> None:
        if tag in _BLOCKS:
            self.end_line()
            self.lines.append("")
        if tag in _HEADINGS:
            self.heading = "#" * int(tag[1]) + " " if opens else ""
        elif tag == "blockquote":
            self.quotes = max(self.quotes + (1 if opens else -1), 0)
        elif tag == "pre":
            self.is_preformatted = opens


def _linked_title(stretches: list[_Stretch]) -> tuple[list[_Stretch], list[_Stretch]]:
    """A link of several words that opens a line of prose, and that prose."""
    filled = list(dropwhile(lambda each: not each.text.strip(), stretches))
    title = list(takewhile(lambda each: each.address and each.address == filled[0].address, filled))
    rest = filled[len(title) :]
    if _size(title) < 3 or _size(rest) <= MAX_TITLE_WORDS:
        return [], stretches
    return title, [rest[0]._replace(text=rest[0].text.lstrip(" :.-–—")), *rest[1:]]


def _size(stretches: list[_Stretch]) -> int:
    return size("".join(each.text for each in stretches))


def _with_links(stretches: list[_Stretch]) -> str:
    """In prose a link follows its words, since an abstract is not Markdown."""
    is_prose = _size(stretches) > MAX_TITLE_WORDS
    pieces = []
    for address, group in groupby(stretches, key=lambda each: each.address):
        text = "".join(each.text for each in group)
        if not address or not text.strip() or size(text) > MAX_TITLE_WORDS:
            pieces.append(text)
        elif links.ADDRESS.fullmatch(text.strip()):
            pieces.append(text.replace(text.strip(), address))
        else:
            linked = f"{text.strip()} ({address})" if is_prose else f"[{text.strip()}]({address})"
            pieces.append(text.replace(text.strip(), linked))
    return "".join(pieces)
