"""Phrases that may name what a method is for, such as `long-sequence recommendation`."""

from collections.abc import Iterator

from paperdigest.analysis.headline.openings import NEGATIONS
from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.text import ARTICLES, FORMULA, FUNCTION_WORDS, Text, where
from paperdigest.model import Span

MAX_WORDS, MAX_TASKS = 5, 16
_LEAD_INS = frozenset("for in of on to across".split())
_VAGUE = frozenset(
    "existing current recent previous prior various diverse different traditional conventional modern".split()
)
_NO_TASK = frozenset("methods approaches advances progress years performance results work works practice field".split())


def candidates(text: Text, last_sentence: int) -> list[Span]:
    """Whole noun phrases that open the abstract or follow a preposition, up to where it states its contribution."""
    end = text.sentences[min(last_sentence + 1, len(text.sentences) - 1)][1]
    starts = [0, *(index + 1 for index in where(text.lower[: end - 1], _LEAD_INS))]
    found = {tuple(text.stems[slice(*span)]): span for first in reversed(starts) for span in _phrases_from(text, first)}
    return sorted(found.values())[:MAX_TASKS]


def _phrases_from(text: Text, first: int) -> Iterator[Span]:
    if NEGATIONS & set(text.lower[max(first - 3, 0) : first]) or text.lower[first] in ARTICLES | _VAGUE:
        return
    if grammar.is_verb(text.lower[first]) and text.at(first - 1) == "to":
        return
    end = first
    while end < len(text.words) and _is_content(text.lower[end]):
        end += 1
    while end > first and not grammar.is_noun(text.lower[end - 1]):
        end -= 1
    if not first:  # the verb may look like a noun: "Video generation faces …"
        yield from (
            [(0, end - 1)]
            if 2 < end <= MAX_WORDS + 1
            and grammar.base_form(text.lower[end - 1])
            and grammar.is_noun(text.lower[end - 2])
            else []
        )
    size = sum(map(len, text.stems[first:end]))
    if (
        0 < end - first <= MAX_WORDS
        and (size > 1 or not text.words[first][1:].islower())
        and text.lower[end - 1] not in _NO_TASK
    ):
        yield first, end


def _is_content(word: str) -> bool:
    return (
        word[0].isalnum()
        and not word.isdigit()
        and word not in FUNCTION_WORDS
        and FORMULA not in word
        and not grammar.is_third_person(word)
    )
