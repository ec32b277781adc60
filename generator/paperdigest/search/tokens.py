"""A paper as the line of tokens that queries are matched against. `tokens.js` is the twin, and a test holds that."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from paperdigest.analysis.tagging import synonyms
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import UNSPACED, Name
from paperdigest.search.stems import stem

MAX_AUTHORS = 100
_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe"})
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon "
    "phi chi psi omega"
).split()
_GREEK_SIGN = re.compile(r"(?<![α-ω])[α-ω](?![α-ω])")
_WORD = re.compile(rf"{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})[^\W_])+(?:(?:\+\+?|#)(?![^\W_]))?")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:(?:\+\+?|#)(?![a-z0-9]))?")  # the same, and much quicker
_PREFIXES = frozenset("pre post multi non fine semi hyper".split())
_PARTICLE = re.compile(r"[a-z]+|Van|Von|De")
_GENERATION = re.compile(r",? (?:[JS]r\.?|II|III)(?=,|$)")


def of_paper(paper: PublishedPaper) -> str:
    texts = [paper.title, paper.prose.text, paper.written.did, paper.written.found]
    return searchable(texts, paper.record.authors, unseen(paper))


def unseen(paper: PublishedPaper) -> list[str]:
    """Tokens that a card's text lacks: its ids, long forms and acronyms, tags in another spelling, and family names."""
    analysis = paper.analysis
    ids = dict.fromkeys(filter(None, (paper.id, *paper.aliases, paper.record.arxiv_id, paper.record.doi)))
    text = paper.prose.text.lower()
    tags = [tag.name for tag in (*analysis.tags, *analysis.named) if tag.kind != "topic"]
    tags += [synonyms.usual_name(tag) for tag in tags]
    forms = dict.fromkeys([*analysis.other_forms, *(tag for tag in tags if not _has_phrase(text, tag.lower()))])
    people = [token for name in paper.record.name_parts[:MAX_AUTHORS] for token in _by_stated_parts(name)]
    return [*(token for form in forms for token in tokens(form)), *(exact("i", id) for id in ids), *people]


def searchable(texts: Sequence[str], authors: Sequence[str] = (), more: Iterable[str] = ()) -> str:
    text = " ".join([*texts, *authors[:MAX_AUTHORS]])
    people = [author_token(name) for author in authors[:MAX_AUTHORS] for name in _ways_to_name(author)]
    return f" {' '.join([*tokens(text), *more, *dict.fromkeys(_compounds(text) + people)])} "


def tokens(text: str) -> list[str]:
    return list(map(stem, words(text)))


def words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).lower().translate(_LETTERS)
    return _WORD.findall(_GREEK_SIGN.sub(lambda sign: _GREEK_NAMES[ord(sign[0]) - ord("α")], bare))


def exact(kind: str, value: str) -> str:
    """A token that no word can be: an id (i), a method's name (n), a defined acronym (d), or a filter's value."""
    return f"{kind}:{''.join(words(value))[:60]}"


def author_token(name: str) -> str:
    """The same for `Zhu, Lipeng` and `Lipeng Zhu`. It keeps the spaces, so `Yi Yang` is not `Yiyang`."""
    parts = ("".join(words(part)) for part in _name_parts(name))
    return f"a:{'_'.join(filter(None, parts))[:60]}"


def is_compound(chunk: str) -> bool:
    """Whether it may also be written as one word. `1,000` may, but `1/2` is not 12."""
    parts = words(chunk)
    return len(parts) > 1 and not UNSPACED.search(chunk) and (not "".join(parts).isdecimal() or "," in chunk[:-1])


def _name_parts(name: str) -> list[str]:
    family, _, given = _GENERATION.sub("", name).partition(",")
    return f"{given} {family}".replace(".", " ").split()


def _ways_to_name(author: str) -> list[str]:
    """Whole, by any one part, and by the family name after the first name, its initial, all initials or nothing."""
    parts = _name_parts(author)
    ways = [author, *parts]
    for start in range(1, len(parts)):
        if start == len(parts) - 1 or _PARTICLE.fullmatch(parts[start]):
            initials = [piece[:1] for part in parts[:start] for piece in part.split("-")]
            family = " ".join(parts[start:])
            givens = "", parts[0], initials[0], " ".join(initials), "".join(initials)
            ways += [f"{given} {family}" for given in givens]
    return ways


def _by_stated_parts(name: Name) -> list[str]:
    """What the name as shown does not tell: that `García López` is a family name, or that `Fable Z` starts with it."""
    guessed = set(map(author_token, _ways_to_name(name.shown)))
    stated = dict.fromkeys(author_token(f"{given} {name.family}") for given in ("", name.given, name.given[:1]))
    return [token for token in stated if token not in guessed]


def _has_phrase(text: str, phrase: str) -> bool:
    return any(f" {phrase}{end}" in text for end in " ,.")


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
    if len(parts) > 6 or not is_compound(chunk):
        return ()
    pairs = [first + second for first, second in pairwise(parts) if not (first + second).isdecimal()]
    return tuple(map(stem, ["".join(parts), *pairs]))
