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
_CONNECTIVES = frozenset(
    "furthermore, further, moreover, additionally, in addition, besides, then, next, second, third, finally, lastly, "
    "overall, together, taken together, nonetheless, nevertheless, however, thus, therefore, hence, consequently, "
    "in particular, specifically, in fact, put simply, more importantly".split(", ")
)
_MAY_POINT = frozenset("they their this these such the".split())
_ALSO = frozenset("also further furthermore moreover additionally addition".split())
_LONGEST_PAIR, _SHORTEST_CLAUSE = 90, 8  # words
_OWN_CLAUSE = 14  # words, after which a pointer more likely means something in its own sentence


def points_back(text: Text, span: Span) -> bool:
    first, end = span
    if text.lower[first] in ("it", "its", "they", "their", "both") and text.at(first + 1) not in ("is", "turns"):
        return True
    for index in (index for index in range(first, end) if text.lower[index] in _MAY_POINT):
        if text.lower[index] in ("they", "their") and not any(word.endswith("s") for word in text.lower[first:index]):
            return True
        if _is_pointer(text, index):
            noun = [word.removesuffix("s") for word in text.lower[index + 1 : index + 4]]
            stems = [each for each in text.stems[index + 1 : index + 2] if each]
            is_named_here = any(each in text.stems[first:index] for each in stems)
            is_named_before = any(each in text.stems[:first] for each in stems)
            is_early = index - first < _OWN_CLAUSE
            if not is_named_here and (is_early or is_named_before or not _SHELLS.isdisjoint(noun)):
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
    may_point = points_back(text, span) or _has_unnamed_plural(text, span)
    if number and may_point and span[1] - text.sentences[number - 1][0] <= _LONGEST_PAIR:
        return text.sentences[number - 1][0], span[1]
    return span


def _has_unnamed_plural(text: Text, span: Span) -> bool:
    """A late `these`, which is too weak a sign to pass a sentence over, but enough to bring in the one before."""
    return any(
        not any(stems in text.stems[span[0] : index] for stems in text.stems[index + 1 : index + 3] if stems)
        for index in range(*span)
        if text.lower[index] == "these"
    )


def is_afterthought(text: Text, span: Span) -> bool:
    """One more thing that the paper does, which says little without the first."""
    return not _ALSO.isdisjoint(text.lower[span[0] : span[0] + 4])


def past_connective(text: Text, span: Span) -> Span:
    """Without a `Furthermore,` that ties it to a sentence which the card lacks."""
    first, end = span
    for length in (1, 2):
        speaks = text.at(first + length) == "," and text.at(first + length + 1) in ("we", "this", "our")
        if speaks and " ".join(text.lower[first : first + length]) in _CONNECTIVES:
            return first + length + 1, end
    return span


def past_opening_pointer(text: Text, span: Span) -> int:
    """Where the authors' own clause starts, if all that points back stands before it."""
    first, end = span
    for index in range(first + 1, end - _SHORTEST_CLAUSE):
        speaks = text.lower[index] == "we" or (text.lower[index] == "this" and text.at(index + 1) in _THE_PAPER)
        if speaks and text.lower[index - 1] == "," and points_back(text, (first, index)):
            return index
    return first
