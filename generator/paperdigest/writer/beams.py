"""Beam search in which a headline can only be whole words of its lexicon, and no word twice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from paperdigest.analysis.language.text import FUNCTION_WORDS, stems_of
from paperdigest.analysis.models import Floats
from paperdigest.writer import tokens
from paperdigest.writer.t5 import KeysAndValues, Model

WIDTH, MIN_WORDS, MAX_WORDS = 8, 5, 16
# The likeliest headline is short and vague, so each word earns a little, and more if the encoder expects it in a title.
_REWARD, _REWARD_OF_SALIENCE = 0.2, 1.2

Spelling = tuple[int, ...]


class Draft(NamedTuple):
    words: tuple[str, ...]
    log_chance: float


class _Beam(NamedTuple):
    score: float  # the log of its chance, with its rewards
    words: tuple[str, ...]
    used: frozenset[str]  # the stems of those words
    open_word: Spelling  # the tokens of the word being written


class Search:
    """The beams of one abstract."""

    def __init__(
        self, model: Model, prompt: str, lexicon: Iterable[str], salience: dict[str, float], spell: tokens.Spell
    ) -> None:
        self.source = model.read(tokens.of_prompt(prompt, spell))
        self.word_of = {spelled: word for word in lexicon if (spelled := spell(word)) and tokens.UNKNOWN not in spelled}
        self.allowed = tokens.allowed(self.word_of.values(), spell)
        self.outputs = model.outputs(self.allowed)
        self.starting_with: dict[Spelling, list[frozenset[str]]] = defaultdict(list)  # the stems of each such word
        for spelled, word in self.word_of.items():
            for end in range(1, len(spelled) + 1):
                self.starting_with[spelled[:end]].append(_content(word))
        self.salience = salience
        self.beams = [_Beam(0.0, (), frozenset(), ())]
        self.scores: list[float] = []
        self.drafts: list[Draft] = []

    def advance(self, states: Floats) -> list[int]:
        """Returns the row that each new beam grew from."""
        scores = states @ self.outputs
        scores -= scores.max(axis=1, keepdims=True)
        scores += np.array([[beam.score] for beam in self.beams]) - np.log(np.exp(scores).sum(axis=1, keepdims=True))
        grown: list[tuple[int, _Beam]] = []
        for place in np.argsort(-scores, axis=None, kind="stable").tolist():
            row, column = divmod(place, len(self.allowed))
            grown += [
                (row, beam) for beam in self._grown(self.beams[row], self.allowed[column], float(scores[row, column]))
            ]
            if len(grown) >= WIDTH:
                break
        is_over = len(self.scores) >= WIDTH and all(
            beam.score < sorted(self.scores)[-WIDTH // 2] - _REWARD for _, beam in grown
        )
        self.beams = [] if is_over else [beam for _, beam in grown]
        return [] if is_over else [row for row, _ in grown]

    def _grown(self, beam: _Beam, token: int, score: float) -> Iterator[_Beam]:
        if self._may_write((*beam.open_word, token), beam.used):
            yield beam._replace(score=score, open_word=(*beam.open_word, token))
        elif (
            (word := self.word_of.get(beam.open_word))
            and _content(word).isdisjoint(beam.used)
            and beam.words[-1:] != (word,)
        ):
            words, used, score = (*beam.words, word), beam.used | _content(word), score + self._reward(word)
            if token == tokens.END and len(words) >= MIN_WORDS and word.lower() not in FUNCTION_WORDS:
                self.drafts.append(Draft(words, score - sum(map(self._reward, words))))
                self.scores.append(score)
            elif len(words) < MAX_WORDS and self._may_write((token,), used):
                yield _Beam(score, words, used, (token,))

    def _reward(self, word: str) -> float:
        return _REWARD + _REWARD_OF_SALIENCE * sum(self.salience.get(stem, 0) for stem in _content(word))

    def _may_write(self, start: Spelling, used: frozenset[str]) -> bool:
        return any(map(used.isdisjoint, self.starting_with.get(start, ())))


def run(model: Model, searches: list[Search]) -> None:
    """Several abstracts at once, since a step is mostly the time to read the weights."""
    past: list[KeysAndValues] = []
    for _ in range(tokens.MAX_HEADLINE_TOKENS):
        active = [search for search in searches if search.beams]
        if not active:
            return
        ends = np.cumsum([len(search.beams) for search in active]).tolist()
        rows = [slice(end - len(search.beams), end) for search, end in zip(active, ends, strict=True)]
        last = [beam.open_word[-1] if beam.open_word else tokens.START for search in active for beam in search.beams]
        states, past = model.step(last, past, [(search.source, own) for search, own in zip(active, rows, strict=True)])
        parents = [
            own.start + row for search, own in zip(active, rows, strict=True) for row in search.advance(states[own])
        ]
        past = [(keys[parents], values[parents]) for keys, values in past]


@lru_cache(maxsize=100_000)
def _content(word: str) -> frozenset[str]:
    parts = word.lower().split("-")
    return frozenset(stem for part in parts if part not in FUNCTION_WORDS for stem in stems_of(part))
