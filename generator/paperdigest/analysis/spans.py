"""The well-formed phrases and clauses that run from an opening: the candidates for a headline."""

from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.analysis import grammar
from paperdigest.analysis.names import CALLED
from paperdigest.analysis.openings import CLAUSES, KINDS, NEGATIONS, Opening
from paperdigest.analysis.text import ARTICLES, FORMULA, FUNCTION_WORDS, GAP, LINK, PREPOSITIONS, Text

MIN_PARTS, MAX_WORDS = 3, 17

_FILLERS = frozenset(["novel", "new", "innovative"])
_POINTS_BACK = frozenset("this these those such our we above aforementioned following former latter".split())
_STOPS = frozenset(".;:—!?")
_RELATIVES = frozenset("that which where whose wherein".split())
_MEANS = frozenset("by via using through while whereas thereby".split())
_SETTINGS = frozenset("for in on with from across under within during at over".split())
_PARTICIPLES = CALLED | frozenset(
    "designed based tailored trained built inspired capable comprising consisting containing featuring leveraging "
    "combining integrating incorporating utilizing enabling covering spanning aimed specifically grounded".split()
)
_AFTER_COMMA = _RELATIVES | _PARTICIPLES | ARTICLES | frozenset("including with while such where i.e e.g".split())
_COUNTS = frozenset("two three four five several".split())
_NEEDS_MORE = frozenset(
    "ability need way fact role impact effect effects influence extent performance gap lack use set number class "
    "family series variety range challenge challenges limitations problem task type kind form terms order".split()
)
# Words that promise a second half, and the words that bring it.
_PROMISES = {
    word: frozenset(closers.split())
    for closers, words in {
        "and": "between both",
        "with and by": "replace combine integrate augment align couple pair equip unify bridge fuse connect link endow",
        "into to as": "transform convert translate decompose map turn lift distill compress project inject incorporate "
        "extend adapt apply transfer embed partition organize reduce",
        "as into": "treat formulate cast frame reframe view recast reformulate interpret model represent",
        "to for": "allow use leverage employ utilize exploit harness encourage force teach",
        "from and": "decouple separate disentangle distinguish prevent",
        "on in": "place ground condition",
    }.items()
    for word in words.split()
}
ENDINGS = ("stop", "comma", "relative", "means", "setting", "participle", "to", "and")


class Candidate(NamedTuple):
    opening: Opening
    kept: tuple[int, ...]  # word indices, without asides in brackets and without "novel"
    ending: str
    has_verb: bool

    def traits(self, text: Text, salience: list[float]) -> list[float]:
        chances: dict[str, float] = {}
        parts = 0
        for index in self.kept:
            parts += len(text.stems[index])
            chances.update(dict.fromkeys(text.stems[index], salience[index]))
        hits = sum(chances.values())
        return [
            *(float(self.opening.kind == kind) for kind in KINDS),
            *(float(self.ending == ending) for ending in ENDINGS),
            *(float(self.has_verb), float(bool(self.opening.owner)), parts / 8, parts * parts / 100),
            *(hits / 3, hits / parts * 2, hits / (parts + 11) * 8),
        ]


def candidates(text: Text, openings: list[Opening]) -> list[Candidate]:
    return [candidate for opening in openings for candidate in _run_from(text, opening)]


