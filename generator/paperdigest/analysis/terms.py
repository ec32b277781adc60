"""What a paper is about, as weighted terms and as a dense vector."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np

from paperdigest.analysis import shipped
from paperdigest.analysis.shipped import Floats
from paperdigest.analysis.text import FUNCTION_WORDS, Text

KEPT_TERMS, KEPT_WORDS = 80, 24
# Whole numbers this small add up exactly in float32, so a score does not depend on the order of its sums.
SCALE = 1000
UNKNOWN_RARITY = 9.0
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


@cache
def _vocabulary() -> tuple[dict[str, int], list[float], Floats]:
    """Term numbers, their rarities (IDF), and the vectors of the first so many."""
    model = shipped.arrays("vectors")
    numbers = {term: number for number, term in enumerate(shipped.table("terms"))}
    return numbers, model["rarity"].tolist(), model["vectors"] * model["lengths"][:, None]


def occurrences(text: Text) -> list[tuple[str, int]]:
    """Each stem and pair of neighbouring stems, with the index of its word."""
    found, previous = [], ""
    for index, (word, stems) in enumerate(zip(text.lower, text.stems, strict=True)):
        if word in FUNCTION_WORDS or not stems or stems[0].isdigit():
            previous = ""
            continue
        if not word.isascii() and _UNSPACED.search(word):
            found += [(word[start : start + 2], index) for start in range(min(len(word) - 1, 100))]
            continue
        for stem in stems:
            found.append((stem, index))
            if previous:
                found.append((f"{previous} {stem}", index))
            previous = stem
    return found


def rarity(term: str) -> float:
    numbers, rarities, _ = _vocabulary()
    return rarities[numbers[term]] if term in numbers else UNKNOWN_RARITY


def weigh(text: Text, salience: list[float]) -> dict[str, float]:
    """TF-IDF, raised for the words that a title would hold."""
    numbers, rarities, _ = _vocabulary()
    found = occurrences(text)
    counts = Counter(term for term, _ in found)
    best: dict[str, float] = {}
    for term, index in found:
        chance = min(salience[index], salience[index - 1]) if " " in term else salience[index]
        best[term] = max(best.get(term, 0), chance)
    weights = {}
    for term, count in counts.items():
        number = numbers.get(term)
        if number is not None or " " not in term or count > 1:
            idf = min(UNKNOWN_RARITY if number is None else rarities[number], 6.5)
            weights[term] = (1 + math.log(count)) * idf * (0.35 + best[term] ** 0.5) * (0.7 if " " in term else 1)
    return weights


def vector(terms: Iterable[tuple[str, float]]) -> Floats:
    """The unit vector of some (term, weight) pairs, or zeros if no term is known."""
    numbers, _, vectors = _vocabulary()
    known = [(number, weight) for term, weight in terms if (number := numbers.get(term, len(vectors))) < len(vectors)]
    total = np.array([weight for _, weight in known], dtype=np.float32) @ vectors[[number for number, _ in known]]
    unit: Floats = total / max(float(np.linalg.norm(total)), 1e-9)
    return unit


def pack_vector(unit: Floats) -> bytes:
    return bytes(np.round(unit * 127 / max(float(np.abs(unit).max()), 1e-9)).astype(np.int8).tobytes())


def pack_terms(weights: dict[str, float], share: float) -> list[tuple[int, int]]:
    """The heaviest terms as (hash, weight), scaled to contribute `share` of a cosine."""
    kept = sorted(weights.items(), key=lambda item: -item[1])[:KEPT_TERMS]
    scale = SCALE * math.sqrt(share) / max(math.hypot(*(weight for _, weight in kept)), 1e-9)
    return [(zlib.crc32(term.encode()) >> 8, round(weight * scale)) for term, weight in kept]


def telling_words(text: Text, weights: dict[str, float]) -> tuple[str, ...]:
    """The words behind the heaviest stems, as the text spells them."""
    spelled = {}
    for word, stems in zip(text.lower, text.stems, strict=True):
        if len(stems) == 1:
            spelled[stems[0]] = word
        elif stems:
            spelled.update(zip(stems, re.findall(r"[^\W_]+", word), strict=False))
    best = sorted((stem for stem in spelled if stem in weights and len(stem) > 1), key=lambda stem: -weights[stem])
    return tuple(spelled[stem][:30] for stem in best[:KEPT_WORDS])
