"""The well-formed phrases and clauses that run from an opening."""

from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.analysis.headline import boundaries
from paperdigest.analysis.headline.names import CALLED
from paperdigest.analysis.headline.openings import CLAUSES, Opening, verb_after_which
from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.text import ARTICLES, FUNCTION_WORDS, GAP, LINK, NEGATIONS, POINTERS, RELATIVES, Text

MAX_WORDS = 20

_FILLERS = frozenset(["novel", "new", "innovative"])
_BREAKS = (POINTERS - {"it", "its", "they", "their"}) | {"our", "we", *"()[]\"'"}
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
    has_verb, follows_verb, index = opening.kind in CLAUSES, False, opening.first
    while index < end and len(kept) < MAX_WORDS:
        word = text.lower[index]
        if word in _BREAKS or LINK in word or GAP in word:
            return
        promised = [closers for closers in promised if word not in closers]
        if closers := _promise(word, follows_verb):
            promised.append(closers)
        follows_verb = word in RELATIVES or word == "to"
        has_verb = has_verb or follows_verb or boundaries.is_participle(text, index)
        if not _is_filler(text, index, opening):
            kept.append(index)
        after = _past_aside(text, index + 1, opening)
        if NEGATIONS.intersection(text.lower[index + 1 : after]):
            return
        ending = "stop" if after >= end else boundaries.between(text, index, after)
        if ending and len(kept) > 1 and _is_complete(text, kept, after, ending, opening, bool(promised)):
            yield Phrase(opening, tuple(kept), ending, has_verb)
        if ending in ("stop", "comma") or (ending == "and" and "to" not in text.lower[opening.first : after]):
            return
        index = after


def _promise(word: str, is_in_place_of_verb: bool) -> frozenset[str] | None:
    acts = (is_in_place_of_verb or not grammar.is_noun(word)) and not word.endswith("ed")
    return _PROMISES.get(word if word in FUNCTION_WORDS else grammar.base_form(word)) if acts else None


def _is_filler(text: Text, index: int, opening: Opening) -> bool:
    """`novel` in `a novel, fast solver`, and its comma."""
    second = opening.first + 1
    is_there = index == second or (index == second + 1 and text.lower[index] == ",")
    return is_there and text.words[second] in _FILLERS and text.at(second + 1) not in FUNCTION_WORDS


def _past_aside(text: Text, index: int, opening: Opening) -> int:
    """Past `(LLMs)`, past `, which` after a name, and past `, called Name,` in a phrase that starts with `a`."""
    is_name = index - opening.first <= len(opening.owner.split())
    if index in text.brackets and not _is_part_of_a_word(text, index):
        index = text.past_brackets(index)
    if opening.kind == "subject" and is_name:
        return verb_after_which(text, index) or index
    start = text.past(index, ",")
    is_called = text.at(start) in CALLED
    if not is_called and start == index:
        return index
    name = after = start + 1 if is_called else start
    while after < len(text.words) and text.words[after] != text.lower[after]:
        after += 1
    after = text.past_brackets(after)
    is_aside = after > name and (is_called or text.at(after) in (",", ".", "for", "to", "that", "which"))
    return after if is_aside and text.lower[opening.first] in ("a", "an") else index


def _is_part_of_a_word(text: Text, bracket: int) -> bool:
    """As in `O(n)` and `(a, b)-trees`, but not the acronym in `language model (LM)-based`."""
    if text.places[bracket][0] == text.places[bracket - 1][1]:
        return True
    after = text.past_brackets(bracket)
    is_acronym = after == bracket + 3 and text.words[bracket + 1] != text.lower[bracket + 1]
    return not is_acronym and text.plain.startswith("-", text.places[after - 1][1])


def _is_complete(text: Text, kept: list[int], after: int, ending: str, opening: Opening, promised: bool) -> bool:
    words = [text.lower[index] for index in kept]
    if opening.kind in ("claim", "question"):  # a condition cut from a claim would change it
        return ending == "stop" or (ending == "comma" and text.at(after + 1).endswith("ing"))
    if ending == "stop":
        return True
    if promised or words[-1] in _NEEDS_MORE or NEGATIONS & {text.at(after + 1), *words}:
        return False
    # "… and a loss" or "… whose weights" has begun something that only its own ending completes.
    dangles = ending in ("relative", "to", "participle") and len(words) > 4 and not ARTICLES.isdisjoint(words[-4:])
    return not (dangles or {"whose", "where", "wherein", "how", "whether", "when", "if"} & set(words))
