"""The few papers that an issue opens with, each with a reason that its abstract or its dump bears out."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from paperdigest.digest import Story
from paperdigest.model import Entry
from paperdigest.render.picks import BY_EDITOR, LEADING_STORIES, MIN_PAPERS, by_interest

_NEGATIVE = re.compile(
    r"\bnegative results?\b|\bin the negative\b|\b(?:[Ww]e|results|findings) (?:\w+ )?(?:show|find|prove|demonstrate)"
    r" that [^.,;]{0,80}?\b(?:(?:do|does|did) not (?!require|need|suffer|depend|rely)|fails? to|cannot|is impossible)"
)
_RELEASES_DATA = re.compile(r"\b(?:[Ww]e (?:\w+ ){0,2}(?:release|open-source)\b[^.]{0,80}\b(?:data|benchmark|corpus))")

Pick = tuple[Entry, str]


def of_issue(editors: list[str], new: Sequence[Entry], stories: Sequence[Story], count: int) -> dict[str, str]:
    """Reasons by id: the publisher's own picks, then the closest to the interests or, without any, places to start."""
    reasons = dict.fromkeys(editors, BY_EDITOR)
    free = [entry for entry in new if entry.pick is None]
    room = max(count - len(reasons), 0)
    if any(entry.interest for entry in new):
        for id, interest in by_interest({entry.id: entry.interest for entry in free if entry.interest}, room).items():
            reasons[id] = f"Close to {interest.name}" + (f": “{interest.example}”" if interest.example else "")
    elif len(new) >= MIN_PAPERS:
        told = {entry.story or entry.id for entry in new if entry.pick}
        for entry, reason in _in_turn(free, stories[:LEADING_STORIES]):
            if len(reasons) < min(count, len(new) // 4) and (entry.story or entry.id) not in told:
                told.add(entry.story or entry.id)
                reasons[entry.id] = reason
    return reasons


def _in_turn(entries: Sequence[Entry], leading: Sequence[Story]) -> Iterator[Pick]:
    """One of each kind after another, so that the picks vary."""
    trusted = sorted(entries, key=lambda entry: (_doubt(entry), not entry.result))
    by_id, names = {entry.id: entry for entry in entries}, {story.name for story in leading}
    central = [
        (min(members, key=_doubt), f"Central to the {len(story.members)} papers on {story.name}")
        for story in leading
        if (members := [by_id[id] for id in story.members[:2] if id in by_id])
    ]
    upvoted = sorted((e for e in entries if e.paper.record.upvotes), key=lambda e: -e.paper.record.upvotes)[:3]
    surveys = [entry for entry in trusted if entry.analysis.genre == "survey" and entry.story in names]
    kinds: list[list[Pick]] = [
        [(entry, f"Among the most upvoted, with {entry.paper.record.upvotes:,}") for entry in upvoted],
        [(entry, f"A survey among the papers on {entry.story}") for entry in surveys],
        central[::2],
        [(entry, "Reports a negative result") for entry in trusted if _NEGATIVE.search(entry.prose.text)],
        central[1::2],
        [(entry, reason) for entry in trusted if (reason := _release(entry))],
    ]
    return (pick for turn in zip_longest(*kinds) for pick in turn if pick)


def _release(entry: Entry) -> str:
    if _RELEASES_DATA.search(entry.prose.text):
        return "Releases data, and links its code" if entry.code_url else "Releases data"
    return "Links its code" if entry.code_url else ""


def _doubt(entry: Entry) -> int:
    """Of its headline: none of a real title, and most of one that is cut short."""
    if not entry.title_is_derived:
        return 0
    if "…" in entry.title or len(entry.title.split()) < 5:
        return 3
    return 1 if entry.analysis.name else 2
