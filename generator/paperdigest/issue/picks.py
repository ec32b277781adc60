"""The few papers that an issue opens with, each with a reason that its abstract or its dump bears out."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from paperdigest.analysis.similarity.interests import in_turns
from paperdigest.catalogue.issues import BY_EDITOR, LEADING_STORIES, MIN_PAPERS_FOR_BRIEFING, Story
from paperdigest.catalogue.published import PublishedPaper

_NEGATIVE = re.compile(
    r"\bnegative results?\b|\bin the negative\b|\b(?:[Ww]e|results|findings) (?:\w+ )?(?:show|find|prove|demonstrate)"
    r" that [^.,;]{0,80}?\b(?:(?:do|does|did) not (?!require|need|suffer|depend|rely)|fails? to|cannot|is impossible)"
)
_RELEASES_DATA = re.compile(r"\b(?:[Ww]e (?:\w+ ){0,2}(?:release|open-source)\b[^.]{0,80}\b(?:data|benchmark|corpus))")

Pick = tuple[PublishedPaper, str]


def of_issue(editors: list[str], new: Sequence[PublishedPaper], stories: Sequence[Story], count: int) -> dict[str, str]:
    """Reasons by id: the publisher's own picks, then the closest to the interests or, without any, places to start."""
    reasons = dict.fromkeys(editors, BY_EDITOR)
    free = [paper for paper in new if paper.pick is None]
    room = max(count - len(reasons), 0)
    if any(paper.interest for paper in new):
        for id, interest in in_turns({paper.id: paper.interest for paper in free if paper.interest}, room).items():
            reasons[id] = f"Close to {interest.name}" + (f": “{interest.example}”" if interest.example else "")
    elif len(new) >= MIN_PAPERS_FOR_BRIEFING:
        told = {paper.story or paper.id for paper in new if paper.pick}
        for paper, reason in _in_turn(free, stories[:LEADING_STORIES]):
            if len(reasons) < min(count, len(new) // 4) and (paper.story or paper.id) not in told:
                told.add(paper.story or paper.id)
                reasons[paper.id] = reason
    return reasons


def _in_turn(papers: Sequence[PublishedPaper], leading: Sequence[Story]) -> Iterator[Pick]:
    """One of each kind after another, so that the picks vary."""
    trusted = sorted(papers, key=lambda paper: (_doubt(paper), not paper.result))
    by_id, names = {paper.id: paper for paper in papers}, {story.name for story in leading}
    central = [
        (min(members, key=_doubt), f"Central to the {len(story.members)} papers on {story.name}")
        for story in leading
        if (members := [by_id[id] for id in story.members[:2] if id in by_id])
    ]
    upvoted = sorted((paper for paper in papers if paper.record.upvotes), key=lambda paper: -paper.record.upvotes)[:3]
    surveys = [paper for paper in trusted if paper.genre == "survey" and paper.story in names]
    kinds: list[list[Pick]] = [
        [(paper, f"Among the most upvoted, with {paper.record.upvotes:,}") for paper in upvoted],
        [(paper, f"A survey among the papers on {paper.story}") for paper in surveys],
        central[::2],
        [(paper, "Reports a negative result") for paper in trusted if _NEGATIVE.search(paper.prose.text)],
        central[1::2],
        [(paper, reason) for paper in trusted if (reason := _release(paper))],
    ]
    return (pick for turn in zip_longest(*kinds) for pick in turn if pick)


def _release(paper: PublishedPaper) -> str:
    if _RELEASES_DATA.search(paper.prose.text):
        return "Releases data, and links its code" if paper.code_url else "Releases data"
    return "Links its code" if paper.code_url else ""


def _doubt(paper: PublishedPaper) -> int:
    """Of its headline: none of a real title, and most of one that is cut short."""
    if not paper.title_is_derived:
        return 0
    if "…" in paper.title or len(paper.title.split()) < 5:
        return 3
    return 1 if paper.full_text.analysis.name else 2
