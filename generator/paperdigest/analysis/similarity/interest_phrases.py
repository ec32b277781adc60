"""How clearly papers are about an interest that is given as a phrase, with no example."""

import re

import numpy as np

from paperdigest.analysis.language.text import FUNCTION_WORDS
from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import related, terms
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.tagging.topics import Topics

_FULL_WEIGHT = 120  # of a term that a paper dwells on
_WEIGHT_OF_WORDS, _SYNONYMS, _COST_OF_OTHER_SETTING = 1.3, 0.45, 0.9
_IN_SETTING, _OUTSIDE_SETTING = 0.55, 0.25  # in likeness to what follows `for` or `in`
# Where a paper is on the subject, and how that is put on the scale of interests that have examples.
_CLEAR, _SCORE_THERE, _SLOPE = 1.55, 0.1, 0.2


def of_phrase(phrase: str, topics: Topics) -> list[str]:
    """The phrase, each side of an `and` in it, and what topics.yml says of a topic that it names in other words."""
    subject, rest = _split(phrase)
    found = [phrase]
    if sides := re.fullmatch(r"(.+) (?:and|or) (\S+)(.*)", subject):
        found += [f"{sides[1]}{sides[3]}{rest}", f"{sides[2]}{sides[3]}{rest}"]
    for name, pointers in topics.phrases.items():
        if _is_same_subject(subject.lower().split(), name.lower().split()):
            found += [pointer + rest for pointer in pointers if " " in pointer]
    return found


def closeness(papers: Chunk, wordings: list[str]) -> list[float]:
    """By the wording that fits best: how much of it a paper has, the rare words most, and how alike they mean."""
    fitted, general = related.unit_vectors(papers.vectors), related.unit_vectors(papers.general)

    def likeness(rarities: dict[str, float]) -> Floats:
        both = fitted @ terms.vector(rarities.items()) + general @ terms.general_vector(rarities.items())
        return np.asarray(both / terms.SCALE, dtype=np.float32)

    best = np.zeros(len(fitted))
    for wording in wordings:
        if rarities := _rarities(wording):
            found = related.term_products(papers.terms, [terms.pack_alone(term) for term in rarities])
            shares = np.array([rarity**2 / len(term.split()) ** 2 for term, rarity in rarities.items()])
            covered = np.sqrt(np.minimum(found / _FULL_WEIGHT, 1)) @ (shares / shares.sum())
            meaning = likeness(rarities | _rarities(wordings[0]))  # the whole phrase says which `bias` is meant
            best = np.maximum(best, _WEIGHT_OF_WORDS * covered + meaning)
    if setting := _rarities(_split(wordings[0])[1]):
        best -= _COST_OF_OTHER_SETTING * _lacks_setting(papers, likeness(setting), list(setting))
    scores = np.where(best < _CLEAR, _SCORE_THERE * (best / _CLEAR) ** 2, _SCORE_THERE + _SLOPE * (best - _CLEAR))
    return [round(score, 4) for score in scores.tolist()]


def _lacks_setting(papers: Chunk, meaning: Floats, words: list[str]) -> Floats:
    """From 0 to 1. Its words may be too common to be among a paper's terms, so a like meaning serves too."""
    absent = (related.term_products(papers.terms, list(map(terms.pack_alone, words))) == 0).mean(axis=1)
    lacking: Floats = absent * np.clip((_IN_SETTING - meaning) / (_IN_SETTING - _OUTSIDE_SETTING), 0, 1)
    return lacking


def _split(phrase: str) -> list[str]:
    """Its subject, and the setting that follows."""
    return re.split(r"(?= (?:for|of|in|on|with) )|$", phrase, maxsplit=1)


def _rarities(wording: str) -> dict[str, float]:
    return {term: terms.rarity(term) for term in terms.of_phrase(wording) if terms.may_be_kept(term)}


def _is_same_subject(ours: list[str], theirs: list[str]) -> bool:
    """As `fast inference` is `efficient inference`, and `causal inference` is not."""
    if len(ours) != len(theirs) or terms.of_phrase(ours[-1]) != terms.of_phrase(theirs[-1]):
        return False
    pairs = [(a, b) for a, b in zip(ours[:-1], theirs[:-1], strict=True) if a != b and a not in FUNCTION_WORDS]
    return all(float(_meaning(a) @ _meaning(b)) >= _SYNONYMS for a, b in pairs)


def _meaning(word: str) -> Floats:
    return terms.general_vector((term, 1.0) for term in terms.of_phrase(word))
