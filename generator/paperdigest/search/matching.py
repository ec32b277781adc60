"""What a named query means. `words.js` is the twin, for all other queries, and one table tests both.

A term becomes a few needles, of which a paper's line of tokens must hold one.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from paperdigest.search.stems import stem
from paperdigest.search.tokens import author_token, exact, is_compound, tokens, words

MIN_START = 5  # letters of a word that may be the start of a longer one
_TERM = re.compile(r'(-?)(author:\s*)?(?:"([^"]*)"?|(\S+))', re.IGNORECASE)
# What is copied along with an id: `arXiv: ` before it, and `[cs.CL] 6 Mar 2026` after it.
_AROUND_ID = re.compile(
    r"\b(?:arxiv|doi)[:\s]\s*(?=\d{4}\.\d{4}|10\.\d{4,9}/|[a-z.-]+/\d{7}|https?:)"
    r"|(?<=\d)\s*\[[a-z-]+(?:\.[a-z-]+)?\](?: \d\d? [a-z]{3} \d{4})?",
    re.IGNORECASE,
)
_INITIALS_LAST = re.compile(r"(?<!,) [A-Z]{1,2}\.?$")  # as PubMed writes a name
_NAME_AND_VERSION = re.compile(r"[A-Za-z]+ [0-9][A-Za-z0-9.]*")
_ID = re.compile(
    r"[(\[<']*(?:\S*(?:abs/|pdf/|html/|papers/|doi\.org/))?(?:10\.48550/arxiv\.)?"
    r"(\d{4}\.\d{4,5}|[a-z-]+/\d{7}|10\.\d{4,9}/\S+?|[0-9a-f]{12})(?:v\d+)?(?:\.pdf|/)?(?:[?#]\S*)?[)\]>'.,;]*",
    re.IGNORECASE,
)


class _Term(NamedTuple):
    typed: str  # empty for a strict term
    is_wanted: bool
    needles: list[str]

    def holds_for(self, line: str) -> bool:
        return any(needle in line for needle in self.needles) == self.is_wanted


def matcher(query: str) -> Callable[[str], bool]:
    """For a line that `tokens.searchable` made."""
    alternatives = _parsed(query)
    return lambda line: any(all(term.holds_for(line) for term in terms) for terms in alternatives)


def _parsed(query: str) -> list[list[_Term]]:
    plain = _AROUND_ID.sub("", re.sub("[“”„]", '"', query))
    return list(filter(None, map(_terms_of, re.split(r"\sOR(?:\s|$)", plain))))


def _terms_of(alternative: str) -> list[_Term]:
    terms = [
        _Term("" if minus or author else word, not minus, _needles(phrase or word, bool(author), is_phrase=not word))
        for minus, author, phrase, word in _TERM.findall(alternative)
        if words(phrase or word)
    ]
    for name, version in pairwise(terms):
        if _NAME_AND_VERSION.fullmatch(typed := f"{name.typed} {version.typed}"):  # `SAM 3` also finds `SAM3`
            for term in (name, version):
                term.needles.insert(0, f" {stem(''.join(words(typed)))} ")
    return terms


def _needles(text: str, is_author: bool, is_phrase: bool) -> list[str]:
    if is_author:
        return [f" {author_token(name)} " for name in dict.fromkeys([text, _INITIALS_LAST.sub(r",\g<0>", text)])]
    if id := _ID.fullmatch(text.strip()):
        return [f" {exact('i', id[1])} "]
    found = tokens(text)
    if is_compound(text) and not is_phrase:
        return [f" {stem(''.join(words(text)))} ", f" {' '.join(found)} "]
    may_go_on = not is_phrase and len(found) == 1 and len(found[0]) >= MIN_START and found[0].isalpha()
    return [f" {found[0]}" if may_go_on else f" {' '.join(found)} "]
