"""Whether a sentence points at something outside itself, and so cannot stand alone on a card."""

from paperdigest.analysis.language.text import Text
from paperdigest.model import Span

_THE_PAPER = frozenset(
    "paper work study article survey review report thesis dissertation note letter book chapter tutorial manuscript "
    "research position perspective project short technical systematic".split()
)
# Nouns that only stand for what an earlier sentence said.
_SHELLS = frozenset(
    "limitation gap issue problem challenge tension question shortcoming drawback weakness concern bottleneck dilemma "
    "trade-off goal end purpose insight observation finding phenomenon deficiency disparity discrepancy need".split()
)
_LONGEST_PAIR, _SHORTEST_CLAUSE = 80, 8  # words
_OWN_CLAUSE = 14  # words, after which a pointer more likely means something in its own sentence


def points_back(text: Text, span: Span) -> bool:
    first, end = span
    if text.lower[first] in ("it", "its", "they", "their", "both") and text.at(first + 1) not in ("is", "turns"):
        return True
    for index in range(first, end):
        if _is_pointer(text, index):
            noun = [word.removesuffix("s") for word in text.lower[index + 1 : index + 4]]
            is_named_here = any(
                text.stems[index + 1 : index + 2] == [stems] for stems in text.stems[first:index] if stems
            )
            if not is_named_here and (index - first < _OWN_CLAUSE or not _SHELLS.isdisjoint(noun)):
                return True
    return False


def _is_pointer(text: Text, index: int) -> bool:
    word, following = text.lower[index], text.at(index + 1)
    if word == "this":
        return _THE_PAPER.isdisjoint(text.lower[index + 1 : index + 3])
    if word == "such":
        return following not in ("as", "that")
    return word == "these" or (word == "the" and following in ("above", "aforementioned", "latter", "former"))


def with_what_it_points_at(text: Text, span: Span) -> Span:
    """For a sentence that had to be taken although it points back."""
    number = text.sentence_of[span[0]]
    if number and points_back(text, span) and span[1] - text.sentences[number - 1][0] <= _LONGEST_PAIR:
        return text.sentences[number - 1][0], span[1]
    return span


def past_opening_pointer(text: Text, span: Span) -> int:
    """Where the authors' own clause starts, if all that points back stands before it."""
    first, end = span
    for index in range(first + 1, end - _SHORTEST_CLAUSE):
        speaks = text.lower[index] == "we" or (text.lower[index] == "this" and text.at(index + 1) in _THE_PAPER)
        if speaks and text.lower[index - 1] == "," and points_back(text, (first, index)):
            return index
    return first
