"""Find near-identical abstracts without comparing all pairs."""

import base64
import re
import unicodedata
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from paperdigest.model import UNSPACED, Record
from paperdigest.readers import identity

SKETCH_SIZE, MIN_SHARED = 16, 3
MAX_HOLDERS = 20  # of one hash; past that it is a stock phrase
MIN_WORDS, MAX_WORDS, OPENING_WORDS = 15, 600, 8
MIN_RATIO, MAX_GROWTH = 0.82, 1.15
MIN_LONG_OPENING, MAX_GROWTH_AFTER_IT = 100, 1.5  # words; two papers never share so long a start by chance
MIN_KEPT_WORDS, MIN_KEPT_SHARE = 60, 0.65  # of the shorter text, for a revision with another ending

_WORD = re.compile(UNSPACED.pattern + r"|[^\W\d_]{2,}")
_NAME = re.compile(r"\b((?:propose|introduce|present) )?((?=\w{0,30}[a-zA-Z0-9][A-Z])\w{3,30}\+*)")


_SMALL_WORDS = frozenset("an the of for in on to with via by from and as is are".split())

Verdict = Literal["same", "cut", "different"]


class Fingerprint(NamedTuple):
    """All that merging needs of a record, so that old dumps need not be loaded."""

    own_id: str
    text_id: str
    sketch: bytes  # the smallest hashes of its word triples, and then that of its opening; none for a short text
    printed: str  # for the ledger
    title: str  # hashes of the words of a stated title
    arxiv_id: str
    doi: str
    length: int
    former_ids: tuple[str, ...]


class NearPair(NamedTuple):
    earlier: int
    later: int
    verdict: Verdict


def fingerprint(record: Record) -> Fingerprint:
    words = _words(record.abstract)
    triples = set(map(zlib.crc32, map(str.encode, map(" ".join, zip(words, words[1:], words[2:], strict=False)))))
    hashes = sorted(triples)[:SKETCH_SIZE]
    sketch = array("I", [*hashes, zlib.crc32(" ".join(words[:OPENING_WORDS]).encode())]).tobytes()
    if len(words) < MIN_WORDS:  # the ledger then gets a sketch of its letters
        text = record.abstract.casefold()
        hashes, sketch = sorted({zlib.crc32(text[i : i + 4].encode()) for i in range(len(text))})[:SKETCH_SIZE], b""
    title = _words(_stated_title(record)) + re.findall(r"\d+", _stated_title(record))
    return Fingerprint(
        identity.own_id(record),
        identity.text_id(record.abstract),
        sketch,
        _printed(hashes),
        _printed(sorted({zlib.crc32(word.encode()) for word in title if word not in _SMALL_WORDS})[:SKETCH_SIZE]),
        record.arxiv_id,
        record.doi,
        len(record.abstract),
        record.former_ids,
    )


def hashes_in(printed: str) -> set[str]:
    return {printed[start : start + 4] for start in range(0, len(printed), 4)}


def titles_disagree(one: str, other: str) -> bool:
    """Of two fingerprints' titles. A title that only gains a subtitle, or changes a word of many, is the same."""
    ours, theirs = hashes_in(one), hashes_in(other)
    return not (ours <= theirs or theirs <= ours) and 2 * len(ours & theirs) < 0.6 * (len(ours) + len(theirs))


def near_pairs(prints: Sequence[Fingerprint], record_at: Callable[[int], Record], start: int = 0) -> Iterator[NearPair]:
    """Those whose later record is at `start` or after it."""
    for earlier, later in candidate_pairs(prints, start):
        if (verdict := compare(record_at(earlier), record_at(later))) != "different":
            yield NearPair(earlier, later, verdict)


def candidate_pairs(prints: Sequence[Fingerprint], start: int = 0) -> Iterator[tuple[int, int]]:
    """(earlier, later) positions of distinct texts that share several hashes or their opening words."""
    holders: dict[int, list[int]] = defaultdict(list)
    wanted = set(array("I", b"".join(each.sketch for each in prints[start:])))
    seen = set()
    for position, each in enumerate(prints):
        if each.text_id in seen:
            continue
        seen.add(each.text_id)
        own, met = array("I", each.sketch), []
        for key in wanted.intersection(own):
            earlier = holders[key]
            met += earlier * (MIN_SHARED if key == own[-1] else 1)
            if len(earlier) < MAX_HOLDERS:
                earlier.append(position)
        if position >= start and len(met) >= MIN_SHARED:
            yield from ((other, position) for other, count in sorted(Counter(met).items()) if count >= MIN_SHARED)


def compare(one: Record, other: Record) -> Verdict:
    """`cut` means that the shorter is the start of the longer."""
    if one.abstract.isascii() and _overlap(*(set(each.abstract.lower().split()) for each in (one, other))) < 0.4:
        return "different"  # most pairs share only a stock phrase, and this is the quick way to see it
    short, long = sorted((_words(one.abstract), _words(other.abstract)), key=len)
    if _overlap(set(short), set(long)) < 0.55:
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
    if len(long) <= MAX_GROWTH * len(short) and len(short) > kept and _ratio(short[:kept], long[:kept]) >= 0.92:
        return True
    kept = max(MIN_LONG_OPENING, len(short) // 2)
    is_as_long = len(long) <= MAX_GROWTH_AFTER_IT * len(short)
    return is_as_long and len(short) > kept and _ratio(short[:kept], long[:kept]) >= 0.98


def _printed(hashes: list[int]) -> str:
    """Three bytes of each, as four characters."""
    return base64.urlsafe_b64encode(b"".join(each.to_bytes(4)[1:] for each in hashes)).decode()


def _stated_title(record: Record) -> str:
    return "" if record.title_is_guess else record.title


def _words(text: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", re.sub(r"\\[A-Za-z]+|\\\W|[{}]", "", text))
    return _WORD.findall(re.sub(r"[\u0300-\u036f]", "", bare).casefold())[:MAX_WORDS]


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(min(len(one), len(other)), 1)


def _ratio(one: list[str], other: list[str]) -> float:
    return SequenceMatcher(None, one, other, autojunk=len(other) > 400).ratio()


def _titles_differ(one: Record, other: Record, least: float) -> bool:
    ours, theirs = _stated_title(one), _stated_title(other)
    return bool(ours and theirs) and _ratio(_words(ours), _words(theirs)) < least


def _names_differ(one: Record, other: Record) -> bool:
    """Whether each presents, or keeps using, a name that the other lacks."""

    def has_own_name(text: str, against: str) -> bool:
        found = _NAME.findall(text[:5000])
        uses, theirs = Counter(name for _, name in found), set(re.findall(r"\w+\+*", against.casefold()))
        return any((verb or uses[name] > 1) and name.casefold() not in theirs for verb, name in found)

    return has_own_name(one.abstract, other.abstract) and has_own_name(other.abstract, one.abstract)
