"""What an issue and a week share in choosing the papers and stories that they open with."""

from collections import Counter
from collections.abc import Mapping

from paperdigest.model import Interest

BY_EDITOR = "Picked by the editor"
MIN_INTEREST = 0.1  # below it a paper is in the same field, but on something else
MIN_PAPERS = 20  # in an issue, short of which it is read as fast as any guide to it
LEADING_STORIES = 10


def by_interest(papers: Mapping[str, Interest], count: int) -> dict[str, Interest]:
    """The interests take turns, so that each gets a fair share. The closest come first."""
    taken, turns = Counter[str](), {}
    for id, interest in sorted(papers.items(), key=lambda item: -item[1].score):
        if interest.score >= MIN_INTEREST:
            turns[id] = taken[interest.name]
            taken[interest.name] += 1
    chosen = set(sorted(turns, key=turns.__getitem__)[:count])
    return {id: papers[id] for id in turns if id in chosen}
