"""Where, in an abstract, a statement of the paper's contribution can start."""

from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.analysis import grammar
from paperdigest.analysis.names import CALLED, OFFERS, Name, description_after
from paperdigest.analysis.text import ARTICLES, FUNCTION_WORDS, Text

PHRASES = ("offer", "study", "description", "expansion", "purpose", "passive")
CLAUSES = ("claim", "question", "subject", "we")
KINDS = PHRASES + CLAUSES

NEGATIONS = frozenset("not no never without neither nor cannot unlike rather instead only unless except few".split())
_STUDIES = frozenset(
    "study investigate explore examine analyze analyse consider address tackle revisit evaluate survey review "
    "characterize characterise assess focus discuss quantify benchmark identify uncover formalize prove ask "
    "demonstrate reveal discover".split()
)
_CLAIMS = frozenset("show find prove demonstrate reveal establish observe discover".split())
_SUBJECT_NOUNS = frozenset(
    "problem task study analysis survey review overview investigation evaluation concept".split()
)
_PASSIVES = frozenset("proposed presented introduced developed".split())


class Opening(NamedTuple):
    first: int
    kind: str
    owner: str = ""  # the name that the words describe


def find(text: Text, voices: list[tuple[int, int]], names: list[Name]) -> list[Opening]:
    found = [opening for name in names for opening in _about(text, name)]
    found += [opening for subject, verb in voices for opening in _after_verb(text, subject, verb)]
    found += _passives(text)
    found += [inner for opening in found if opening.kind in PHRASES for inner in _purposes(text, opening)]
    unique = {opening.first: opening for opening in reversed(found) if opening.first < len(text.words)}
    return sorted(unique.values())


def _about(text: Text, name: Name) -> Iterator[Opening]:
    end = name.end + name.in_brackets
    if (description := description_after(text, end)) is not None:
        yield Opening(description, "description", name.text)
    elif name.is_offered and text.at(after := text.past_brackets(end)) in (",", ":"):
        word = text.at(after + 1)
        if word[:1].isalpha() and word not in FUNCTION_WORDS and not grammar.base_form(word) and word[-2:] != "ly":
            yield Opening(after + 1, "description", name.text)
    if end in text.brackets and text.brackets[end] - end > 3 and not text.words[end + 1].islower():
        yield Opening(end + 1, "expansion", name.text)
    for first, _ in text.sentences:
        length = name.end - name.first
        if text.words[first : first + length] == text.words[name.first : name.end]:
            if (description := description_after(text, first + length)) is not None:
                yield Opening(description, "description", name.text)
            elif grammar.is_third_person(text.at(first + length)):
                yield Opening(first, "subject", name.text)


def _after_verb(text: Text, subject: int, verb: int) -> Iterator[Opening]:
    if text.at(verb + 1) == "and" and grammar.base_form(text.at(verb + 2)):
        verb += 2
    base, after = grammar.base_form(text.lower[verb]), verb + 1
    after += base == "focus" and text.at(after) == "on"
    word = text.at(after)
    if word == "that" and base in _CLAIMS:
        if text.at(after + 1) not in FUNCTION_WORDS - ARTICLES and text.at(after + 1) != ",":
            yield Opening(after + 1, "claim")
        return
    if word in ("how", "whether", "why", "when") and base in _STUDIES | _CLAIMS:
        yield Opening(after, "question")
    elif word[:1].isalnum() and (word not in FUNCTION_WORDS or word in ("a", "an", "the", "two", "three", "using")):
        if base in OFFERS or base in _STUDIES:
            yield Opening(after, "offer" if base in OFFERS else "study")
            yield from _second_description(text, after)
            return
    if text.lower[subject] == "we":
        yield Opening(subject, "we")


def _second_description(text: Text, first: int) -> Iterator[Opening]:
    """`state sinks, a failure of …` and `a new loss, called Symmetric Loss`."""
    for index in range(first + 1, min(first + 9, len(text.words) - 2)):
        if text.lower[index] in CALLED and text.words[index + 1][0].isupper():
            yield Opening(index + 1, "offer")
        elif text.lower[index] == "," and text.at(index + 1) in ("a", "an") and text.lower[first] not in ("a", "an"):
            yield Opening(index + 1, "offer")
        elif text.lower[index] in (".", "that", "which"):
            return


def _passives(text: Text) -> Iterator[Opening]:
    for index, word in enumerate(text.lower):
        if word in _PASSIVES and text.at(index - 1) in ("is", "was"):
            first = text.sentences[text.sentence_of[index]][0]
            starts = [i for i in range(first, index) if text.lower[i] in ("a", "an")]
            yield from [Opening(i, "passive") for i in starts if i == first or text.at(i - 1) == ","][:1]


def _purposes(text: Text, opening: Opening) -> Iterator[Opening]:
    """`few-shot segmentation` in `a framework for few-shot segmentation`."""
    if opening.first >= len(text.words):
        return
    for index in range(opening.first + 1, text.sentences[text.sentence_of[opening.first]][1] - 3):
        word = text.lower[index]
        if word in NEGATIONS or word in ("that", "which", "where", ";", ":", "(", "by", "to"):
            return
        if word == "for" or (word in ("of", "on") and text.lower[index - 1] in _SUBJECT_NOUNS):
            if text.lower[index + 1] not in FUNCTION_WORDS - ARTICLES:
                yield Opening(index + 1, "purpose", opening.owner)
            return
