"""The phrases of a paper that could name a story, whether or not any vocabulary knows them."""

import math
from collections import defaultdict
from collections.abc import Iterator

from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import FORMULA, GAP, LINK, Text
from paperdigest.analysis.tagging import keywords
from paperdigest.analysis.tagging.keywords import Keyword
from paperdigest.model import Span

KEPT, MAX_WORDS = 40, 4


def weighed(text: Text, salience: list[float], found: list[Keyword]) -> tuple[tuple[str, float], ...]:
    """Each with a weight from 0 to 1, which grows with its uses and with the chance that a title holds it."""
    names = {keyword.key: keyword.name for keyword in found}
    places = {keyword.key: keyword.places for keyword in found}
    unknown = defaultdict(list)
    for first, end in _noun_runs(text):
        phrase = text.between(first, end)
        if (key := key_of(phrase)) not in places:
            unknown[key].append((first, end))
            is_name = end - first == 1 and not grammar.is_known(phrase.lower()) and "-" not in phrase
            names.setdefault(key, phrase if is_name else keywords.shown(phrase))
    weights = {
        key: min((0.15 + keywords.prominence(spans, salience)) * (0.7 + 0.35 * math.log(len(spans))), 1)
        for key, spans in (places | unknown).items()
    }
    best = sorted(weights, key=weights.__getitem__, reverse=True)
    best = best[:KEPT] + [key for key in best[KEPT:] if not names[key].islower() and " " not in names[key]]
    return tuple((names[key], round(weights[key], 2)) for key in best)


def _noun_runs(text: Text) -> Iterator[Span]:
    is_content = [not keywords.breaks_phrase(word) and word[0] not in FORMULA + LINK + GAP for word in text.lower]
    for last, word in enumerate(text.lower):
        is_name = text.words[last] != word and not grammar.is_known(word) and "-" not in word
        if is_content[last] and (is_name or grammar.is_noun(word)):
            for first in range(last, max(last - MAX_WORDS, -1), -1):
                if not is_content[first]:
                    break
                yield first, last + 1
