"""Choose among the model's drafts and the rules' headline, and refuse what the abstract does not bear out."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from paperdigest.analysis import summary
from paperdigest.analysis.headline import rules
from paperdigest.analysis.language import encoder, grammar
from paperdigest.analysis.language.text import FUNCTION_WORDS, Text, singular, stems_of
from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import terms
from paperdigest.writer import casing, checks, source
from paperdigest.writer.beams import Draft

_POINTS_AWAY = frozenset("we us our this these those such both them it they novel".split())
_TITLE_LENGTH = 11.5  # in stems, on average
_WEIGHT_OF_TITLE = 3  # above its fitted 0.26, since that reading did not weigh a headline against the real title
_WORTH_OF_NEWS, _ENOUGH_NEWS, _COST_OF_BACKGROUND = 0.125, 2, 0.05  # each by the stem


class Abstract(NamedTuple):
    text: Text
    name: str
    by_rules: list[str]
    salience: dict[str, float]  # by stem
    main_sentence: list[str]  # its stems
    meaning: Floats
    background: frozenset[str]  # the stems before the authors speak of their own work
    own: frozenset[str]  # and from there on

    @property
    def prefix(self) -> str:
        return f"{self.name}: " if self.name else ""

    def lexicon(self, excerpt: list[int]) -> list[str]:
        """Without the name, which goes in front."""
        return [
            word
            for word in source.lexicon(self.text, excerpt).values()
            if word.removesuffix("s") != self.name.removesuffix("s")
        ]


class Wording(NamedTuple):
    words: tuple[str, ...]
    log_chance: float | None  # None for one of the rules'


def studied(text: Text) -> Abstract:
    encoding, statements = encoder.encode(text), grammar.authors_verbs(text)
    sentences = summary.ranked(text, encoding, statements)
    by_rules, name = rules.derive(text, encoding, statements, sentences)
    chances = sorted(
        (chance, stem) for chance, stems in zip(encoding.salience, text.stems, strict=True) for stem in stems
    )
    main_sentence = [stem for stems in text.stems[slice(*sentences[0].span)] for stem in stems]
    meaning = terms.general_vector(terms.weigh(text, encoding.salience).items())
    own_from = text.sentences[text.sentence_of[statements[0][1]]][0] if statements else 0
    background, own = (frozenset(chain.from_iterable(part)) for part in (text.stems[:own_from], text.stems[own_from:]))
    salience = {stem: chance for chance, stem in chances}
    return Abstract(text, name, by_rules, salience, main_sentence, meaning, background, own)


def headline(abstract: Abstract, drafts: list[Draft]) -> str:
    """Empty where no draft is faithful, and so the rules' headline stands."""
    found = candidates(abstract, drafts)
    return composed(abstract, found[int(np.argmax(list(_merits(abstract, found))))]) if found else ""


def considered(abstract: Abstract, drafts: list[Draft]) -> frozenset[str]:
    """Every headline that could have been chosen."""
    written = (Wording(_in_own_number(draft.words, abstract.text), draft.log_chance) for draft in drafts)
    return frozenset([*abstract.by_rules, *(composed(abstract, each) for each in written)])


def composed(abstract: Abstract, candidate: Wording) -> str:
    if candidate.log_chance is None:
        return abstract.prefix + " ".join(candidate.words)
    written = casing.cased(candidate.words, abstract.text)
    return written if abstract.name.lower() in written.lower() else abstract.prefix + written


def candidates(abstract: Abstract, drafts: list[Draft]) -> list[Wording]:
    mended = {
        _in_own_number(draft.words, abstract.text): draft.log_chance
        for draft in sorted(drafts, key=lambda d: d.log_chance)
    }
    found = [Wording(*draft) for draft in mended.items() if checks.is_faithful(draft[0], abstract.text)]
    found = [each for each in found if not checks.new_pairs(each.words, abstract.text)] or found
    found = [each for each in found if not checks.names_rival(each.words, abstract.text)]
    prefix = abstract.prefix
    by_rules = [each.removeprefix(prefix).split() for each in abstract.by_rules if found and each.startswith(prefix)]
    return found + [
        Wording(tuple(words), None)
        for words in by_rules
        if 5 <= len(words) <= 17
        and _stands_alone([word.lower().strip(",") for word in words])
        and not checks.names_rival(tuple(words), abstract.text)
    ]


