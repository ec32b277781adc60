"""The phrases of a paper that could name a story, whether or not any vocabulary knows them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress

from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import FORMULA, GAP, LINK, Text
from paperdigest.analysis.tagging import keywords
from paperdigest.analysis.tagging.keywords import Keyword
from paperdigest.analysis.tagging.whole import WholePhrases
from paperdigest.model import Span

KEPT, MAX_WORDS = 40, 4
_MARKS = FORMULA + LINK + GAP


def weighed(
    text: Text, salience: list[float], found: list[Keyword], whole: WholePhrases | None
) -> tuple[tuple[str, float], ...]:
    """Each with a weight from 0 to 1, which grows with its uses and with the chance that a title holds it.

    `whole` is given for a paper of another field than the vocabulary's.
    """
    names = {keyword.key: keyword.name for keyword in found}
    places = {keyword.key: keyword.places for keyword in found}
    unknown: dict[str, list[Span]] = defaultdict(list)
    for span in _noun_runs(text):
        if (key := key_of(text.between(*span))) not in places:
            unknown[key].append(span)
    if whole:
        unknown = {key: spans for key, spans in unknown.items() if whole.stands_whole(spans)}
    weights = {
        key: min((0.15 + keywords.prominence(spans, salience)) * (0.7 + 0.35 * math.log(len(spans))), 1)
        for key, spans in (places | unknown).items()
    }
    best = sorted(weights, key=weights.__getitem__, reverse=True)
    single_words = [key for key in best[KEPT:] if key in names or unknown[key][0][1] - unknown[key][0][0] == 1]
    names |= {key: _spelled(text, *unknown[key][0]) for key in best[:KEPT] + single_words if key in unknown}
    if whole:
        names |= {key: whole.spelling(names[key], unknown[key]) for key in names.keys() & unknown.keys()}
    best = best[:KEPT] + [key for key in single_words if not names[key].islower() and " " not in names[key]]
    return tuple((names[key], round(weights[key], 2)) for key in best)


def _spelled(text: Text, first: int, end: int) -> str:
    phrase = text.between(first, end)
    is_name = end - first == 1 and not grammar.is_known(phrase.lower()) and "-" not in phrase
    return phrase if is_name else keywords.shown(phrase)


def _noun_runs(text: Text) -> Iterator[Span]:
    is_content = [not keywords.breaks_phrase(word) and word[0] not in _MARKS for word in text.lower]
    for last, word in compress(enumerate(text.lower), is_content):
        is_name = text.words[last] != word and not grammar.is_known(word) and "-" not in word
        if is_name or grammar.is_noun(word):
            for first in range(last, max(last - MAX_WORDS, -1), -1):
                if not is_content[first]:
                    break
                yield first, last + 1
