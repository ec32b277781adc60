"""A headline in the abstract's own words: `Name: what it is`, and where that is bare, `for` what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paperdigest.analysis import summary
from paperdigest.analysis.headline import clauses, names, openings, ranking, spans, tasks
from paperdigest.analysis.headline.names import Name
from paperdigest.analysis.headline.spans import Phrase
from paperdigest.analysis.language.encoder import Encoding
from paperdigest.analysis.language.text import FUNCTION_WORDS, PREPOSITIONS, Text
from paperdigest.analysis.models import Floats
from paperdigest.model import Span

MAX_CHARACTERS, MAX_HEADLINES = 220, 3
MIN_CONTENT_WORDS = 4
_WEIGHT_OF_SUMMARY = 27

# Authors often leave a method's name out of the title, so one that they present outright needs less belief.
_NAME_THRESHOLD, _OFFERED_NAME_THRESHOLD, _TASK_THRESHOLD = 0.45, 0.06, 0.07

Statements = list[tuple[int, int]]


class Candidate(NamedTuple):
    name: str  # "" for no prefix
    phrase: Phrase
    task: Span | None
    task_chance: float

    @property
    def words(self) -> list[int]:
        return [*self.phrase.kept, *range(*self.task or (0, 0))]


def derive(
    text: Text, encoding: Encoding, statements: Statements, sentences: list[summary.Sentence]
) -> tuple[list[str], str]:
    """The headlines, first the one that is best together with the summary that it leaves, and the method's name."""
    name = choose_name(text, encoding, statements)
    if found := candidates(text, encoding, statements, name):
        scores = ranking.scores("headlines", features(text, encoding, found))
        worths = [_summary_under(text, each, sentences) for each in found]
        # A clause about a result would always leave the summary alone, but a headline is to say what the work is.
        is_clause = [each.phrase.opening.kind in openings.CLAUSES for each in found]
        scores += _WEIGHT_OF_SUMMARY * np.where(is_clause, min(worths), worths)
        headlines = [compose(text, found[number]) for number in np.argsort(-scores, kind="stable")[:MAX_HEADLINES]]
    else:
        headlines = [_capitalised(text.between(*clauses.fallback(text, statements, sentences[0].span)))]
    return [_shortened(_without_tex(each)) for each in headlines], name.text if name else ""


def _without_tex(headline: str) -> str:
    """It ends before the phrase that holds braces, a script or an equation, which plain text shows badly."""
    if not (tex := re.search(r"[{}\\]|\S[_^=]\S", headline)):
        return headline
    ends = [
        each.start()
        for each in re.finditer(r",? (?:of|on|in|for|with|under|to|from|by|via|when|where|that) ", headline)
    ]
    end = max((each for each in ends if each < tex.start()), default=0)
    return headline[:end] if len(headline[:end].split()) >= 4 else re.sub(r"[{}\\]", "", headline)


def _shortened(headline: str) -> str:
    is_long = len(headline) > MAX_CHARACTERS
    return headline[:MAX_CHARACTERS].rsplit(" ", 1)[0].rstrip(",;:") + "…" if is_long else headline


def name_features(encoding: Encoding, found: list[Name]) -> Floats:
    return ranking.features(encoding, [(name.first, name.end) for name in found], [name.traits() for name in found])


def task_features(text: Text, encoding: Encoding, found: list[Span]) -> Floats:
    traits = [
        (end - first, not first, text.at(first - 1) == "for", text.sentence_of[first] / 4) for first, end in found
    ]
    return ranking.features(encoding, found, traits)


def possible_tasks(text: Text, statements: Statements) -> list[Span]:
    return (
        tasks.candidates(text, text.sentence_of[statements[0][1]] if statements else 2) if "for" in text.lower else []
    )


def choose_name(text: Text, encoding: Encoding, statements: Statements) -> Name | None:
    if not (found := names.candidates(text, statements)):
        return None
    number, chance = ranking.best("names", name_features(encoding, found))
    name = found[number]
    is_presented = name.is_offered or name.is_described
    chance = 1.0 if name.is_offered and name.is_described else chance
    acronym = next((each for each in found if each.long_form == name.first), name)
    return acronym if chance >= (_OFFERED_NAME_THRESHOLD if is_presented else _NAME_THRESHOLD) else None


