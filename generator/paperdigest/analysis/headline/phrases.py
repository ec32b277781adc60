"""Headlines in the abstract's own words: `Name: what it is`, and where that is bare, `for` what."""

import re
from collections.abc import Iterator, Sequence

from paperdigest.analysis.abstract import Abstract
from paperdigest.analysis.headline import openings, spans, tasks
from paperdigest.analysis.headline.names import Name, Naming
from paperdigest.analysis.headline.openings import Opening
from paperdigest.analysis.headline.signs import Candidate, HeadlineSigns
from paperdigest.analysis.headline.spans import Phrase
from paperdigest.analysis.language.text import FUNCTION_WORDS, PREPOSITIONS, Text
from paperdigest.model import Span

_MIN_CONTENT_STEMS = 3
_TEX = re.compile(r"[{}\\]|\S[_^=]\S")  # which plain text shows badly


def candidates(abstract: Abstract, naming: Naming, signs: HeadlineSigns) -> Iterator[Candidate]:
    text, name, task = abstract.text, naming.name, tasks.choose(abstract)
    for opening in openings.find(text, abstract.statements, name):
        for phrase in spans.run_from(text, opening):
            words = capitalised(_joined(text, phrase.kept))
            if _TEX.search(words):
                continue
            own = signs.of_cut(phrase.kept[-1]) | {
                f"opens as {opening.kind}": 1,
                f"ends at {phrase.ending}": 1,
                "describes the name": bool(opening.owner),
                "has a verb": phrase.has_verb,
            }
            if name and name.text not in words and _describes(text, opening, name):
                words = f"{name.text}: {words}"
            else:
                words = re.sub(r"^(\S*[A-Z]\S*), a(?=n? )", r"\1: A", words)
            content = sum(len(text.stems[index]) for index in phrase.kept if text.lower[index] not in FUNCTION_WORDS)
            if content >= _MIN_CONTENT_STEMS:
                is_only_name = opening.kind == "expansion" and PREPOSITIONS.isdisjoint(words.split())
                yield Candidate(words, "phrase", own | signs.of_words(words) | {"only its name": is_only_name})
            if task and _takes_task(text, phrase, task.span):
                words += f" for {_task_words(text, task.span)}"
                yield Candidate(words, "phrase", own | signs.of_words(words) | {"task": 1, "task chance": task.chance})


def capitalised(phrase: str) -> str:
    first = phrase.partition(" ")[0].partition("-")[0].removesuffix(",")
    is_ordinary = first.islower() and first.isalpha() and (len(first) > 1 or phrase.startswith("a "))
    return phrase[0].upper() + phrase[1:] if is_ordinary else phrase


def _task_words(text: Text, task: Span) -> str:
    words = text.between(*task)
    is_sentence_case = not task[0] and words[1:].islower() and words not in text.plain[1:]
    return words.lower() if is_sentence_case else words


def _describes(text: Text, opening: Opening, name: Name) -> bool:
    """Whether it is about the name, or leads up to it."""
    distance = text.sentence_of[name.first] - text.sentence_of[opening.first]
    return opening.kind not in openings.CLAUSES and (bool(opening.owner) or distance in (0, 1))


def _takes_task(text: Text, phrase: Phrase, task: Span) -> bool:
    """Only a bare noun phrase for a piece of work, and not one that names the task already."""
    if phrase.has_verb or phrase.opening.kind == "purpose":
        return False
    stems = {stem for index in phrase.kept for stem in text.stems[index]}
    wanted = [stem for word in text.stems[slice(*task)] for stem in word]
    is_new = wanted[-1] not in stems and sum(stem in stems for stem in wanted) * 2 < len(wanted)
    initials = "".join(stem[0] for stem in wanted)
    return (
        is_new
        and initials not in stems
        and not any(text.lower[index] in PREPOSITIONS - {"of"} for index in phrase.kept)
    )


def _joined(text: Text, kept: Sequence[int]) -> str:
    pieces = []
    for index in kept:
        start, end = text.places[index]
        spaced = start > 0 and text.plain[start - 1].isspace() and text.words[index] not in ",."
        pieces.append((" " if spaced else "") + text.plain[start:end])
    phrase = "".join(pieces).strip()
    if len(kept) > 1 and kept[1] != kept[0] + 1 and text.lower[kept[0]] in ("a", "an"):  # "a novel approach"
        rest = phrase.partition(" ")[2]
        return ("an " if re.match(r"(?!uni|us[ae]|one|eu)[aeiou]|[AEIO]|[FHLMNRSX][A-Z\d]", rest) else "a ") + rest
    return phrase
