"""What an abstract dwells on. A tag's page lists the papers that dwell on it, besides those that show it."""

import re
from collections.abc import Iterator, Sequence

from paperdigest.analysis.language.phrases import key_of, key_parts
from paperdigest.analysis.language.text import Text, stems_of, where
from paperdigest.analysis.similarity import terms
from paperdigest.analysis.tagging.keywords import Keyword

_USES_OF_A_TERM, _USES_OF_A_WORD = 2, 3
_UNCOMMON = 4.0  # the rarity of a topic's word that seldom means anything else
_HEAVY = 0.5  # the weight of a term that a title would likely hold


def keys(
    text: Text,
    found: Sequence[Keyword],
    by_authors: Sequence[Keyword],
    weighed: Sequence[tuple[str, float]],
    topics: Sequence[str],
) -> Iterator[str]:
    """What it repeats, what it stresses, and the authors' keywords that it uses. `topics` are the best first."""
    yield from (keyword.key for keyword in found if len(keyword.places) >= _uses_needed(keyword.name))
    yield from (key_of(name) for name, weight in weighed if weight >= _HEAVY and _is_specific(name))
    yield from (keyword.key for keyword in by_authors)
    parts = [part for word in text.lower for part in key_parts(word)]
    for topic in topics:  # whose names the vocabulary may lack
        needed = _USES_OF_A_TERM if terms.rarest(topic) >= _UNCOMMON else _uses_needed(topic)
        if _uses([part for word in topic.lower().split() for part in key_parts(word)], parts) >= needed:
            yield key_of(topic)
    for topic in topics[:1]:  # in any form, as `equivariant` is of `equivariance`
        wanted = [stem for word in topic.lower().removesuffix(" models").split() for stem in stems_of(word)]
        if _uses(wanted, [stem for stems in text.stems for stem in stems]) >= _USES_OF_A_TERM:
            yield key_of(topic)


def _uses_needed(phrase: str) -> int:
    return _USES_OF_A_TERM if " " in phrase or _is_specific(phrase) else _USES_OF_A_WORD


def _is_specific(phrase: str) -> bool:
    words = len(re.split("[ -]", phrase))
    return words > 2 or (terms.is_rare(phrase) and (words > 1 or not phrase.islower()))


def _uses(wanted: list[str], words: list[str]) -> int:
    return sum(words[start : start + len(wanted)] == wanted for start in where(words, set(wanted[:1])))
