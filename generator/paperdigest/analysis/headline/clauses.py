"""The headline of last resort: a whole clause."""

from itertools import pairwise

from paperdigest.analysis.headline.openings import NEGATIONS
from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.text import ARTICLES, Text
from paperdigest.model import Span

MIN_WORDS, EASY_WORDS = 7, 22
_ADDITIONS = frozenset("which where while whereas including such with namely and a an allowing leading".split())
_POINTS_BACK = frozenset("this these those such them".split())


def fallback(text: Text, statements: list[Span], summary: Span) -> Span:
    """The summary or one of the authors' first statements: whichever stands best alone."""
    own = [
        subject for number, (subject, _) in enumerate(statements) if number < 3 or summary[0] <= subject < summary[1]
    ]
    starts = own.copy()
    if not any(summary[0] <= start < summary[1] for start in starts):
        starts.append(summary[0])
    found = [_first_clause(text, start) for start in starts]

    def flaws(clause: Span) -> float:
        first, end = clause
        points_back = bool(_POINTS_BACK & set(text.lower[first + 1 : end]))
        is_summary = summary[0] <= first < summary[1]
        too_long = max(end - first - EASY_WORDS, 0) / 8
        return (
            (4 if end - first < MIN_WORDS else 0)
            + (2 if points_back else 0)
            + too_long
            - (1 if is_summary else 0)
            + (3 if own and first not in own else 0)
            + 0.7 * found.index(clause)
        )

    return min(found, key=flaws)


def _first_clause(text: Text, first: int) -> Span:
    end = text.sentences[text.sentence_of[first]][1]
    index = first + 1
    while (index := text.past_brackets(index)) < end:
        if index - first >= MIN_WORDS and _starts_addition(text, first, index):
            # A whole clause can go with its negation, but "with …" or "while …" may be limiting the claim.
            is_limit = text.at(index + 1) in ("with", "while", "whereas") and NEGATIONS & set(text.lower[index:end])
            end = end if is_limit else index
        index += 1
    while end - first > 1 and text.lower[end - 1] in ".。,":
        end -= 1
    return first, end


def _starts_addition(text: Text, first: int, index: int) -> bool:
    word, following = text.lower[index], text.at(index + 1)
    if word == "and":  # "we show this and provide that"
        return (
            text.lower[first] == "we"
            and grammar.is_verb(following)
            and (not grammar.is_noun(following) or text.at(index + 2) in ARTICLES)
        )
    is_addition = following in _ADDITIONS or (following.endswith("ing") and not grammar.is_noun(following))
    # After an earlier comma this may be a list, and early in a that-clause its verb is still to come.
    before = text.lower[first:index]
    is_open = (
        any(one == "," and other not in ARTICLES for one, other in pairwise(before))
        or "that" in before[-5:]
        or before[-1].endswith("ly")
    )
    return word in ";；" or (word == "," and is_addition and not is_open)
