"""What a query means, for named queries and the search index. `words.js` is its twin, and one table tests both.

A paper becomes a line of tokens, and a term a few needles, of which that line must hold one.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from paperdigest.model import UNSPACED, Entry

MIN_START = 5  # letters of a word that may be the start of a longer one
MAX_AUTHORS = 100
_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe"})
_WORD = re.compile(rf"{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})[^\W_])+(?:(?:\+\+?|#)(?![^\W_]))?")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:(?:\+\+?|#)(?![a-z0-9]))?")  # the same, and much quicker
_PREFIXES = frozenset("pre post multi non fine semi hyper".split())
_TERM = re.compile(r'(-?)(author:)?(?:"([^"]*)"?|(\S+))')
_ID = re.compile(
    r"(?:\S*(?:arxiv[:\s]\s*|/abs/|/pdf/|/html/|/papers/|doi\.org/|doi[:\s]\s*))?(?:10\.48550/arxiv\.)?"
    r"(\d{4}\.\d{4,5}|[a-z-]+/\d{7}|10\.\d{4,9}/\S+?|[0-9a-f]{12})(?:v\d+)?(?:\.pdf|/)?(?:[?#]\S*)?[.,;]?",
    re.IGNORECASE,
)
_ENDINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=.{3})([iy])s(?=ation|e[sdr]?s?$|ing$)", r"\1z"),
        (r"(?<=.{3})our(?=s?$|al|ed)", "or"),
        (r"(?<=..)ies$", "y"),
        (r"(?<=x)es$|(?<=..[^s])s$", ""),
        (r"(?<=iz)at(?:i|io|ion)?$|(?<=.{4})(?:ing|ed|ion|io|e)$", ""),
        (r"(?<=..[^s])s$|(?<=..([bdgmnprt]))\1$|(?<=...el)l$", ""),
    )
]


def matcher(query: str) -> Callable[[str], bool]:
    """For a line that `searchable` made."""
    alternatives = _parsed(query)
    return lambda line: any(
        all(any(needle in line for needle in needles) == is_wanted for is_wanted, needles in terms)
        for terms in alternatives
    )


def of_entry(entry: Entry) -> str:
    return searchable([entry.title, entry.prose.text, *written(entry)], entry.paper.record.authors, unseen(entry))


def written(entry: Entry) -> list[str]:
    return [entry.written.did, entry.written.found]


def unseen(entry: Entry) -> list[str]:
    """Tokens that no card shows: its ids, and the long forms and acronyms that its text lacks."""
    paper = entry.paper
    ids = dict.fromkeys(filter(None, (paper.id, *paper.aliases, paper.record.arxiv_id, paper.record.doi)))
    return [*(token for form in entry.analysis.other_forms for token in tokens(form)), *(exact("i", id) for id in ids)]


def searchable(texts: Sequence[str], authors: Sequence[str] = (), more: Iterable[str] = ()) -> str:
    text = " ".join([*texts, *authors[:MAX_AUTHORS]])
    people = [exact("a", name) for author in authors[:MAX_AUTHORS] for name in _names(author)]
    return f" {' '.join([*tokens(text), *more, *dict.fromkeys(_compounds(text) + people)])} "


def tokens(text: str) -> list[str]:
    return list(map(stem, words(text)))


def exact(kind: str, value: str) -> str:
    """A made-up word that only this id (i), author (a), name (n) or defined acronym (d) has."""
    return f"zq{kind}{_bare(value)[:60]}"


def words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return _WORD.findall(bare.lower().translate(_LETTERS))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """One for a plural, for British spelling and for the usual endings of a verb."""
    for pattern, replacement in _ENDINGS:
        word = pattern.sub(replacement, word, count=1)
    return word.replace("+", "zqp").replace("#", "zqs")


def _bare(text: str) -> str:
    return re.sub(r"[+#]", "", "".join(words(text)))


def _names(author: str) -> list[str]:
    parts = author.split()
    return [author, *parts, parts[0] + parts[-1]] if parts else []


def _compounds(text: str) -> list[str]:
    """`gpt4o` for `GPT-4o`, and `multimodal` for `multi-modal` or `multi modal`."""
    found: list[str] = []
    for chunk, following in pairwise([*text.split(), ""]):
        if chunk.lower() in _PREFIXES or ("A" <= chunk[0] <= "Z" and "0" <= following[:1] <= "9"):
            chunk = f"{chunk}-{following}"
        if not chunk.isalpha():
            found += _joined(chunk)
    return found


@lru_cache(maxsize=50_000)
def _joined(chunk: str) -> tuple[str, ...]:
    parts = words(chunk)
    if not 1 < len(parts) < 7 or UNSPACED.search(chunk):
        return ()
    return tuple(stem("".join(each)) for each in (parts, *pairwise(parts)))


def _parsed(query: str) -> list[list[tuple[bool, list[str]]]]:
    if id := _ID.fullmatch(query.strip()):
        return [[(True, [f" {exact('i', id[1])} "])]]
    alternatives = [
        [
            (not minus, _needles(phrase or word, bool(author), is_phrase=not word))
            for minus, author, phrase, word in _TERM.findall(each)
            if words(phrase or word)
        ]
        for each in re.split(r"\sOR(?:\s|$)", re.sub("[“”„]", '"', query))
    ]
    return list(filter(None, alternatives))


def _needles(text: str, is_author: bool, is_phrase: bool) -> list[str]:
    found = tokens(text)
    if is_author:
        return [f" {exact('a', text)} "]
    if len(found) > 1 and not is_phrase and not UNSPACED.search(text):
        return [f" {' '.join(found)} ", f" {stem(''.join(words(text)))} "]
    may_go_on = not is_phrase and len(found) == 1 and len(found[0]) >= MIN_START and found[0].isalpha()
    return [f" {found[0]}" if may_go_on else f" {' '.join(found)} "]
