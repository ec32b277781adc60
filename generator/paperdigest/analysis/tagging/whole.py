"""Whole noun phrases, for papers of a field whose terms the vocabulary lacks."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import Text
from paperdigest.analysis.tagging.keywords import Keyword, breaks_phrase
from paperdigest.model import Span

_POSSESSIVE = ("'s", "’s")


@dataclass(frozen=True)
class WholePhrases:
    text: Text
    abstract_starts: int  # after the title, whose capitals say nothing

    def only(self, keywords: Sequence[Keyword]) -> list[Keyword]:
        return self.as_spelled([keyword for keyword in keywords if self.stands_whole(keyword.places)])

    def as_spelled(self, keywords: Sequence[Keyword]) -> list[Keyword]:
        return [keyword._replace(name=self.spelling(keyword.name, keyword.places)) for keyword in keywords]

    def stands_whole(self, places: Sequence[Span]) -> bool:
        """Not `Hills` of `Black Hills`, `Nile` of `West Nile virus`, `laminar boundary` before `layer`, `Canada's`."""
        return any(_is_whole(first, end, self.text) for first, end in places)

    def spelling(self, name: str, places: Sequence[Span]) -> str:
        """With the capitals of a name such as `Sierra Nevada`, which only its uses inside a sentence can show."""
        text, starts = self.text, {first for first, _ in self.text.sentences}
        uses = [
            text.between(first, end)
            for first, end in places
            if first > self.abstract_starts and first not in starts and text.at(end) != "("
        ]
        uses = [use for use in uses if key_of(use) == key_of(name) and not use.endswith(_POSSESSIVE)]
        if uses and all(use[0].isupper() for use in uses):
            return uses[0]
        return name[:-2] if name.endswith(_POSSESSIVE) else name


def _is_whole(first: int, end: int, text: Text) -> bool:
    before, after = text.at(first - 1), text.at(end)
    goes_on = not breaks_phrase(after) and grammar.is_noun(after)
    if goes_on or text.lower[end - 1].endswith(_POSSESSIVE):
        return False
    if first == 0 or breaks_phrase(before):
        return True
    ends_a_name = text.words[first - 1].istitle() and text.words[first].istitle()
    return end - first > 1 and not ends_a_name
