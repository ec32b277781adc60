"""Where, in an abstract, a statement of the paper's contribution can start."""

from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.analysis.headline.names import CALLED, OFFERS, Name, description_after
from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.text import ARTICLES, FUNCTION_WORDS, Text, where

PHRASES = ("offer", "study", "description", "expansion", "purpose", "passive")
CLAUSES = ("claim", "question", "subject", "we")
KINDS = PHRASES + CLAUSES

NEGATIONS = frozenset("not no never without neither nor cannot unlike rather instead only unless except few".split())
STUDIES = frozenset(
    "study investigate explore examine analyze analyse consider address tackle revisit survey review characterize "
    "characterise focus discuss quantify uncover prove ask discover".split()
)
CLAIMS = frozenset("show find prove demonstrate reveal establish observe discover".split())
# What follows these is how the work was checked or where it is kept, not what it is.
_SIDE_VERBS = frozenset(
    "aim evaluate train release validate verify test hope believe apply confirm conclude illustrate make use".split()
)
_SIDE_OBJECTS = frozenset("experiments experiment experimental ablation ablations code results effectiveness".split())
_SUBJECT_NOUNS = frozenset(
    "problem task study analysis survey review overview investigation evaluation concept".split()
)
_PASSIVES = frozenset("proposed presented introduced developed".split())
_LEADING_SENTENCES = 3  # of those in which the authors speak; later ones give details


class Opening(NamedTuple):
    first: int
    kind: str
    owner: str = ""  # the name that the words describe
    is_further: bool = False  # after "we also"


def find(text: Text, statements: list[tuple[int, int]], name: Name | None) -> list[Opening]:
    found = list(_about(text, name)) if name else []
    leading = sorted({text.sentence_of[verb] for _, verb in statements})[:_LEADING_SENTENCES]
    for subject, verb in statements:
        if text.sentence_of[verb] in leading or (name and text.sentence_of[verb] == text.sentence_of[name.first]):
            is_further = bool({"also", "further", "then", "additionally"} & set(text.lower[subject:verb]))
            found += [
                each._replace(is_further=is_further)
                for each in _after_verb(text, subject, verb, subject == statements[0][0])
            ]
    found = [each for each in (*found, *_passives(text)) if each.first < len(text.words)]
    found += [inner for opening in found if opening.kind in PHRASES for inner in _purposes(text, opening)]
    return sorted({opening.first: opening for opening in reversed(found)}.values())


def _about(text: Text, name: Name) -> Iterator[Opening]:
    end = name.end + 1 if text.at(name.first - 1) == "(" else name.end
    if (description := description_after(text, end)) is not None:
        yield Opening(description, "description", name.text)
    elif name.is_offered and text.at(after := text.past_brackets(end)) in (",", ":"):
        word = text.at(after + 1)
        is_verb = (grammar.base_form(word) and not word.endswith("ed")) or (
            word.endswith(("s", "ing")) and not grammar.is_noun(word)
        )
        if word[:1].isalpha() and word not in FUNCTION_WORDS and not is_verb and not grammar.is_adverb(word):
            is_participle = word.endswith("ed") and text.at(after + 2) in FUNCTION_WORDS
            if not is_participle:
                yield Opening(after + 1, "description", name.text)
    after = text.past_brackets(end)
    if name.is_offered and text.at(after) == "as" and text.at(after + 1) in ARTICLES:
        yield Opening(after + 1, "description", name.text)
    if name.is_offered and verb_after_which(text, after):
        yield Opening(name.first, "subject", name.text)
    if name.long_form is not None:
        yield Opening(name.long_form, "expansion", name.text)
    elif end in text.brackets and text.brackets[end] - end > 3 and not text.words[end + 1].islower():
        yield Opening(end + 1, "expansion", name.text)
    length = name.end - name.first
    for first, _ in text.sentences:
        if text.words[first : first + length] == text.words[name.first : name.end]:
            verb = text.at(first + length)
            if (description := description_after(text, first + length)) is not None:
                yield Opening(description, "description", name.text)
            elif (
                grammar.is_third_person(verb)
                and verb != "is"
                and text.sentence_of[first] <= text.sentence_of[name.first] + 2
            ):
                yield Opening(first, "subject", name.text)
                return  # later sentences about it give details


