"""The publisher's corrections, by paper id."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from paperdigest.errors import located
from paperdigest.model import Paper
from paperdigest.readers import dates, names, values
from paperdigest.store.yamlfile import Value

MAX_CHARACTERS = 20_000  # of one value
_EXAMPLE = "`2403.05440:` and under it, indented, `title: A better title`"
_NAMES = (
    "title topic add_tags remove_tags hide same_as not_same_as arxiv_id doi authors url published summary note pick "
    "story"
).split()


@dataclass(frozen=True)
class Correction:
    id: str
    line: int | None
    topic: str = ""
    add_tags: tuple[str, ...] = ()
    remove_tags: tuple[str, ...] = ()
    hide: bool = False
    same_as: tuple[str, ...] = ()
    not_same_as: tuple[str, ...] = ()
    summary: str = ""
    note: str = ""
    pick: bool | None = None
    story: str | None = None  # "" takes the paper out of its story
    record: dict[str, Any] = field(default_factory=dict)  # fields of the paper's record


_READERS: dict[str, tuple[Callable[[str], str], str]] = {
    "title": (values.tidy, "A better title"),
    "arxiv_id": (lambda text: values.arxiv_id(text, may_be_bare=True), "2403.05440"),
    "doi": (values.doi, "10.1234/abc"),
    "url": (values.web_address, "https://example.org/paper"),
    "published": (lambda text: _date(text), "2026-03-25"),
}


def from_yaml(document: Value, topics: list[str]) -> list[Correction]:
    items = document.items(_EXAMPLE)
    return [_correction(key, body, topics) for key, body in items if key.text().lower() != "stories"]


def story_names(document: Value) -> dict[str, str]:
    """What the publisher calls each story that they name. "" drops it."""
    return {
        name.text(): _story(value)
        for key, body in document.items(_EXAMPLE)
        if key.text().lower() == "stories"
        for name, value in body.items("`Muon: The Muon optimizer` to rename a story, and `Muon: false` to drop it")
    }


def _story(value: Value) -> str:
    is_none = value.is_empty or value.text().lower() in ("false", "no", "off", "none", "drop")
    return "" if is_none else values.tidy(value.text())[:100]


def _correction(key: Value, body: Value, topics: list[str]) -> Correction:
    given = {name: value for name, value in body.fields(_NAMES, _EXAMPLE).items() if not value.is_empty}
    for name, value in given.items():
        if sum(len(each.text()) for each in value.elements() if not each.is_empty) > MAX_CHARACTERS:
            raise value.error(f"`{name}` is over the limit of {MAX_CHARACTERS:,} characters", "Shorten it.")
    lists = {
        name: given[name].texts() if name in given else ()
        for name in ("add_tags", "remove_tags", "same_as", "not_same_as")
    }
    topic = given["topic"].text() if "topic" in given else ""
    spelled = {each.casefold(): each for each in topics}
    if topic and topic.casefold() not in spelled:
        raise given["topic"].error(f"'{topic}' is not in topics.yml", "Use one of its topics, or add this one to it.")
    byline = _byline(given["authors"])._asdict() if "authors" in given else {}
    return Correction(
        _as_id(key.text()),
        key.line,
        topic=spelled.get(topic.casefold(), ""),
        add_tags=lists["add_tags"],
        remove_tags=lists["remove_tags"],
        hide="hide" in given and given["hide"].flag(),
        same_as=tuple(map(_as_id, lists["same_as"])),
        not_same_as=tuple(map(_as_id, lists["not_same_as"])),
        summary=values.tidy(given["summary"].text()) if "summary" in given else "",
        note=values.tidy(given["note"].text()) if "note" in given else "",
        pick=given["pick"].flag() if "pick" in given else None,
        story=_story(given["story"]) if "story" in given else None,
        record={name: _field(name, value) for name, value in given.items() if name in _READERS} | byline,
    )


def _byline(value: Value) -> names.Byline:
    listed = [each.text() for each in value.elements() if not each.is_empty]
    return names.byline(listed[0] if value.elements() == [value] else listed)


def _field(name: str, value: Value) -> object:
    read, example = _READERS[name]
    if not (found := read(value.text())):
        raise value.error(
            f"'{value.text()}' cannot be read as `{name}`, or could mean two things", f"Write it as in {example}."
        )
    return found


def _date(text: str) -> str:
    found = dates.iso_date(text)
    return found if len(found) > 4 or found == text else ""


def _as_id(text: str) -> str:
    """An id as people copy it: from a page's address, or from arXiv with its version."""
    return re.sub(r"^.*(?:papers/|/abs/|arxiv: ?)|(?<=\d{4})v\d+/?$|/$", "", text.lower())


def pairs(corrections: list[Correction]) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The merges that are forced, and those that are forbidden."""
    forced = [(each.id, other) for each in corrections for other in each.same_as]
    forced += [(each.id, each.record["arxiv_id"]) for each in corrections if "arxiv_id" in each.record]
    return forced, [(each.id, other) for each in corrections for other in each.not_same_as]


def by_paper(
    corrections: list[Correction], owner: dict[str, str], identified: set[str]
) -> tuple[dict[str, list[Correction]], list[str]]:
    """Corrections under the id of their paper, whichever of its ids they name, and a warning for each unknown id."""
    found, warnings = defaultdict(list), []
    for correction in corrections:
        if correction.id in owner:
            found[owner[correction.id]].append(correction)
        for named in (
            correction.id,
            *correction.same_as,
            *(id for id in correction.not_same_as if id not in identified),
        ):
            if named not in owner:
                message = f"no paper has the id '{named}'. Copy the id from the paper's address."
                warnings.append(located("corrections.yml", correction.line, message))
    return dict(found), warnings


def amended(paper: Paper, corrections: list[Correction]) -> Paper:
    changes = {name: value for each in corrections for name, value in each.record.items()}
    return replace(paper, record=replace(paper.record, **changes)) if changes else paper
