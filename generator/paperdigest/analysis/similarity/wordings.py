"""How clearly papers are about an interest that is given as a phrase, with no example."""

import re

import numpy as np

from paperdigest.analysis.language.text import FUNCTION_WORDS
from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import related, terms
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.tagging.topics import Topics

_FULL_WEIGHT = 120  # of a term that a paper dwells on
_WEIGHT_OF_WORDS, _SYNONYMS = 1.3, 0.45
# Where a paper is on the subject, and how that is put on the scale of interests that have examples.
_CLEAR, _SCORE_THERE, _SLOPE = 1.55, 0.1, 0.2


def of_phrase(phrase: str, topics: Topics) -> list[str]:
    """The phrase, each side of an `and` in it, and what topics.yml says of a topic that it names in other words."""
    subject, rest = re.split(r"(?= (?:for|of|in|on|with) )|$", phrase, maxsplit=1)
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
    best = np.zeros(len(fitted))
    for wording in wordings:
        if rarities := {term: terms.rarity(term) for term in terms.of_phrase(wording) if terms.may_be_kept(term)}:
            found = related.term_products(papers.terms, [terms.pack_alone(term) for term in rarities])
            shares = np.array([rarity**2 / len(term.split()) ** 2 for term, rarity in rarities.items()])
            covered = np.sqrt(np.minimum(found / _FULL_WEIGHT, 1)) @ (shares / shares.sum())
            meaning = fitted @ terms.vector(rarities.items()) + general @ terms.general_vector(rarities.items())
            best = np.maximum(best, _WEIGHT_OF_WORDS * covered + meaning / terms.SCALE)
    scores = np.where(best < _CLEAR, _SCORE_THERE * (best / _CLEAR) ** 2, _SCORE_THERE + _SLOPE * (best - _CLEAR))
    return [round(score, 4) for score in scores.tolist()]


def _is_same_subject(ours: list[str], theirs: list[str]) -> bool:
    """As `fast inference` is `efficient inference`, and `causal inference` is not."""
    if len(ours) != len(theirs) or terms.of_phrase(ours[-1]) != terms.of_phrase(theirs[-1]):
        return False
    pairs = [(a, b) for a, b in zip(ours[:-1], theirs[:-1], strict=True) if a != b and a not in FUNCTION_WORDS]
    return all(float(_meaning(a) @ _meaning(b)) >= _SYNONYMS for a, b in pairs)


def _meaning(word: str) -> Floats:
    return terms.general_vector((term, 1.0) for term in terms.of_phrase(word))
