"""How clearly papers are about an interest that is given as a phrase, with no example."""

import re
from collections.abc import Iterable

import numpy as np

from paperdigest.analysis import doubt
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import FUNCTION_WORDS
from paperdigest.analysis.models import Floats
from paperdigest.analysis.similarity import related, stories, terms
from paperdigest.analysis.similarity.interests import MIN_SCORE
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.tagging.topics import Topics

_FULL_WEIGHT = 120  # of a term that a paper dwells on
_COST_OF_REWORDING = 1.0  # in the log of the odds
_IN_SETTING = 0.6  # in likeness to what follows `for` or `in`
_SYNONYMS = 0.45  # in likeness
# The log of the odds from which a paper is on the subject, and how that is put on the scale of other interests.
_CLEAR, _SLOPE = 1.4, 0.3


def of_phrase(phrase: str, topics: Topics) -> list[str]:
    """The phrase, each side of an `and` in it, and what topics.yml says of a topic that it names in other words."""
    subject, rest = _split(phrase)
    found = [phrase]
    if (spaced := re.sub(r"-(of|in|on|to)-", r" \1 ", phrase)) != phrase:  # since papers write it both ways
        found.append(spaced)
    if sides := re.fullmatch(r"(.+) (?:and|or) (\S+)(.*)", subject):
        found += [f"{sides[1]}{sides[3]}{rest}", f"{sides[2]}{sides[3]}{rest}"]
    for name, pointers in topics.phrases.items():
        if _is_same_subject(subject.lower().split(), name.lower().split()):
            found += [pointer + rest for pointer in pointers if " " in pointer]
    return found


def closeness(papers: Chunk, wordings: list[str]) -> list[float]:
    """By the wording that fits best. The first is the one that was typed."""
    weights, best = doubt.weights("interest"), np.full(len(papers.terms), -np.inf)
    for wording in wordings:
        if found := signs(papers, wording, wordings[0]):
            log_odds = weights[""] + sum(weights[name] * values for name, values in found.items())
            best = np.maximum(best, log_odds - (0 if wording == wordings[0] else _COST_OF_REWORDING))
    above = _SLOPE * (best - _CLEAR)
    return [round(score, 4) for score in (MIN_SCORE * np.where(above < 0, np.exp(above), 1 + above)).tolist()]


def signs(papers: Chunk, wording: str, typed: str) -> dict[str, Floats]:
    """For each paper: how much of the wording it has, the rare words most, and how alike they mean."""
    subject, setting = _split(wording)
    if not (rarities := _rarities(wording)):
        return {}
    held, meaning = _held(papers, rarities), rarities | _rarities(typed)  # the typed phrase says which `bias` is meant
    as_keyword = related.term_products(papers.keywords, [terms.pack_alone(f"#{key_of(subject)}")])
    return {
        "held": held @ _shares(rarities),
        "least held": held[:, [" " not in term for term in rarities]].min(axis=1),
        "as keyword": np.sqrt(as_keyword[:, 0] / terms.SCALE),
        "lacks setting": _lacks(papers, _rarities(setting)),
        "likeness": related.unit_vectors(papers.vectors) @ terms.vector(meaning) / terms.SCALE,
        "general likeness": related.unit_vectors(papers.general) @ terms.general_vector(meaning) / terms.SCALE,
    }


def _lacks(papers: Chunk, setting: dict[str, float]) -> Floats:
    """From 0 to 1. Its words may be too common to be among a paper's terms, so a like meaning serves too."""
    if not setting:
        return np.zeros(len(papers.terms), dtype=np.float32)
    likeness = related.unit_vectors(papers.vectors) @ terms.vector(setting) / terms.SCALE
    lacking: Floats = 1 - np.maximum(_held(papers, setting) @ _shares(setting), (likeness / _IN_SETTING).clip(0, 1))
    return lacking


def _held(papers: Chunk, wanted: Iterable[str]) -> Floats:
    """From 0 to 1, for each paper and term."""
    found = related.term_products(papers.terms, list(map(terms.pack_alone, wanted)))
    held: Floats = np.sqrt(np.minimum(found / _FULL_WEIGHT, 1))
    return held


def _shares(rarities: dict[str, float]) -> Floats:
    shares = np.array([rarity**2 / len(term.split()) ** 2 for term, rarity in rarities.items()], dtype=np.float32)
    normalised: Floats = shares / shares.sum()
    return normalised


def _split(phrase: str) -> tuple[str, str]:
    """Its subject, and the setting that follows. A usual keyword, such as `mixture of experts`, stays whole."""
    cuts = [cut.start() for cut in re.finditer(r" (?:for|of|in|on|with) |$", phrase)]
    end = next((cut for cut in reversed(cuts) if stories.is_usual_keyword(key_of(phrase[:cut]))), cuts[0])
    return phrase[:end], phrase[end:]


def _rarities(wording: str) -> dict[str, float]:
    return {term: terms.rarity(term) for term in terms.of_phrase(wording) if terms.may_be_kept(term)}


def _is_same_subject(ours: list[str], theirs: list[str]) -> bool:
    """As `fast inference` is `efficient inference`, and `causal inference` is not."""
    if len(ours) != len(theirs) or terms.of_phrase(ours[-1]) != terms.of_phrase(theirs[-1]):
        return False
    pairs = [(a, b) for a, b in zip(ours[:-1], theirs[:-1], strict=True) if a != b and a not in FUNCTION_WORDS]
    return all(float(_meaning(a) @ _meaning(b)) >= _SYNONYMS for a, b in pairs)


def _meaning(word: str) -> Floats:
    return terms.general_vector(dict.fromkeys(terms.of_phrase(word), 1.0))
