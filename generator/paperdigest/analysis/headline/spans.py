"""The well-formed phrases and clauses that run from an opening."""

from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.analysis.headline.names import CALLED, OFFERS
from paperdigest.analysis.headline.openings import CLAIMS, CLAUSES, NEGATIONS, STUDIES, Opening, verb_after_which
from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.text import ARTICLES, FORMULA, FUNCTION_WORDS, GAP, LINK, PREPOSITIONS, Text

MAX_WORDS = 20
ENDINGS = ("stop", "comma", "relative", "means", "setting", "participle", "to", "and")

_FILLERS = frozenset(["novel", "new", "innovative"])
_POINTS_BACK = frozenset("this these those such our we above aforementioned following former latter them".split())
_STOPS = frozenset(".;:—!?")
_RELATIVES = frozenset("that which where whose wherein".split())
_MEANS = frozenset("by via using through while whereas thereby".split())
_SETTINGS = frozenset("for in on with from across under within during at over".split())
_PARTICIPLES = frozenset(
    "designed based tailored trained built inspired capable comprising consisting containing featuring leveraging "
    "combining integrating incorporating utilizing enabling covering spanning aimed specifically grounded showing "
    "employing achieving explicitly".split()
)
_AFTER_COMMA = (
    _RELATIVES | _PARTICIPLES | ARTICLES | PREPOSITIONS | frozenset("including while such i.e e.g but".split())
)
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


class Phrase(NamedTuple):
    opening: Opening
    kept: tuple[int, ...]  # word indices, without asides and without "novel"
    ending: str
    has_verb: bool


def run_from(text: Text, opening: Opening) -> Iterator[Phrase]:
    end = text.sentences[text.sentence_of[opening.first]][1]
    kept: list[int] = []
    promised: list[frozenset[str]] = []
    since_verb = 0 if opening.kind in CLAUSES else -1  # words since a verb came in; -1 before one does
    commas, index = 0, opening.first
    while index < end and len(kept) < MAX_WORDS:
        word = text.lower[index]
        if word in _STOPS or word in "()[]\"'" or LINK in word or GAP in word or (word in _POINTS_BACK and kept):
            return
        promised = promised and [closers for closers in promised if word not in closers]
        if word in _RELATIVES or (word == "to" and grammar.is_verb(text.at(index + 1))) or _is_participle(text, index):
            since_verb = 0
        elif since_verb >= 0 and not grammar.is_adverb(word):
            since_verb += 1
        acts = (0 <= since_verb <= 2 or not grammar.is_noun(word)) and not word.endswith("ed")
        if closers := _PROMISES.get(word if word in FUNCTION_WORDS else grammar.base_form(word) if acts else ""):
            promised.append(closers)
        if word == ",":
            commas += 1
        if index > opening.first + 2 or not _is_filler(text, index - 1 if word == "," else index, opening.first):
            kept.append(index)
        is_name = len(kept) <= len(opening.owner.split())
        after = _past_aside(text, index + 1, opening, is_name)
        if is_name and opening.kind == "subject":  # so its verb comes next
            since_verb = 0
        if after > index + 1 and NEGATIONS & set(text.lower[index + 1 : after]):
            return
        ending = "stop" if after >= end else _ending(text, index, after, since_verb, commas)
        if ending and len(kept) > 1 and _is_complete(text, kept, after, ending, opening, bool(promised)):
            yield Phrase(opening, tuple(kept), ending, since_verb >= 0)
        if ending in ("stop", "comma") or _starts_second_verb(text, after, since_verb, opening):
            return
        index = after


def _past_aside(text: Text, index: int, opening: Opening, is_name: bool) -> int:
    """Past `(LLMs)`, past `, which` after a name, and past `, called Name,` in a phrase that starts with `a`."""
    if opening.kind == "subject" and text.at(opening.first - 1) == "(":
        index = text.past(index, ")")
    if index in text.brackets and text.places[index][0] > text.places[index - 1][1]:
        index = text.past_brackets(index)
    if opening.kind == "subject" and is_name and (verb := verb_after_which(text, index)):
        return verb
    after = text.past(index, ",")
    is_called = text.at(after) in CALLED and text.at(after) not in ("term", "name", "call")
    if text.lower[opening.first] not in ("a", "an") or not (
        is_called or (after > index and text.words[index - 1].islower())
    ):
        return index
    start = after + 1 if is_called else after
    after = text.past(start, "as", "the") if is_called else start
    while after < len(text.words) and (
        text.words[after] != text.lower[after]
        or (is_called and text.at(after) not in FUNCTION_WORDS and text.at(after)[0].isalnum())
    ):
        after += 1
    after = text.past_brackets(after)
    if after == start or not (is_called or text.at(after) in (",", ".", "for", "to", "that", "which")):
        return index
    goes_on = text.at(after + 1) in ("for", "to", "that", "based", "designed")
    return text.past(after, ",") if goes_on else after


