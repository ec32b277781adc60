"""The few papers that an issue or a week opens with."""

from collections import Counter
from collections.abc import Iterable

from paperdigest.model import Entry

MIN_INTEREST = 0.1  # below it a paper is in the same field, but on something else
_DECAY = 0.93  # for each further pick of one interest, which leaves room for the others


def among(entries: Iterable[Entry], count: int) -> list[Entry]:
    """The publisher's own, then each interest's closest paper, then the closest of the rest."""
    new = [entry for entry in entries if entry.pick is not False]
    own = [entry for entry in new if entry.pick]
    close = [
        (entry.interest, entry)
        for entry in new
        if entry.interest and entry.interest.score >= MIN_INTEREST and not entry.pick
    ]
    taken, ranked = Counter[str](), []
    for interest, entry in sorted(close, key=lambda pair: -pair[0].score):
        ranked.append(
            (taken[interest.name] > 0, -interest.score * _DECAY ** taken[interest.name], -interest.score, entry)
        )
        taken[interest.name] += 1
    chosen = sorted(ranked, key=lambda row: row[:2])[: max(count - len(own), 0)]
    return own + [row[3] for row in sorted(chosen, key=lambda row: row[2])]
