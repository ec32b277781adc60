"""A headline in the abstract's own words: `Name: what it is`."""

import re
from collections.abc import Sequence

import numpy as np

from paperdigest.analysis import encoder, grammar, names, openings, shipped, spans
from paperdigest.analysis.names import Name
from paperdigest.analysis.shipped import Floats
from paperdigest.analysis.spans import Candidate
from paperdigest.analysis.text import Text
from paperdigest.model import Span

MAX_CHARACTERS = 180

# Authors often leave a method's name out of the title, so one that they present outright needs less belief.
_NAME_THRESHOLD, _OFFERED_NAME_THRESHOLD = 0.4, 0.1
_CLAUSE_STARTS = frozenset("which where while whereas including such with".split())


def derive(text: Text, states: Floats, salience: Floats, summary: Span) -> tuple[str, str]:
    """The headline and the method's name. `summary`, in word indices, is the source of last resort."""
    voices = grammar.authors_verbs(text)
    possible_names = names.candidates(text, voices)
    name = _choose_name(possible_names, states)
    found = spans.candidates(text, openings.find(text, voices, possible_names))
    found = usable(text, found, name)
    if not found:
        return _fallback(text, summary), name.text if name else ""
    chances = salience.tolist()
    traits = np.array([candidate.traits(text, chances) for candidate in found], dtype=np.float32)
    edges = np.array([(candidate.kept[0], candidate.kept[-1]) for candidate in found])
    best = found[int(encoder.span_scores(shipped.arrays("encoder"), "span", states, edges, traits).argmax())]
    return compose(text, best, name), name.text if name else ""


def usable(text: Text, found: list[Candidate], name: Name | None) -> list[Candidate]:
    """With a name, the candidates that speak of it, if there are any."""
    about_name = [c for c in found if name and (_takes_prefix(text, c, name) or _holds(text, c, name))]
    return about_name or found


def compose(text: Text, candidate: Candidate, name: Name | None) -> str:
    phrase = _capitalised(_joined(text, candidate.kept))
    has_prefix = name and _takes_prefix(text, candidate, name)
    return _shortened(f"{name.text}: {phrase}" if name and has_prefix else phrase)


def _choose_name(found: list[Name], states: Floats) -> Name | None:
    if not found:
        return None
    edges = np.array([(name.first, name.end - 1) for name in found])
    traits = np.array([name.traits() for name in found], dtype=np.float32)
    chances = encoder.sigmoid(encoder.span_scores(shipped.arrays("encoder"), "name", states, edges, traits))
    best = found[int(chances.argmax())]
    is_presented = best.is_offered or best.is_described
    return best if chances.max() >= (_OFFERED_NAME_THRESHOLD if is_presented else _NAME_THRESHOLD) else None


def _holds(text: Text, candidate: Candidate, name: Name) -> bool:
    return any(text.words[index] == text.words[name.first] for index in candidate.kept) and (
        name.text in _joined(text, candidate.kept)
    )


def _takes_prefix(text: Text, candidate: Candidate, name: Name) -> bool:
    opening = candidate.opening
    if opening.kind in openings.CLAUSES or _holds(text, candidate, name):
        return False
    distance = text.sentence_of[name.first] - text.sentence_of[opening.first]
    is_its_long_form = distance == 0 and name.in_brackets
    return opening.owner == name.text or is_its_long_form or (not opening.owner and distance in (0, 1))


def _joined(text: Text, kept: Sequence[int]) -> str:
    pieces = []
    for index in kept:
        start, end = text.places[index]
        spaced = start > 0 and text.plain[start - 1].isspace() and text.words[index] not in ",."
        pieces.append(" " * spaced + text.plain[start:end])
    phrase = "".join(pieces).strip()
    if len(kept) > 1 and kept[1] != kept[0] + 1 and text.lower[kept[0]] in ("a", "an"):  # "a novel approach"
        rest = phrase.partition(" ")[2]
        return ("an " if re.match(r"(?!uni|us[ae]|one|eu)[aeiou]|[AEIO]|[FHLMNRSX][A-Z\d]", rest) else "a ") + rest
    return phrase


def _capitalised(phrase: str) -> str:
    first = re.split(r"[ -]", phrase, maxsplit=1)[0]
    is_ordinary = first.islower() and first.isalpha() and (len(first) > 1 or phrase.startswith("a "))
    return phrase[0].upper() + phrase[1:] if is_ordinary else phrase


def _fallback(text: Text, summary: Span) -> str:
    """The summary up to the end of its first full clause, or all of it."""
    first, end = summary
    inside = {index for opened, closed in text.brackets.items() for index in range(opened, closed)}
    for index in range(first + 7, end):
        word = text.lower[index]
        is_break = word in ";:—" or (word == "," and text.at(index + 1) in _CLAUSE_STARTS)
        if is_break and index not in inside and not openings.NEGATIONS & set(text.lower[index:end]):
            end = index
            break
    while end - first > 1 and text.lower[end - 1] in ".。":
        end -= 1
    return _shortened(_capitalised(text.between(first, end)))


def _shortened(headline: str) -> str:
    if len(headline) <= MAX_CHARACTERS:
        return headline
    return headline[:MAX_CHARACTERS].rsplit(" ", 1)[0].rstrip(",;:") + "…"