def candidates(text: Text, encoding: Encoding, statements: Statements, name: Name | None) -> list[Candidate]:
    """The best kind that there is: about the name and full, then about the name and brief, then any.

    Within a kind, those that hold one of the four most salient words come first.
    """
    task, task_chance = None, 0.0
    if possible := possible_tasks(text, statements):
        number, task_chance = ranking.best("tasks", task_features(text, encoding, possible))
        task = possible[number] if task_chance >= _TASK_THRESHOLD else None
    by_salience = (
        text.stems[index]
        for index in (-encoding.roles[: len(text.words), 0]).argsort(kind="stable")[:30]
        if text.lower[index] not in FUNCTION_WORDS
    )
    subject = set(list(dict.fromkeys(by_salience))[:4])
    by_rank: dict[tuple[int, bool], list[Candidate]] = {}
    for opening in openings.find(text, statements, name):
        for phrase in spans.run_from(text, opening):
            holds_name = name is not None and name.first in phrase.kept
            prefix = name.text if name and not holds_name and _describes(text, phrase, name) else ""
            for option in [None, task] if task and _takes_task(text, phrase, task) else [None]:
                candidate = Candidate(prefix, phrase, option, task_chance if option else 0)
                if (rank := _rank(text, candidate, holds_name)) is not None:
                    is_off_subject = subject.isdisjoint(text.stems[index] for index in candidate.words)
                    by_rank.setdefault((rank, is_off_subject), []).append(candidate)
    return by_rank[min(by_rank)] if by_rank else []


def features(text: Text, encoding: Encoding, found: list[Candidate]) -> Floats:
    salience, traits = encoding.salience, []
    for each in found:
        stems = [(stem, salience[index]) for index in each.words for stem in text.stems[index]]
        hits = sum(dict(stems).values()) + (0.9 if each.name else 0) + (0.45 if each.task else 0)
        size = len(stems) + (1 if each.name else 0) + (1 if each.task else 0)
        opening = each.phrase.opening
        flags = [opening.kind == kind for kind in openings.KINDS] + [
            each.phrase.ending == kind for kind in spans.ENDINGS
        ]
        flags += [each.phrase.has_verb, bool(each.name), bool(each.task), opening.is_further]
        traits.append(
            [
                *flags,
                each.task_chance * 2,
                size / 8,
                size * size / 100,
                hits / 3,
                hits / size * 2,
                hits / (size + 11) * 8,
            ]
        )
    return ranking.features(encoding, [(each.phrase.kept[0], each.phrase.kept[-1] + 1) for each in found], traits)


def compose(text: Text, candidate: Candidate) -> str:
    headline = _capitalised(_joined(text, candidate.phrase.kept))
    if candidate.task:
        task = text.between(*candidate.task)
        is_sentence_case = not candidate.task[0] and task[1:].islower() and task not in text.plain[1:]
        headline += " for " + (task.lower() if is_sentence_case else task)
    if candidate.name:
        return f"{candidate.name}: {headline}"
    return re.sub(r"^(\S*[A-Z]\S*), a(?=n? )", r"\1: A", headline)


def _describes(text: Text, phrase: Phrase, name: Name) -> bool:
    opening = phrase.opening
    if opening.kind in openings.CLAUSES or name.text in (text.words[index] for index in phrase.kept):
        return False
    if name.long_form in phrase.kept[3:]:  # "a theory of long form (LF)" is not what LF is
        return False
    if not opening.owner and opening.kind == "offer" and text.at(opening.first - 1) == ",":  # it describes another name
        return False
    distance = text.sentence_of[name.first] - text.sentence_of[opening.first]
    is_lead_up = distance == 0 or (distance == 1 and opening.kind != "study")
    return bool(opening.owner) or (
        is_lead_up
        and not opening.is_further
        and (distance > 0 or opening.first < name.first or opening.kind == "purpose")
    )


def _takes_task(text: Text, phrase: Phrase, task: Span) -> bool:
    """Only a bare noun phrase for a piece of work, and not one that names the task already."""
    if phrase.has_verb or phrase.opening.kind not in ("offer", "study", "description", "expansion", "passive"):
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


def _summary_under(text: Text, candidate: Candidate, sentences: list[summary.Sentence]) -> float:
    said = summary.content_words([candidate.name.lower(), *(text.lower[index] for index in candidate.words)])
    return summary.beside(said, sentences)[0]


def _rank(text: Text, candidate: Candidate, holds_name: bool) -> int | None:
    """0 is best. None for a headline that says too little."""
    opening = candidate.phrase.opening
    words = candidate.words
    content = sum(len(text.stems[index]) for index in words if text.lower[index] not in FUNCTION_WORDS)
    needed = MIN_CONTENT_WORDS + 1 if opening.kind in ("we", "subject") else MIN_CONTENT_WORDS
    is_full = content >= needed
    # A long form by itself is only the name again.
    is_only_name = (
        opening.kind == "expansion"
        and not any(text.lower[index] in PREPOSITIONS for index in words)
        and not candidate.task
    )
    if candidate.name or holds_name or opening.owner:
        if is_full and not is_only_name:
            return 0
        if candidate.name and content >= MIN_CONTENT_WORDS - 1:
            return 1
    if not is_full:
        return None
    return 3 if opening.is_further else 2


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


def _capitalised(phrase: str) -> str:
    first = re.split(r"[ -]", phrase, maxsplit=1)[0]
    is_ordinary = first.islower() and first.isalpha() and (len(first) > 1 or phrase.startswith("a "))
    return phrase[0].upper() + phrase[1:] if is_ordinary else phrase
