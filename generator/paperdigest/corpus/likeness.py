"""Find near-identical abstracts without comparing all pairs."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import Literal, NamedTuple

from paperdigest import identity
from paperdigest.model import UNSPACED, Record

SKETCH_SIZE, MIN_SHARED = 16, 3
MAX_HOLDERS = 20  # of one hash; past that it is a stock phrase
MIN_WORDS, MAX_WORDS, OPENING_WORDS = 15, 600, 8
MIN_RATIO, MAX_GROWTH = 0.82, 1.15
MIN_KEPT_WORDS, MIN_KEPT_SHARE = 60, 0.65  # of the shorter text, for a revision with another ending

_WORD = re.compile(UNSPACED.pattern + r"|[^\W\d_]{2,}")
_NAME = re.compile(r"\b((?:propose|introduce|present) )?((?=\w{0,30}[a-zA-Z0-9][A-Z])\w{3,30}\+*)")


class Fingerprint(NamedTuple):
    own_id: str
    text_id: str
    sketch: tuple[int, ...]  # the smallest hashes of its word triples
    opening: str


def fingerprint(record: Record) -> Fingerprint:
    words = _words(record.abstract)
    triples = set(map(zlib.crc32, map(str.encode, map(" ".join, zip(words, words[1:], words[2:], strict=False)))))
    sketch = tuple(sorted(triples)[:SKETCH_SIZE]) if len(words) >= MIN_WORDS else ()
    return Fingerprint(
        identity.own_id(record), identity.text_id(record.abstract), sketch, " ".join(words[:OPENING_WORDS])
    )


def candidate_pairs(prints: Sequence[Fingerprint]) -> Iterator[tuple[int, int]]:
    """(earlier, later) positions that share several hashes or their opening words."""
    holders: dict[int | str, list[int]] = defaultdict(list)
    keys: list[tuple[int | str, ...]] = [(*each.sketch, each.opening) if each.sketch else () for each in prints]
    repeated = {key for key, count in Counter(chain.from_iterable(keys)).items() if count > 1}
    for position, own in enumerate(keys):
        met: list[int] = []
        for key in repeated.intersection(own):
            earlier = holders[key]
            met += earlier * (MIN_SHARED if isinstance(key, str) else 1)
            if len(earlier) < MAX_HOLDERS:
                earlier.append(position)
        if len(met) >= MIN_SHARED:
            yield from ((other, position) for other, count in sorted(Counter(met).items()) if count >= MIN_SHARED)


def compare(one: Record, other: Record) -> Literal["same", "cut", "different"]:
    """`cut` means that the shorter is the start of the longer."""
    if one.abstract.isascii() and _overlap(*(set(each.abstract.lower().split()) for each in (one, other))) < 0.4:
        return "different"  # most pairs share only a stock phrase, and this is the quick way to see it
    short, long = sorted((_words(one.abstract), _words(other.abstract)), key=len)
    if _overlap(set(short), set(long)) < 0.65:
        return "different"
    if short[:-1] == long[: len(short) - 1] and len(short) >= 0.8 * len(long):
        return "different" if _names_differ(one, other) or _titles_differ(one, other, 0.3) else "same"
    ratio = _ratio(short, long)
    if ratio >= MIN_RATIO:
        # Papers written from one template differ in their titles, or in the names that they keep using.
        return (
            "different" if _names_differ(one, other) or (ratio < 0.95 and _titles_differ(one, other, 0.6)) else "same"
        )
    is_start = (
        _ratio(short, long[: len(short)]) >= 0.93 and _ratio(short[-8:], long[len(short) - 12 : len(short) + 4]) >= 0.5
    )
    if _titles_differ(one, other, 0.6) or not (is_start or _is_revision(short, long)):
        return "different"
    return "cut" if is_start else "different" if _names_differ(one, other) else "same"


def _is_revision(short: list[str], long: list[str]) -> bool:
    """The same from the first word to well past the middle, as when authors rewrite their results.

    One that says much more is an extended version, and so another paper.
    """
    kept = max(MIN_KEPT_WORDS, round(MIN_KEPT_SHARE * len(short)))
    is_as_long = len(long) <= MAX_GROWTH * len(short)
    return is_as_long and len(short) > kept and _ratio(short[:kept], long[:kept]) >= 0.92


def _words(text: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", re.sub(r"\\[A-Za-z]+|\\\W|[{}]", "", text))
    return _WORD.findall(re.sub(r"[\u0300-\u036f]", "", bare).casefold())[:MAX_WORDS]


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(min(len(one), len(other)), 1)


def _ratio(one: list[str], other: list[str]) -> float:
    return SequenceMatcher(None, one, other, autojunk=len(other) > 400).ratio()


def _titles_differ(one: Record, other: Record, least: float) -> bool:
    return bool(one.title and other.title) and _ratio(_words(one.title), _words(other.title)) < least


def _names_differ(one: Record, other: Record) -> bool:
    """Whether each presents, or keeps using, a name that the other lacks."""

    def has_own_name(text: str, against: str) -> bool:
        found = _NAME.findall(text[:5000])
        uses, theirs = Counter(name for _, name in found), set(re.findall(r"\w+\+*", against.casefold()))
        return any((verb or uses[name] > 1) and name.casefold() not in theirs for verb, name in found)

    return has_own_name(one.abstract, other.abstract) and has_own_name(other.abstract, one.abstract)