def _is_filler(text: Text, index: int, first: int) -> bool:
    after = text.at(text.past(index + 1, ","))
    opens = index == first + 1 and text.lower[first] in ARTICLES
    return opens and text.words[index] in _FILLERS and after not in FUNCTION_WORDS and after != "view"


def _is_participle(text: Text, index: int) -> bool:
    word = text.lower[index]
    if word not in _PARTICIPLES and not word.endswith(("ed", "ing")):
        return False
    follows_noun, after = grammar.is_noun(text.at(index - 1)) or text.at(index - 1) in (")", ","), text.at(index + 1)
    return follows_noun and (word in _PARTICIPLES or after in (PREPOSITIONS if word.endswith("ed") else ARTICLES))


def _starts_second_verb(text: Text, index: int, since_verb: int, opening: Opening) -> bool:
    """`and show` after `we propose …`, or `is proposed` after its subject."""
    if text.at(index) in ("is", "was"):
        return opening.kind == "passive"
    verb = ""
    if text.at(index) in ("and", "but"):
        verb = text.at(index + 2 if grammar.is_adverb(text.at(index + 1)) else index + 1)
    is_authors = (
        (grammar.is_verb(verb) and text.at(index + 2) in ARTICLES)
        or verb in OFFERS
        or verb in STUDIES
        or verb in CLAIMS
        or (grammar.is_verb(verb) and not grammar.is_noun(verb))
    )
    return is_authors and opening.kind != "we" and not (since_verb >= 0 and "to" in text.lower[opening.first : index])


def _ending(text: Text, last: int, after: int, since_verb: int, commas: int) -> str:
    """The kind of boundary after word `last`, or "" in the middle of a phrase."""
    word = text.lower[after]
    if word == ":" and text.at(after + 1)[:1].isdigit() and text.lower[last][-1].isdigit():  # a ratio, as in 2:4
        return ""
    if (
        word in _STOPS
        or word == ")"
        or (word in ("a", "an") and text.lower[after - 1] == ")" and since_verb < 0)
        or (word in "–-" and text.places[after][0] > text.places[last][1])
    ):
        return "stop"
    if not (grammar.is_noun(text.lower[last]) or text.words[last][1:].isupper()) or since_verb in (0, 1):
        return ""
    following = text.at(after + 1)
    if word == ",":
        goes_on = following in _AFTER_COMMA or following in CALLED or grammar.is_adverb(following)
        goes_on |= following.endswith(("ing", "ed")) and not grammar.is_noun(following)
        return "comma" if goes_on or (following == "and" and not commas) else ""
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
    if word != "and" or commas:
        return ""
    is_verb = (
        grammar.is_third_person(following)
        or following in OFFERS
        or (grammar.is_verb(following) and not grammar.is_noun(following))
    )
    return "and" if is_verb or following in ("a", "an") else ""


def _is_complete(text: Text, kept: list[int], after: int, ending: str, opening: Opening, promised: bool) -> bool:
    words = [text.lower[index] for index in kept]
    if words[-1] in FUNCTION_WORDS or words[-1] == "," or sum(FORMULA in word for word in words) > 2:
        return False
    if words.count("“") != words.count("”") or (
        text.at(after) == ":" and (_COUNTS & set(words) or opening.kind == "we")
    ):
        return False
    if (
        opening.kind == "subject"
        and ending != "stop"
        and not any(word in PREPOSITIONS for word in words)
        and len(words) < 7
    ):
        return False  # "Name beats a baseline" says too little of what it is
    if opening.kind in ("claim", "question"):  # a condition cut from a claim would change it
        has_verb = any(
            word in ("is", "are", "can", "do") or (grammar.base_form(word) and not word.endswith(("ing", "ed")))
            for word in words[3 if words[0] == "we" else 1 : -1]
        )
        adds_nothing = text.at(after + 1).endswith("ing") or text.at(after + 1) in ("and", "which")
        return has_verb and len(words) > 5 and (ending == "stop" or (ending == "comma" and adds_nothing))
    if ending == "stop":
        return True
    if text.at(after) == "under" and ending == "setting":  # "… under these assumptions" limits what came before
        return False
    if promised or words[-1] in _NEEDS_MORE or NEGATIONS & {text.at(after + 1), *words}:
        return False
    lists = [number for number, word in enumerate(words[1:]) if word == "," and grammar.is_noun(words[number])]
    if lists and not {"and", "or"} & set(words[lists[-1] :]) and words[lists[-1] + 2] not in ARTICLES | PREPOSITIONS:
        return False
    if (
        ending in ("relative", "participle")
        and words[-2] in PREPOSITIONS
        and len(text.stems[kept[-1]]) == 1
        and text.words[kept[-1]].islower()
    ):
        return False  # "… for spaces" needs the words that say which
    # "… and a loss" or "… whose weights" has begun something that only its own ending completes.
    dangles = (
        ending in ("relative", "to", "participle") and len(words) > 4 and bool({"a", "an", "the"} & set(words[-4:]))
    )
    return not (dangles or {"whose", "where", "wherein", "how", "whether", "when", "if"} & set(words))
