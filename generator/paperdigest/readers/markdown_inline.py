"""The links, bold type and HTML inside a block of Markdown. Other marks stay as typed, since they may be TeX."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from paperdigest.markup import links

# Any other tag is an abstract's own text, as `<eos>` is.
_ROW_TAGS = frozenset("details summary p div br hr center ul ol li blockquote table tr td th h1 h2 h3 h4 h5 h6".split())
_SILENT_TAGS = frozenset("a span font img small big i em u ins mark kbd thead tbody picture source".split())
_WRITTEN_TAGS = {"code": "`", "/code": "`", "sup": r"\textsuperscript{", "/sup": "}", "sub": r"\textsubscript{"}
_WRITTEN_TAGS |= {"/sub": "}"}
_TAG = re.compile(r"<(?P<name>/?\w+)(?:.*?\shref=[\"']?(?P<href>[^\"'\s>]*))?", re.DOTALL)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")


class Span(NamedTuple):
    words: str  # what a reader sees
    prose: str  # as an abstract keeps it
    typed: str
    href: str = ""
    is_bold: bool = False

    @property
    def is_marked(self) -> bool:
        return self.is_bold or bool(self.href)


@dataclass
class Text:
    spans: list[Span] = field(default_factory=list)

    @cached_property
    def words(self) -> str:
        return without_marks("".join(span.words for span in self.spans))

    @cached_property
    def prose(self) -> str:
        return "".join(span.prose for span in self.spans).strip()

    @property
    def typed(self) -> str:
        return "".join(span.typed for span in self.spans).strip()

    @cached_property
    def addresses(self) -> list[str]:
        """Of its links, and then those that it spells out."""
        linked = [span.href for span in self.spans if span.href.lower().startswith("http")]
        return linked + links.find_all("".join(" " if span.href else span.words for span in self.spans))

    def after(self, start: str) -> "Text":
        """Without the given start of its prose."""
        whole = "".join(span.prose for span in self.spans)
        left, kept = whole.index(start) + len(start), []
        for span in self.spans:
            if left <= 0 or (span.href and left < len(span.prose)):
                kept.append(span)
            elif left < len(span.prose):
                kept.append(span._replace(words=span.words[left:], prose=span.prose[left:], typed=span.typed[left:]))
            left -= len(span.prose)
        return Text(kept)


@dataclass
class Row:
    """A line as a browser breaks it, or as it was typed."""

    offset: int  # in lines, from the block's first
    tag: str = ""  # that opened it
    text: Text = field(default_factory=Text)


def tidied(source: str) -> str:
    """Without a terminal's colours, and the no-break spaces that pages indent with. Both would hide a mark."""
    return re.sub(r"\x1b\[[\d;]*m", "", source).replace("\N{NO-BREAK SPACE}", " ")


def plain(words: str) -> Text:
    return Text([Span(words, words, words)])


def without_marks(words: str) -> str:
    """Without the brackets of wiki links, and emphasis around the whole."""
    words = _WIKI_LINK.sub(r"\1", words).strip()
    is_emphasised = len(words) > 2 and words[0] in "*_" and words[0] == words[-1]
    return words.strip(words[0]).strip() if is_emphasised else words


def bare(source: str) -> str:
    """What a reader sees of one line."""
    if "](" not in source:
        return without_marks(source.replace("**", ""))
    return " ".join(row.text.words for row in rows(source, {})).strip()


def rows(source: str, environment: EnvType) -> list[Row]:
    """`environment` holds the document's definitions of reference links."""
    reader = _Reader()
    for token in _PARSER.inline.parse(source, _PARSER, environment, []):
        reader.take(token)
    return reader.rows


class _Reader:
    def __init__(self) -> None:
        self.rows, self.offset, self.is_bold = [Row(0)], 0, False
        self.link: tuple[int, str] | None = None  # the place of its first span, and where it leads

    @property
    def spans(self) -> list[Span]:
        return self.rows[-1].text.spans

    def take(self, token: Token) -> None:
        match token.type:
            case "link_open":
                self.link = len(self.spans), str(token.attrs["href"])
            case "link_close":
                self.close_link(token.meta.get("typed", ""), is_address=token.markup == "autolink")
            case "image":
                self.spans.append(Span("", "", token.meta["typed"]))
            case "html_inline":
                self.tag(token.content)
            case "text_special":
                self.spans.append(Span(token.content, token.content, token.markup, is_bold=self.is_bold))
            case _:
                self.text(token.content)

    def text(self, content: str) -> None:
        for piece in filter(None, re.split(r"(\*\*|(?:\\ *)?\n)", content)):
            if piece == "**":
                self.is_bold = not self.is_bold
                self.spans.append(Span("", piece, piece, is_bold=True))
            elif not piece.endswith("\n"):
                self.spans.append(Span(piece, piece, piece, is_bold=self.is_bold))
            else:
                self.offset += 1
                self.break_row()

    def break_row(self, tag: str = "") -> None:
        if self.link and not tag:
            self.spans.append(Span(" ", " ", " "))
        else:
            self.link = None
            self.rows.append(Row(self.offset, tag))

    def tag(self, source: str) -> None:
        tag = _TAG.match(source)
        name = tag["name"].lower() if tag else ""
        if tag and name == "a" and tag["href"]:
            self.link = len(self.spans), tag["href"].replace("&amp;", "&")
        elif name == "/a":
            self.close_link()
        elif name.lstrip("/") in ("b", "strong"):
            self.text("**")
        elif name.lstrip("/") in _ROW_TAGS:
            self.break_row(name)
        elif name in _WRITTEN_TAGS:
            self.spans.append(Span("", _WRITTEN_TAGS[name], source))
        elif name.lstrip("/") not in _SILENT_TAGS and not source.startswith("<!--"):
            self.text(source)
            return
        self.offset += source.count("\n")

    def close_link(self, typed: str = "", is_address: bool = False) -> None:
        if not self.link:
            return
        (start, href), self.link = self.link, None
        words, label = "".join(span.words for span in self.spans[start:]), Text(self.spans[start:]).prose
        written = href if is_address else f"[{label}]({href})"
        if not href.lower().startswith("http"):  # a place in the document, or maths such as f[x](y)
            written = typed or label
        self.spans[start:] = [Span(words, written if label else "", typed or written, href or "#", self.is_bold)]


def _keeping_source(state: StateInline, silent: bool) -> bool:
    """The parser's own rules, whose tokens do not say what they were made from."""
    start = state.pos
    is_found = rules_inline.link(state, silent) or rules_inline.image(state, silent)
    if is_found and not silent:
        state.tokens[-1].meta["typed"] = state.src[start : state.pos]
    return is_found


class Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """A DOI's signs are not to be encoded."""
        return url.replace(" ", "%20")


_PARSER = Parser("zero", {"html": True}).enable(["autolink", "html_inline", "entity"])
_PARSER.inline.ruler.before("autolink", "link_or_image", _keeping_source)
