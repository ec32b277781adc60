"""Cut pasted text into pieces: titles, labelled fields, paragraphs and the marks between papers."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from paperdigest.markup import vocabulary
from paperdigest.model import UNSPACED
from paperdigest.readers import limits, residue

Line = tuple[int, str]
Titles = Literal["plain", "likely", "possible"]  # the least sure that is taken from the top of a wrapped block

ANNOUNCED = "announced"  # the label of `arXiv:… Announce Type: new`, which opens a paper
_RULE = re.compile(r"([-=*_~#—])(?: ?\1){2,}")
_HEADING = re.compile(r"#{1,6} +(.*?)[ #]*|\*\*([^*]{1,300})\*\*")
_LABEL = re.compile(
    r"(?:[-*] )?(?:#+ )?[*_]{0,2}(title|authors?|author\(s\)|abstract|summary|keywords|categories|subjects|doi"
    r"|arxiv(?: id)?|url|link|pdf|date|published|year|venue|journal|comments|code)"
    r"[*_]{0,2}(?: ?[:：][*_]{0,2}\s*(.*)|()$)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?:#+ )?(?:\[(\d{1,5})\]|\(?(\d{1,5})[.)]|[-*•])(?:\s+|$)")
_ENDS_SENTENCE = re.compile(r"(?:[.!?…。！？؟।][\"'”’)\]}*]*|https?://\S+|\.(?:com|io)/\S+)$")
_WIDEST_WRAP = 250
IS_SENTENCE = re.compile(
    r"\b(?:[Ww]e|[Tt]his (?:paper|work|study)|has|have|is|are)\b(?!.*\?)|[a-z]{3}\. "
    r"|(?:[,:(-]|\b(?:an?|the|of|for|in|on|to|with|by|from|and|or|as|via|like|that|using|including))$"
)


class Piece(NamedTuple):
    kind: Literal["rule", "number", "title", "label", "paragraph"]
    line: int
    text: str = ""
    label: str = ""
    attached: bool = False  # no blank line above it
    is_marked: bool = False  # a title, as a heading or in bold
    links_above: tuple[str, ...] = ()  # that stand alone, and belong to this paragraph
    links_below: tuple[str, ...] = ()


def size(text: str) -> int:
    """In words, or their equivalent in scripts without spaces."""
    return len(text.split()) + (0 if text.isascii() else len(UNSPACED.findall(text)) // 2)


def pieces(text: str, as_released: bool = False) -> list[Piece]:
    """Where most blocks open with a title, a first line that may be one is taken for one."""
    if as_released:
        return list(_pieces(text, "plain"))
    found = list(_pieces(text, "likely"))
    titled = [above.kind == "title" and each.attached for above, each in pairwise(found) if each.kind == "paragraph"]
    return list(_pieces(text, "possible")) if max(len(titled) / 2, 1) < sum(titled) < len(found) / 2 else found


def _pieces(text: str, titles: Titles) -> Iterator[Piece]:
    next_number, is_bulleted = 0, False
    run: list[Line] = []
    attached = False
    label = ""

    def flush() -> Iterator[Piece]:
        nonlocal run, label
        yield from _labelled(label, run, attached) if label else _unlabelled(run, attached, titles)
        run, label = [], ""

    previous = ""
    for number, raw in enumerate(text.split("\n"), start=1):
        if len(raw) > limits.MAX_RECORD_CHARACTERS:
            raise limits.too_long("a line", limits.MAX_RECORD_CHARACTERS, number)
        line = (
            re.sub(r"^(?:> ?)+(?=\s*[^\d\s]|$)", "", raw.strip().lstrip("\ufeff")).strip()
            if not run or previous.startswith(">")
            else raw.strip()
        )
        is_attached, previous = bool(previous), raw.strip()
        may_break = not run or bool(_ENDS_SENTENCE.search(run[-1][1][-300:])) or len(run) == 1
        if not line or _RULE.fullmatch(line[:400]):
            underlines = len(run) == 1 and not label and _is_title(run[0][1])
            yield from flush()
            if line and not underlines:
                yield Piece("rule", number)
            continue
        if may_break and (mark := _NUMBER.match(line)) and not _LABEL.match(line):
            value = int(mark[1] or mark[2] or 0)
            opens = not run or (len(run) == 1 and _is_title(run[0][1]) and not run[0][1].endswith(","))
            if opens or (value == next_number if value else is_bulleted):
                yield from flush()
                yield Piece("number", number)
                next_number, is_bulleted, line = value + 1, not value, line[mark.end() :]
        if titles != "plain" and (announced := _announcement(line)):
            yield from flush()
            yield Piece("label", number, announced, ANNOUNCED, is_attached)
            line, is_attached = line[len(announced) :].strip(), True
        field = _LABEL.match(line)
        if field and _is_field(field, run, label):
            yield from flush()
            label, attached, run = field[1].lower(), is_attached, [(number, field[2] or "")]
        elif not (run and line.startswith("*")) and (heading := _HEADING.fullmatch(line[:400])):
            yield from flush()
            yield Piece(
                "title", number, (heading[1] or heading[2] or "").strip("*"), attached=is_attached, is_marked=True
            )
        elif line:
            attached = attached if run else is_attached
            run.append((number, line))
    yield from flush()


def _announcement(line: str) -> str:
    """arXiv's lead-in, unless its whole abstract is on the line, which is then an ordinary paragraph."""
    found = residue.ANNOUNCEMENT.match(f"{line} ") if len(line) <= _WIDEST_WRAP else None
    return line[: found.end("type")] if found else ""