def _stands_alone(words: list[str]) -> bool:
    stems = [stem for word in words if word not in FUNCTION_WORDS for stem in stems_of(word)]
    return _POINTS_AWAY.isdisjoint(words) and len(set(stems)) == len(stems)


def _merits(abstract: Abstract, found: list[Wording]) -> Iterator[float]:
    """The bare weights are a ridge regression's, on a model-labelled reading of the candidates of 215 papers.

    Those labels were not kept, so the weights cannot be fitted again without a new reading.
    """
    spelled = [[stem for word in each.words for stem in stems_of(word.lower())] for each in found]
    bags = list(map(Counter, spelled))
    chances = np.array([each.log_chance or -np.inf for each in found])
    shares = np.exp((chances - chances.max()) / 2) / np.exp((chances - chances.max()) / 2).sum()
    names = 1 if abstract.name else 0
    for each, stems, bag in zip(found, spelled, bags, strict=True):
        size, hits = len(stems) + names, sum(abstract.salience.get(stem, 0.3) for stem in bag) + 0.6 * names
        overlaps = [2 * (bag & other).total() / (bag.total() + other.total()) for other in bags]
        meaning = terms.general_vector((term, terms.rarity(term)) for term in terms.of_phrase(" ".join(each.words)))
        in_order = SequenceMatcher(None, stems, abstract.main_sentence, autojunk=False).get_matching_blocks()
        yield (
            _WEIGHT_OF_TITLE * 2 * hits / (size + _TITLE_LENGTH)  # its expected overlap with the real title
            + 0.46 * float(shares @ overlaps)  # its agreement with the other drafts
            + 0.37 * (each.log_chance or 0) / len(stems)
            + 0.019 * size
            + 0.46 * float(meaning @ abstract.meaning)
            + 0.25 * sum(block.size for block in in_order) / len(stems)
            - 0.14 * checks.new_pairs(each.words, abstract.text)
            - 0.09 * checks.new_pairs(each.words, abstract.text, reach=1)
            - 0.1 * checks.cut_phrases(each.words, abstract.text)
            + _worth_as_news(each.words, abstract)
        )


def _worth_as_news(words: tuple[str, ...], abstract: Abstract) -> float:
    """A headline that the background alone could spell names the field, and not what the paper adds to it."""
    stems = [stem for word in map(str.lower, words) if word not in FUNCTION_WORDS for stem in stems_of(word)]
    news = min(sum(stem not in abstract.background for stem in stems), _ENOUGH_NEWS)
    return _WORTH_OF_NEWS * news - _COST_OF_BACKGROUND * sum(stem not in abstract.own for stem in stems)


def _in_own_number(words: tuple[str, ...], text: Text) -> tuple[str, ...]:
    """The model drops plurals, so a phrase without an article ends on the form that the abstract prefers there."""
    mended, has_article = list(words), False
    for number, (word, following) in enumerate(pairwise([*map(str.lower, words), "of"])):
        has_article = word in ("a", "an") or (has_article and word not in FUNCTION_WORDS)
        if word not in FUNCTION_WORDS and following in FUNCTION_WORDS and not has_article:
            uses = [i for i, other in enumerate(text.lower) if singular(other) == singular(word) or other == word + "s"]
            in_phrase = [i for i in uses if number and text.stems[i - 1] == stems_of(words[number - 1].lower())] or uses
            plurals = [i for i in in_phrase if text.lower[i] != singular(text.lower[i]) or text.lower[i] == word + "s"]
            if in_phrase and (plurals or word not in text.lower):
                mended[number] = text.words[(plurals or in_phrase)[0]]
    return tuple(mended)
