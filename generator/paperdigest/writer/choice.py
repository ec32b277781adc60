"""Choose among the model's drafts and the rules' headline, and refuse what the abstract does not bear out."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paperdigest.analysis import models, summary
from paperdigest.analysis.headline import rules
from paperdigest.analysis.language import encoder, grammar
from paperdigest.analysis.language.text import FUNCTION_WORDS, Text, singular, stems_of
from paperdigest.analysis.models import Floats
from paperdigest.writer import casing, checks, source
from paperdigest.writer.beams import Draft

_FLAWS = (checks.new_pairs, checks.loose_ends, checks.cut_phrases)
_POINTS_AWAY = frozenset("we our this these those such both them it they novel".split())
_TITLE_LENGTH = 11.5  # in stems, on average


class Abstract(NamedTuple):
    text: Text
    name: str
    by_rules: str
    salience: dict[str, float]  # by stem

    @property
    def lexicon(self) -> list[str]:
        """Without the name, which goes in front."""
        return [
            word
            for word in source.lexicon(self.text, source.excerpt(self.text)).values()
            if word.removesuffix("s") != self.name.removesuffix("s")
        ]


class Candidate(NamedTuple):
    words: tuple[str, ...]
    log_chance: float | None  # None for the rules' headline


def studied(text: Text) -> Abstract:
    encoding, statements = encoder.encode(text), grammar.authors_verbs(text)
    by_rules, name = rules.derive(text, encoding, statements, summary.ranked(text, encoding, statements))
    chances = sorted(
        (chance, stem) for chance, stems in zip(encoding.salience, text.stems, strict=True) for stem in stems
    )
    return Abstract(text, name, by_rules, {stem: chance for chance, stem in chances})


def headline(abstract: Abstract, drafts: list[Draft]) -> str:
    """Empty where the rules' headline stands."""
    found = candidates(abstract, drafts)
    if not found:
        return ""
    best = found[int((features(abstract, found) @ models.arrays("choice")["weights"]).argmax())]
    return "" if best.log_chance is None else composed(abstract, best)


def composed(abstract: Abstract, candidate: Candidate) -> str:
    if candidate.log_chance is None:
        return abstract.by_rules
    written = casing.cased(candidate.words, abstract.text)
    return f"{abstract.name}: {written}" if abstract.name and abstract.name.lower() not in written.lower() else written


def candidates(abstract: Abstract, drafts: list[Draft]) -> list[Candidate]:
    mended = {
        _in_own_number(draft.words, abstract.text): draft.log_chance
        for draft in sorted(drafts, key=lambda d: d.log_chance)
    }
    found = [Candidate(*draft) for draft in mended.items() if checks.is_faithful(draft[0], abstract.text)]
    own = abstract.by_rules.removeprefix(f"{abstract.name}: ").split()
    is_named = not abstract.name or abstract.by_rules.startswith(f"{abstract.name}: ")
    is_fit = is_named and 5 <= len(own) <= 16 and _POINTS_AWAY.isdisjoint(word.lower().strip(",") for word in own)
    return found + [Candidate(tuple(own), None)] * (is_fit and bool(found))


def features(abstract: Abstract, found: list[Candidate]) -> Floats:
    bags = [Counter(stem for word in each.words for stem in stems_of(word.lower())) for each in found]
    chances = np.array([each.log_chance or -np.inf for each in found])
    shares = np.exp((chances - chances.max()) / 2) / np.exp((chances - chances.max()) / 2).sum()
    named, rows = bool(abstract.name), []
    for each, bag in zip(found, bags, strict=True):
        size, hits = bag.total() + named, sum(abstract.salience.get(stem, 0.3) for stem in bag) + 0.6 * named
        agreement = sum(
            share * 2 * (bag & other).total() / (bag.total() + other.total())
            for share, other in zip(shares, bags, strict=True)
        )
        doubt = 0 if each.log_chance is None else (each.log_chance - chances.max()) / 5
        rows.append(
            [
                2 * hits / (size + _TITLE_LENGTH),
                agreement,
                doubt,
                size / 10,
                size * size / 100,
                each.log_chance is None,
                *(flaws(each.words, abstract.text) for flaws in _FLAWS),
            ]
        )
    return np.array(rows, dtype=np.float32)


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
