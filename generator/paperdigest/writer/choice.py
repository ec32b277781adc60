"""Choose among the model's drafts and the rules' headline, and refuse what the abstract does not bear out."""

from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from paperdigest.analysis import models, summary
from paperdigest.analysis.headline import rules
from paperdigest.analysis.language import encoder, grammar
from paperdigest.analysis.language.text import FUNCTION_WORDS, PREPOSITIONS, Text, singular, stems_of
from paperdigest.analysis.models import Floats
from paperdigest.writer import casing, source
from paperdigest.writer.beams import Draft

_NEGATIONS = frozenset("not no never without neither nor cannot unlike rather instead beyond".split())
_NEGATION_REACH, _NEAR = 4, 4
_POINTS_AWAY = frozenset("we our this these those such both them it they".split())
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
    by_rules, name = rules.derive(text, encoding, statements, summary.ranked(text, encoding, statements)[0])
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
    found = [Candidate(*draft) for draft in mended.items() if _is_faithful(draft[0], abstract.text)]
    own = abstract.by_rules.removeprefix(f"{abstract.name}: ").split()
    is_fit = 5 <= len(own) <= 16 and _POINTS_AWAY.isdisjoint(word.lower().strip(",") for word in own)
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
                _new_pairs(each.words, abstract.text),
                _loose_ends(each.words, abstract.text),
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


def _is_faithful(words: tuple[str, ...], text: Text) -> bool:
    lower = [word.lower() for word in words]
    if _new_pairs(words, text) > 1 or any(
        a in source.JOINING_WORDS[3:] and b in source.JOINING_WORDS[3:] for a, b in pairwise(lower)
    ):
        return False
    for number, word in enumerate(lower):
        uses = [index for index, stems in enumerate(text.stems) if stems == stems_of(word)]
        is_verb_made_up = word.endswith(("ing", "ed")) and word not in text.lower
        if is_verb_made_up and (word.endswith("ed") or (number and lower[number - 1] not in FUNCTION_WORDS)):
            return False
        if word in _NEGATIONS or (
            word[0].isdigit() and not any(map(str.isalpha, word))
        ):  # only with what it denies or counts
            following = {stems_of(each) for each in lower[number + 1 : number + 2]}
            if not any(following & set(text.stems[index + 1 : index + 4]) for index in uses):
                return False
        elif (
            word not in FUNCTION_WORDS
            and uses
            and all(_is_denied(text, index) for index in uses)
            and _NEGATIONS.isdisjoint(lower[:number])
        ):
            return False
    return True


def _is_denied(text: Text, index: int) -> bool:
    for before in range(index - 1, max(index - 1 - _NEGATION_REACH, -1), -1):
        if not text.stems[before] or text.lower[before] in ("only", "but", "just"):
            return False
        if text.lower[before] in _NEGATIONS:
            return True
    return False


def _loose_ends(words: tuple[str, ...], text: Text) -> float:
    """Phrases hung on by a preposition that the abstract does not put before them. One of a single word is worst."""
    lower, count = [word.lower() for word in words], 0.0
    for number, word in enumerate(lower):
        if word in PREPOSITIONS:
            phrase = list(takewhile(lambda other: other not in PREPOSITIONS, lower[number + 1 :]))
            stems = {stems_of(other) for other in phrase if other not in FUNCTION_WORDS}
            is_own = any(other == word and stems & set(text.stems[i + 1 : i + 5]) for i, other in enumerate(text.lower))
            count += 0 if is_own else 1 if sum(map(len, stems)) < 2 else 0.3
    return count


def _new_pairs(words: tuple[str, ...], text: Text) -> int:
    """Neighbours that are nowhere near each other in the abstract, and so may name something that it does not."""
    places: dict[str, list[int]] = {}
    for index, stems in enumerate(text.stems):
        for stem in stems:
            places.setdefault(stem, []).append(index)
    pairs = [
        (stems_of(a), stems_of(b)) for a, b in pairwise(map(str.lower, words)) if FUNCTION_WORDS.isdisjoint((a, b))
    ]
    return sum(
        not any(abs(one - other) <= _NEAR for one in places.get(a[-1], ()) for other in places.get(b[0], ()))
        for a, b in pairs
        if a and b
    )
