"""Names that the corpus uses as those of datasets and benchmarks."""

from collections import Counter, defaultdict

from paperdigest.analysis.language.phrases import definitions
from paperdigest.analysis.language.text import Text
from paperdigest.analysis.tagging import named
from training.files import Sets, save_table

DATA_WORDS = frozenset("dataset datasets benchmark benchmarks corpus corpora".split())
LIST_WORDS = frozenset(["and", ",", "(", ")", "the", "e.g", ".", "including", "like", "such", "as", ":", "challenging"])


def fit(sets: Sets) -> None:
    uses, as_data, as_term = Counter[str](), Counter[str](), Counter[str]()
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    texts = [text for _, text in sets.papers] + [text for text, _ in sets.summaries]
    ordinary = Counter(word for text in texts for word in set(text.words) if word.islower())
    for text in texts:
        seen: dict[str, bool] = {}
        for index, word in named.pieces(text):
            if word[0].isalnum() and any(map(str.isupper, word)) and len(word) > 1:
                key = named.dataset_key(word)
                seen[key] = seen.get(key, False) or _is_used_as_data(text, index)
                spellings[key][word] += 1
        uses.update(seen.keys())
        as_data.update(key for key, is_data in seen.items() if is_data)
        as_term.update(named.dataset_key(acronym) for acronym, _ in definitions(text))
    names = []
    for key, count in uses.items():
        name = spellings[key].most_common(1)[0][0]
        is_word = ordinary[name.lower()] > count / 4 and not (name.isupper() and len(name) > 3)
        is_word |= name.istitle() and name.isalpha() and name.endswith(("an", "ese", "ish", "ic", "i", "ch"))
        is_compound = "-" in name and name.rpartition("-")[2] in (
            "based",
            "like",
            "style",
            "generated",
            "level",
            "scale",
            "language",
        )
        if (
            count >= 4
            and as_data[key] >= 0.6 * count
            and as_term[key] < 0.4 * count
            and len(key) > 1
            and name.isascii()
        ):
            names += [] if is_word or is_compound or named.is_model(name) else [name]
    save_table("datasets", sorted(names))


def _is_used_as_data(text: Text, index: int) -> bool:
    """In `on X, Y and Z`, `benchmarks such as X` or `the X and Y datasets`."""
    before, after = index - 1, index + 1
    while before > 0 and (text.lower[before] in LIST_WORDS or not text.words[before].islower()) and index - before < 14:
        before -= 1
    while after < len(text.words) and (text.lower[after] in ("and", ",") or not text.words[after].islower()):
        after += 1
        if text.at(after - 1) == ".":
            return text.at(before) in DATA_WORDS or (text.at(before) == "on" and text.at(before - 1) != "based")
    if text.sentence_of[max(before, 0)] != text.sentence_of[index]:
        before = -1
    follows_on = text.at(before) == "on" and not text.at(before - 1).startswith(("base", "buil", "rel", "focus", "run"))
    return text.at(before) in DATA_WORDS or text.at(after) in DATA_WORDS or follows_on
