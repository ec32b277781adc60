"""Which papers a digest shows: by word, category, topic and age."""

import re
from collections.abc import Iterable
from functools import cache

from paperdigest.corpus.corrections import Correction
from paperdigest.model import HIDDEN, Analysis, Dump, Entry, Paper
from paperdigest.settings import Filter, Settings


def select(
    entries: Iterable[Entry], fixes_of: dict[str, list[Correction]], groups: dict[str, str], settings: Settings
) -> tuple[list[Entry], list[tuple[Paper, str]]]:
    """What is shown, and what is left out with the reason."""
    shown, left_out, keeps_all = [], [], settings.keep == Filter()
    for entry in entries:
        facts = entry.paper, entry.analysis, groups.get(entry.analysis.topic, "")
        if any(fix.hide for fix in fixes_of.get(entry.id, ())):
            left_out.append((entry.paper, HIDDEN))
        elif match := _match(*facts, settings.leave_out):
            left_out.append((entry.paper, f"leave_out names {match}"))
        elif keeps_all or entry.pick or _match(*facts, settings.keep):
            shown.append(entry)
        else:
            left_out.append((entry.paper, "keep names nothing in it"))
    return shown, left_out


def archived_dumps(dumps: list[Dump], full_issues: int) -> frozenset[str]:
    """Those before the last so many issues. With 0, all issues stay in full."""
    old = set(list(dict.fromkeys(dump.issue for dump in dumps if dump.records))[:-full_issues])
    return frozenset(dump.name for dump in dumps if dump.issue in old)


def unknown_topics(groups: dict[str, str], settings: Settings) -> list[str]:
    known = {name.casefold() for pair in groups.items() for name in pair}
    unknown = [topic for topic in settings.keep.topics + settings.leave_out.topics if topic.casefold() not in known]
    return [f"mkdocs.yml: '{topic}' is no topic or group. Spell it as topics.yml does." for topic in unknown]


def _match(paper: Paper, analysis: Analysis, group: str, wanted: Filter) -> str:
    record = paper.record
    for word in wanted.words:
        if _pattern(word).search(f"{record.title} {record.abstract}"):
            return f"the word '{word}'"
    for category in wanted.categories:
        if any(
            category.casefold() in (each.casefold(), each.partition(".")[0].casefold()) for each in record.categories
        ):
            return f"the category '{category}'"
    for topic in wanted.topics:
        if topic.casefold() in (analysis.topic.casefold(), group.casefold()):
            return f"the topic '{topic}'"
    return ""


@cache
def _pattern(word: str) -> re.Pattern[str]:
    spelled = r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", word)))
    return re.compile(rf"(?<![a-z0-9]){spelled}(?:e?s)?(?![a-z0-9])", re.IGNORECASE)
