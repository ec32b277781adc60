"""Text copied from papers' first pages: a title, people and places, and an abstract with its words broken."""

import re
from collections.abc import Iterator

from paperdigest.markup import vocabulary
from paperdigest.model import Notice, Record
from paperdigest.readers import fields, labels
from paperdigest.readers.text_pieces import joined_words, size

MAX_HEAD_LINES = 40
_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT|A B S T R A C T)(?: ?[—–.:-] ?|$)(.*)")
_KEYWORDS = re.compile(r"(?i:index terms|key ?words)(?: ?[—–:-] ?| (?=[A-Z])|$)(.*)")
_BODY = re.compile(r"(?:(?:1|I)\.? ?)?(?:Introduction|INTRODUCTION|I NTRODUCTION)$|CCS C|ACM Reference|[∗*†‡]\s?[A-Z]")
_PLACE = re.compile(r"@|Universit|Institut|Department|Laborator|School of|College|Academy|\b(?:Inc|Research|Lab)\b")
_RUNNING_HEAD = re.compile(r"arXiv:\d|Published as|Under review|Preprint|Proceedings of|IEEE TRANS|\d+$")
_SIGNS = re.compile(
    r"[ﬀ-ﬆ]|^Index Terms|^Abstract[—–]|\S@\S+\.\w|^(?:1|I)\.? I(?:ntro|NTRO)|^\d\D*Univers", re.MULTILINE
)
_OPEN_END = re.compile(r"(?i)(?:[:,-]|\b(?:a|an|the|of|for|in|on|to|with|via|by|from|and|through|using))$")


def recognises(text: str) -> bool:
    lines = [line.strip() for line in text[:50_000].split("\n")]
    is_typed = any(labels.labelled(line).field in ("title", "authors") or line.startswith("#") for line in lines)
    has_broken_words = any(vocabulary.is_one_word(*each) for each in re.findall(r"\b(\w+)-\n(\w+)", text[:50_000]))
    has_signs = bool(_SIGNS.search(text[:50_000])) or has_broken_words
    return (
        has_signs
        and not is_typed
        and any(map(_ABSTRACT.match, lines[1:MAX_HEAD_LINES]))
        and not _ABSTRACT.match(lines[0])
    )


def read(text: str) -> Iterator[Record | Notice]:
    lines = [line.strip() for line in text.split("\n")]
    starts = [number for number, line in enumerate(lines) if _ABSTRACT.match(line)]
    taken = 0
    for start, following in zip(starts, [*starts[1:], len(lines)], strict=True):
        first = _head_start(lines, taken, start)
        yield from _passed_over(lines, taken, first)
        abstract, taken = _paragraph(lines, start, following, _ABSTRACT)
        after = next((number for number in range(taken, following) if lines[number]), taken)
        keywords = ""
        if after < following and _KEYWORDS.match(lines[after]):
            keywords, taken = _paragraph(lines, after, following, _KEYWORDS)
        named = _head(list(filter(None, lines[first:start])))
        named |= {"abstract": abstract, "keywords": keywords.replace(" · ", ", ").removesuffix(".")}
        yield fields.record(named, first + 1, has_markup=False)
    yield from _passed_over(lines, taken, len(lines))


def _passed_over(lines: list[str], first: int, end: int) -> Iterator[Notice]:
    if size(text := " ".join(lines[first:end]).strip()) >= labels.MIN_PROSE_WORDS:
        yield Notice("text of a paper's page outside its abstract", first + 1, text[:120], "caution")


def _paragraph(lines: list[str], start: int, limit: int, label: re.Pattern[str]) -> tuple[str, int]:
    """What follows a label, and the place after it. A blank line ends it only after a sentence."""
    kept, end = [label.sub(r"\1", lines[start], count=1)], start + 1
    while end < limit and not (_KEYWORDS.match(lines[end]) or _BODY.match(lines[end])):
        if lines[end]:
            kept.append(lines[end])
        elif kept[-1] and (label is _KEYWORDS or re.search(r"[.!?)]$|https?:", kept[-1])):
            break
        end += 1
    return joined_words("\n".join(kept), is_typeset=True), end


def _head_start(lines: list[str], earliest: int, abstract: int) -> int:
    """Back to the last line of prose, which belongs to the paper before."""
    first = abstract
    while first > max(earliest, abstract - MAX_HEAD_LINES):
        line = lines[first - 1]
        if _BODY.match(line) or (re.search(r"[a-z]{3}\.$", line) and not _PLACE.search(line)):
            break
        first -= 1
    return next((number for number in range(first, abstract) if lines[number]), abstract)


def _head(lines: list[str]) -> dict[str, object]:
    stamp = next((line for line in lines if line.startswith("arXiv:")), "")
    lines = [line for line in lines if not _RUNNING_HEAD.match(line)]
    title, authors = lines[:1], list[str]()
    for line in lines[1:]:
        names = [] if _PLACE.search(line) else _names(line)
        if not authors and len(title) < 4 and (_OPEN_END.search(title[-1]) or not (names or _PLACE.search(line))):
            title.append(line)
        else:
            authors += names
    return {"title": joined_words("\n".join(title)).rstrip("∗*†"), "authors": authors, "arxiv": stamp}


def _names(line: str) -> list[str]:
    """Footnote marks part names too. Words of the dictionary alone are a title's or a place's."""
    names = labels.people(re.sub(r"(?<=[^\W\d]) ?[\d∗*†‡§][\d∗*†‡§,]*(?= |$)", ",", line).replace(", and", ","))
    return (
        names if any(not vocabulary.is_known(word.lower()) for word in re.findall(r"\w{2,}", " ".join(names))) else []
    )