def verb_after_which(text: Text, index: int) -> int:
    """Where `mixes` is in `Name, which mixes labels`, or 0."""
    index = text.past(index, ",")
    return index + 1 if text.at(index) in ("which", "that") and text.at(index + 1) not in FUNCTION_WORDS else 0


def _after_verb(text: Text, subject: int, verb: int, is_first: bool) -> Iterator[Opening]:
    if text.at(verb + 1) == "and" and grammar.base_form(text.at(verb + 2)):
        verb += 2
    base, after = grammar.base_form(text.lower[verb]), verb + 1
    if (base == "focus" and text.at(after) == "on") or text.at(after) == "here":
        after += 1
    name_is_missing = base in OFFERS and text.at(after) == "," and text.at(after + 1) in ("a", "an")
    if name_is_missing:  # as in `we propose , a method`, where a TeX macro was lost
        after += 1
    word = text.at(after)
    is_trial = base == "demonstrate" and word != "that"
    if (
        base in CALLED
        or ((base in _SIDE_VERBS or is_trial) and not is_first)
        or _SIDE_OBJECTS & set(text.lower[after : after + 3])
    ):
        return
    if word == "that" and base in CLAIMS:
        if text.at(after + 1) not in FUNCTION_WORDS - ARTICLES and text.at(after + 1) != ",":
            yield Opening(after + 1, "claim")
    elif word == "that":
        if text.lower[subject] == "we":
            yield Opening(subject, "claim")
    elif word in ("how", "whether", "why", "when") and base in STUDIES | CLAIMS:
        yield Opening(after, "question")
    elif text.at(text.past_brackets(after + 1)) == "to" and text.words[after] != word:  # "Name to solve …" is no phrase
        if text.lower[subject] == "we":
            yield Opening(subject, "we")
    elif (
        base in OFFERS | STUDIES
        and word[:1].isalnum()
        and not word.isdigit()
        and word not in FUNCTION_WORDS - ARTICLES - {"two", "three"}
    ):
        yield Opening(after, "offer" if base in OFFERS else "study")
        # "state sinks, a failure of …" and "a third primitive: a memory …"
        mark = next(
            (index for index in range(after + 1, after + 8) if text.at(index) in (",", ":", ".", "that", "which")),
            after,
        )
        is_mark = text.at(mark) == ":" or (text.at(mark) == "," and word not in ("a", "an"))
        if is_mark and text.at(mark + 1) in ("a", "an"):
            yield Opening(mark + 1, "offer")
    else:
        yield Opening(subject, "we")


def _passives(text: Text) -> Iterator[Opening]:
    for index in where(text.lower, _PASSIVES):
        if text.at(index - 1) in ("is", "was"):
            first = text.sentences[text.sentence_of[index]][0]
            starts = [i for i in range(first, index) if text.lower[i] in ("a", "an")]
            yield from [Opening(i, "passive") for i in starts if i == first or text.at(i - 1) == ","][:1]


def _purposes(text: Text, opening: Opening) -> Iterator[Opening]:
    """`few-shot segmentation` in `a framework for few-shot segmentation`."""
    for index in range(opening.first + 1, text.sentences[text.sentence_of[opening.first]][1] - 3):
        word = text.lower[index]
        if (
            word in NEGATIONS
            or word in ("that", "which", "where", ";", ":", "(", ")", "by", "to", "with")
            or (word.endswith("ing") and text.at(index + 1) in ARTICLES)
        ):
            return
        if word == "for" or (word in ("of", "on") and text.lower[index - 1] in _SUBJECT_NOUNS):
            if text.lower[index + 1] not in FUNCTION_WORDS - ARTICLES:
                yield opening._replace(first=index + 1, kind="purpose")
            return