def _run_from(text: Text, opening: Opening) -> Iterator[Candidate]:
    end = text.sentences[text.sentence_of[opening.first]][1]
    is_clause = opening.kind in CLAUSES
    kept: list[int] = []
    promised: list[frozenset[str]] = []
    since_verb = 0 if is_clause else -1  # words since a verb came in; -1 before one does
    parts = commas = 0
    index = opening.first
    while index < end and len(kept) < MAX_WORDS:
        word = text.lower[index]
        if word in _STOPS or word in '()[]“”"' or LINK in word or GAP in word or (word in _POINTS_BACK and kept):
            return
        if word in ("that", "which") and kept and text.lower[kept[-1]] == ",":
            return
        promised = [closers for closers in promised if word not in closers]
        if word in _RELATIVES or (word == "to" and grammar.is_verb(text.at(index + 1))) or _is_participle(text, index):
            since_verb = 0
        elif since_verb >= 0 and not grammar.is_adverb(word):
            since_verb += 1
        acts = (0 <= since_verb <= 2 or not grammar.is_noun(word)) and not word.endswith("ed")
        if closers := _PROMISES.get(word if word in FUNCTION_WORDS else grammar.base_form(word) if acts else ""):
            promised.append(closers)
        commas += word == ","
        if not _is_filler(text, index, opening.first) and not (
            word == "," and _is_filler(text, index - 1, opening.first)
        ):
            kept.append(index)
            parts += len(text.stems[index])
        after = text.past_brackets(index + 1)
        if any(text.lower[aside] in NEGATIONS for aside in range(index + 1, min(after, end))):
            return
        ending = "stop" if after >= end else _ending(text, index, after, since_verb, commas)
        if ending and parts >= MIN_PARTS and _is_complete(text, kept, after, ending, opening, bool(promised)):
            yield Candidate(opening, tuple(kept), ending, since_verb >= 0)
        if ending in ("stop", "comma") or text.at(after) in CALLED:
            return
        index = after


def _is_filler(text: Text, index: int, first: int) -> bool:
    after = text.at(index + 1 + (text.at(index + 1) == ","))
    opens = index == first + 1 and text.lower[first] in ARTICLES
    return opens and text.words[index] in _FILLERS and after not in FUNCTION_WORDS and after != "view"


def _is_participle(text: Text, index: int) -> bool:
    word, after = text.at(index), text.at(index + 1)
    follows_noun = grammar.is_noun(text.at(index - 1)) or text.at(index - 1) == ")"
    return follows_noun and (
        word in _PARTICIPLES
        or (word.endswith("ed") and after in PREPOSITIONS)
        or (word.endswith("ing") and after in ARTICLES)
    )


def _ending(text: Text, last: int, after: int, since_verb: int, commas: int) -> str:
    """The kind of boundary after word `last`, or "" in the middle of a phrase."""
    word, following = text.lower[after], text.at(after + 1)
    if word in _STOPS or word == ")" or (word in "–-" and text.places[after][0] > text.places[last][1]):
        return "stop"
    if not grammar.is_noun(text.lower[last]) or since_verb in (0, 1):
        return ""
    if word == ",":
        goes_on = following in _AFTER_COMMA or (following.endswith("ing") and not grammar.is_noun(following))
        is_name = any(map(str.isupper, text.words[min(after + 1, len(text.words) - 1)])) and text.at(after + 2) in ",(."
        new_clause = following == "and" and not commas
        return "comma" if goes_on or new_clause or (is_name and not commas and text.words[last].islower()) else ""
    if word in _RELATIVES:
        return "relative"
    if word in _MEANS:
        return "means"
    if word in _SETTINGS:
        return "setting"
    if _is_participle(text, after) or (word in ("is", "was") and following.endswith("ed") and since_verb < 0):
        return "participle"
    if word == "to" and grammar.is_verb(following):
        return "to"
    starts_clause = grammar.is_third_person(following) or (
        grammar.is_verb(following) and not grammar.is_noun(following)
    )
    return "and" if word == "and" and not commas and (starts_clause or following in ("a", "an")) else ""


def _is_complete(text: Text, kept: list[int], after: int, ending: str, opening: Opening, promised: bool) -> bool:
    words = [text.lower[index] for index in kept]
    if words[-1] in FUNCTION_WORDS - {"it", "them"} or words[-1] == "," or sum(FORMULA in word for word in words) > 2:
        return False
    if text.at(after) == ":" and _COUNTS & set(words):
        return False
    if opening.kind in ("claim", "question"):  # a condition cut from a claim would change it
        has_verb = any(word in ("are", "do") or grammar.base_form(word) for word in words[1:])
        return has_verb and (ending == "stop" or (ending == "comma" and text.at(after + 1).endswith("ing")))
    if ending == "stop":
        return True
    if promised or words[-1] in _NEEDS_MORE or NEGATIONS & {text.at(after + 1), *words}:
        return False
    # "… and a loss" or "… whose weights" has begun something that only its own ending completes.
    tail = words[-3:]
    dangles = ending in ("relative", "to", "participle") and len(words) > 4 and ("a" in tail or "an" in tail)
    return not (dangles or {"whose", "where", "wherein", "how", "whether", "when", "if"} & set(words))