def _is_field(field: re.Match[str], run: list[Line], label: str) -> bool:
    """Inside running text, `code: …` at the start of a wrapped line is prose."""
    name, value = field[1].lower(), field[2] or ""
    if field[3] is not None:
        return name == "abstract" and not field[1].islower()
    in_prose = label in ("abstract", "summary") or (not label and sum(size(text) for _, text in run[:5]) > 25)
    if in_prose and name in ("code", "url", "link", "summary", "comments", "arxiv"):
        return False
    if name == "code" or (name not in ("abstract", "summary", "title", "authors", "author") and size(value) > 40):
        return bool(label) and not in_prose
    return not in_prose or bool(label and not field[1].islower()) or bool(_ENDS_SENTENCE.search(run[-1][1][-300:]))


def _labelled(label: str, run: list[Line], attached: bool) -> Iterator[Piece]:
    """A field's value may wrap, but prose under a short field is an abstract without its label."""
    end = len(run)
    if (
        label not in ("abstract", "summary")
        and size(_joined(run[1:])) > 25
        and run[1][1][0].isupper()
        and run[0][1][-1:] != ","
    ):
        end = 1 if run[0][1] or (label == "title" and size(run[1][1]) > 30) else 2
    yield Piece("label", run[0][0], _joined(run[:end]), label, attached)
    yield from _unlabelled(run[end:], attached=True)


def _unlabelled(run: list[Line], attached: bool, titles: Titles = "plain") -> Iterator[Piece]:
    if not run:
        return
    lengths = sorted(len(text) for _, text in run)
    open_ends = sum(not _ENDS_SENTENCE.search(text[-300:]) for _, text in run[:-1])
    is_wrapped = lengths[-1] <= _WIDEST_WRAP and open_ends * 2 > len(run) - 1
    is_wrapped |= lengths[len(run) // 2] < 130 and len(run) > 5 and open_ends > 0.7 * len(run)
    groups: list[list[Line]] = []
    heads = 0
    seeks_title = is_wrapped and titles != "plain"
    title_lines = _title_lines([text for _, text in run], titles == "possible" and not attached) if seeks_title else 0
    for index, (number, text) in enumerate(run):
        before = run[index - 1][1]
        if is_wrapped:
            # A long title on one line says nothing of the width of the text under it.
            width = max(len(each) for _, each in run[1:]) if index == 2 and titles != "plain" else lengths[-1]
            ends_head = index == heads + 1 and heads < 2 and _stands_alone(before, text, width)
            heads += ends_head
            starts = not index or ends_head or (index == title_lines and not heads)
        else:
            starts = not index or not text[0].islower() or bool(_ENDS_SENTENCE.search(before[-300:]))
        if starts:
            groups.append([])
        groups[-1].append((number, text))
    for index, group in enumerate(groups):
        text = _joined(group)
        kind: Literal["title", "paragraph"] = "title" if _is_title(text) else "paragraph"
        yield Piece(kind, group[0][0], text, attached=attached or index > 0)


def _title_lines(lines: list[str], is_expected: bool) -> int:
    """How many lines a title takes that only its width, or the start of a sentence under it, tells from the text."""
    for count in (1, 2):
        title, body = " ".join(lines[:count]), lines[count:]
        if len(body) < 3 or not _is_title(title) or IS_SENTENCE.search(title) or body[0][0].islower():
            continue
        width, (first, second, *_) = max(map(len, body)), [*body[0].split(), ""]
        is_wider = count == 1 and len(title) > width + 10
        stops_short = len(lines[count - 1]) + len(first) + 4 < (width if count == 1 else min(width, len(lines[0])))
        is_only_here = first.istitle() and f" {first}" not in re.sub(r"[.!?] \S+", "", " ".join(body))
        opens = is_only_here and second.islower() and vocabulary.is_common(first.lower().rstrip(","))
        if (
            is_expected
            or is_wider
            or stops_short
            or (opens and (count == 1 or title.istitle()))
            or first in ("We", "This", "In")
        ):
            return count
    return 0


def _stands_alone(line: str, following: str, width: int) -> bool:
    """Whether the first line of a wrapped block is a title: it stops short, or has a title's capitals."""
    words = [word for word in line.split() if len(word) > 3]
    has_capitals = len(words) >= 3 and all(not word.islower() for word in words) and following.split()[0].istitle()
    has_capitals &= any(word.islower() and len(word) > 3 for word in following.split()) or "," in following
    stops_short = len(line) + len(following.split()[0]) + 4 < width
    return _is_title(line) and not following[0].islower() and line[-1] not in ",:" and (stops_short or has_capitals)


def _is_title(text: str) -> bool:
    sentence_ends = len(re.findall(r"(?<=[a-z]{3})\. ", text[:400]))
    return size(text) <= 30 and sentence_ends < 2 and not re.search(r"[.…。।][\"'”’)\]}]*$", text)


def _joined(run: list[Line]) -> str:
    return joined_words("\n".join(text for _, text in run))


def joined_words(text: str, is_typeset: bool = False) -> str:
    """Lines as one, without ligatures. A word that was wrapped at a hyphen is put together again."""

    def mended(broken: re.Match[str]) -> str:
        is_one = not broken["compound"] and vocabulary.is_one_word(broken["start"], broken["end"], is_typeset)
        return broken[0].replace("-\n", "" if is_one else "-")

    if not text.isascii():
        text = re.sub(r"[ﬀ-ﬆ]", lambda sign: unicodedata.normalize("NFKC", sign[0]), text).replace("\xad\n", "")
    if "-\n" in text:
        pattern = r"(?P<compound>-)?(?<![^\W\d])(?P<start>[^\W\d]+)-\n(?!and |or |to )(?=(?P<end>\w*))"
        text = re.sub(pattern, mended, text)
    return text.replace("\n", " ").strip()
