"""Tell nouns and verbs by the company that they keep."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from paperdigest.analysis.language.text import FUNCTION_WORDS, Text, parts_of
from training.files import Sets, save_table

VOCABULARY_SIZE = 12_000


def proper_words(texts: Iterable[Text]) -> list[str]:
    """Those that have a capital inside a sentence more often than not, as `Gaussian` has."""
    uses, capitals = Counter[str](), Counter[str]()
    for text in texts:
        for before, word in pairwise(text.words):
            if before not in ".?!:":
                part = word.partition("-")[0]
                uses[part.lower()] += 1
                capitals[part.lower()] += not part.islower()
    return sorted(
        word for word, count in uses.items() if count >= 3 and word.isalpha() and capitals[word] > 0.75 * count
    )


def fit(sets: Sets) -> None:
    uses, closes, acts, in_titles, closes_title, parts = (Counter[str]() for _ in range(6))
    for title, abstract in sets.papers:
        words = abstract.lower
        uses.update(words)
        parts.update({part for word in words for part in parts_of(word) or (word[0],)})
        for before, word, after in zip(["", *words], words, words[1:], strict=False):
            closes[word] += after in (".", "of", "(")
            acts[word] += before in ("we", "can") or (before == "to" and after in ("the", "a", "an", "their"))
        in_titles.update(title.lower)
        closes_title.update(
            word
            for word, after in zip(title.lower, [*title.lower[1:], ":"], strict=True)
            if after in (":", "for", "via")
        )

    def is_noun(word: str) -> bool:
        if word.endswith("ed") and not word.endswith(("eed", "bed")):
            return False
        if word.endswith("ly") and word not in ("anomaly", "family", "assembly", "supply"):
            return False
        if in_titles[word] >= 25:
            return closes_title[word] / in_titles[word] >= 0.04 and closes[word] / uses[word] >= 0.02
        return closes[word] / uses[word] >= 0.1

    known = sorted(word for word, n in uses.items() if n >= 15 and word[0].isalpha() and word not in FUNCTION_WORDS)
    save_table("proper", sorted(set(proper_words(text for _, text in sets.papers)).intersection(known)))
    verbs = [word for word in known if acts[word] >= 4 and acts[word] / uses[word] >= 0.004]
    not_base_forms = ("ly", "ed", "ing")
    save_table(
        "grammar",
        {
            "nouns": [word for word in known if is_noun(word)],
            "others": [word for word in known if not is_noun(word)],
            "verbs": [
                word
                for word in verbs
                if word in ("apply", "rely", "embed", "bring") or not (word.endswith(not_base_forms) or word == "first")
            ],
            "vocabulary": sorted(parts, key=lambda part: (-parts[part], part))[:VOCABULARY_SIZE],
        },
    )
