"""The sentence that states the contribution, or for an empirical study the conclusion."""

import math
import re
from collections.abc import Iterable
from functools import cache
from itertools import chain, combinations
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from paperdigest.analysis import anaphora, models
from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.encoder import Encoding
from paperdigest.analysis.language.text import FUNCTION_WORDS, LINK, Text, parts_of, stems_of
from paperdigest.analysis.models import Floats
from paperdigest.model import Span

# Openers that only point back to a sentence which the reader of a summary does not see.
_OPENER = re.compile(
    r"(?:(?:In (?:this|our|the present) \w+|Here(?:in)?|To this end|Therefore|Thus|Hence|Specifically|Accordingly"
    r"|Consequently|In response|In particular|First|Second|Finally|Together|Instead|However"
    r"|(?:To|In order to|As|For|With|Following|Motivated by|Inspired by|Building (?:up)?on|Based on|Using|Leveraging"
    r"|Guided by|Addressing)(?: \w+){0,4}? (?:this|these|that|them|it|both|such|the (?:above|gap))(?: [\w-]+){0,7}?)"
    r",? )+(?=we |this (?:paper|work|study|article) )",
    re.IGNORECASE,
)
MIN_ADDED_WORDS = 5  # that the headline lacks, besides function words
# In expected overlap with people's summaries: of adding fewer, and of each word that is lacking.
_COST_OF_REPEATING, _COST_A_WORD = 0.13, 0.01
_COST_UNDER_FIXED = 0.175  # more, since a headline that is still being chosen can give way instead
_COST_OF_POINTING = 0.08  # at a sentence that the card lacks


def choices(text: Text) -> list[Span]:
    """Each sentence's words, without an opener such as `In this paper,`."""
    found = []
    for first, end in text.sentences:
        start = text.places[first][0]
        if opener := _OPENER.match(text.plain, start):
            first = next((index for index in range(first, end) if text.places[index][0] >= opener.end()), first)
        else:
            first = anaphora.past_opening_pointer(text, (first, end))
        found.append((first, end))
    return found


def features(text: Text, spans: list[Span], encoding: Encoding, statements: list[Span]) -> Floats:
    """A row for each sentence."""
    chances = {
        stems: chance for chance, stems in sorted(zip(encoding.salience, text.stems, strict=True), key=itemgetter(0))
    }
    chances.update(dict.fromkeys(_function_stems() & chances.keys(), 0.0))
    speaks = [text.sentence_of[verb] for _, verb in statements]
    offers = [text.sentence_of[verb] for _, verb in statements if grammar.base_form(text.lower[verb]) in grammar.OFFERS]
    total, rows = sum(chances.values()) + 1e-6, []
    for number, (first, end) in enumerate(spans):
        stems, words = text.stems[first:end], set(text.lower[first:end])
        covered, length = sum(map(chances.__getitem__, dict.fromkeys(stems))), sum(map(len, stems)) + 1
        flags = (
            *(number in speaks, speaks[:1] == [number], number in offers, offers[:1] == [number]),
            *(number == 0, number == 1, number == len(spans) - 1, first != text.sentences[number][0]),
            *(text.lower[first] == "we", number < min(speaks, default=0), length < 10),
            *map(words.__contains__, ("a", "that", "for", "to", "of", "however", "show", "(")),
        )
        sizes = (covered / total, covered / length * 5, covered / (length + 20) * 10, math.log(length) - 3, length / 40)
        rows.append([*flags, *sizes, number / len(spans)])
    starts, ends = np.array(text.sentences).T
    means = (
        np.add.reduceat(np.hstack([encoding.states / 4, encoding.roles * 4])[: ends[-1]], starts)
        / (ends - starts)[:, None]
    )
    return np.hstack([np.array(rows), _centrality(text, spans), means], dtype=np.float32)


def _centrality(text: Text, spans: list[Span]) -> Floats:
    """Each sentence's overlap with the others: on average, at most, with the first and with the last."""
    bags = [set(chain.from_iterable(text.stems[first:end])) for first, end in spans]
    overlaps = np.zeros((len(bags), len(bags)))
    for (one, ours), (other, theirs) in combinations(enumerate(bags), 2):
        overlaps[one, other] = overlaps[other, one] = len(ours & theirs) / (len(ours) + len(theirs) + 1)
    return 10 * np.array([overlaps.mean(axis=1), overlaps.max(axis=1), overlaps[0], overlaps[-1]], dtype=np.float32).T


@cache
def _function_stems() -> set[tuple[str, ...]]:
    return {(), *map(stems_of, FUNCTION_WORDS)}


def is_english(text: Text) -> bool:
    return len(FUNCTION_WORDS.intersection(text.lower)) >= 3


class Sentence(NamedTuple):
    span: Span  # in word indices
    score: float
    is_background: bool = False  # and first only because the authors' own sentences lean on others


def ranked(text: Text, encoding: Encoding, statements: list[Span], conclusion: Span | None) -> list[Sentence]:
    """The best summary first, and then the sentences that could stand in for it."""
    spans = choices(text)
    scores: np.ndarray = -np.arange(len(spans)) / 100  # for other languages, which the model does not know
    if is_english(text):
        scores = features(text, spans, encoding, statements) @ models.arrays("summary")["weights"]
    has_link = [LINK in "".join(text.words[first:end]) for first, end in spans]
    scores -= np.array(has_link)
    likeliest = int(scores.argmax())
    leans = [anaphora.points_back(text, span) or anaphora.is_afterthought(text, span) for span in spans]
    scores -= _COST_OF_POINTING * np.array(leans)
    best = int(scores.argmax())
    first_own = min([likeliest, *(text.sentence_of[verb] for _, verb in statements[:1])])
    others = [number for number in range(min(best, first_own), len(spans)) if number != best and not has_link[number]]
    found = [(spans[number], float(scores[number]), number < first_own) for number in (best, *others)]
    if conclusion:
        found.append((conclusion, found[0][1] + _COST_OF_REPEATING, False))
    return [Sentence(*each) for each in found]


def beside(headline: str, sentences: list[Sentence], text: Text, is_fixed: bool) -> Sentence:
    """The best summary to stand under a headline, with its worth there as its score."""
    cost = _COST_UNDER_FIXED if is_fixed else _COST_OF_REPEATING
    said, best = _content_words(headline.lower().split()), None
    for sentence in sorted(sentences, key=lambda sentence: -sentence.score):
        if best and best.score >= sentence.score:
            break
        lacking = MIN_ADDED_WORDS - len(_content_words(text.lower[slice(*sentence.span)]) - said)
        worth = sentence.score - (cost + _COST_A_WORD * lacking if lacking > 0 else 0)
        if not best or worth > best.score:
            best = sentence._replace(score=worth)
    return best or sentences[0]


def _content_words(words: Iterable[str]) -> frozenset[str]:
    return frozenset(chain.from_iterable(map(parts_of, words))) - FUNCTION_WORDS
