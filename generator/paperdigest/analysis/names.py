"""Words that may be the name that the authors give to their work."""

from typing import NamedTuple

from paperdigest.analysis import grammar
from paperdigest.analysis.text import ARTICLES, FORMULA, FUNCTION_WORDS, GAP, LINK, Text

OFFERS = frozenset(
    "propose introduce present develop design build construct release provide describe create devise establish derive "
    "conduct offer contribute give report perform curate define unveil implement suggest obtain".split()
)
CALLED = frozenset("called named termed dubbed coined namely denoted call term name dub".split())


class Name(NamedTuple):
    text: str
    first: int
    end: int
    uses: int
    is_offered: bool  # the object of "we propose", or after "called"
    is_described: bool  # followed by ", a …" or "is a …"
    in_brackets: bool

    def traits(self) -> list[float]:
        flags = (self.is_offered, self.is_described, self.in_brackets, self.uses == 1, self.end - self.first > 1)
        return [*map(float, flags), min(self.uses, 8) / 4, (self.end - self.first) / 3]


def candidates(text: Text, voices: list[tuple[int, int]]) -> list[Name]:
    """Capitalised words that first appear where the authors present something."""
    objects = {verb + 1 for _, verb in voices if grammar.base_form(text.lower[verb]) in OFFERS}
    own_from = {text.sentence_of[subject]: subject for subject, _ in reversed(voices)}
    found: dict[str, Name] = {}
    index = 0
    while index < len(text.words):
        first, index = index, index + 1
        if not _is_capitalised(text, first):
            continue
        while _is_capitalised(text, index) or (text.at(index).replace(".", "").isdigit() and text.at(index + 1) == ","):
            index += 1
        shown = text.between(first, index)
        offered = first in objects or text.at(first - 1) in CALLED or text.at(first - 2) in ("referred", "call")
        offered |= text.at(first - 1) == "the" and first - 1 in objects
        described = description_after(text, index + (text.at(first - 1) == "(")) is not None
        sentence = text.sentence_of[first]
        opens = first == text.sentences[sentence][0]
        is_own = first > own_from.get(sentence, first) or offered or "our" in text.lower[max(first - 5, 0) : first]
        is_own |= opens and (described or sentence > 0) and sum(map(str.isupper, shown)) > 1
        if (
            is_own
            and index - first <= 5
            and len(shown) > 1
            and (shown not in found or offered > found[shown].is_offered)
        ):
            bracketed = text.at(first - 1) == "(" and text.at(index) == ")"
            found[shown] = Name(shown, first, index, text.plain.count(shown), offered, described, bracketed)
    return list(found.values())[:16]


def description_after(text: Text, end: int) -> int | None:
    """Where `a fast solver` starts in `Name (Long Form), a fast solver`."""
    index = text.past_brackets(end)
    if text.at(index) in (",", ":", "—", "–", "-", "is"):
        index += 1
    elif text.at(index - 1) != ")":
        return None
    if text.at(index) == "which" and text.at(index + 1) == "is":
        index += 2
    return index if text.at(index) in ARTICLES else None


def _is_capitalised(text: Text, index: int) -> bool:
    word = text.words[index] if index < len(text.words) else ""
    if word.islower() and FORMULA not in word:
        return False
    if (
        not any(map(str.isupper, word))
        or LINK in word
        or GAP in word
        or (word.istitle() and word.lower() in FUNCTION_WORDS)
    ):
        return False
    opens_sentence = index == text.sentences[text.sentence_of[index]][0]
    return not opens_sentence or any(map(str.isupper, word[1:])) or text.at(index + 1) == "is"
