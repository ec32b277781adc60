"""The publisher's corrections, by paper id."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from paperdigest.errors import located
from paperdigest.model import Paper
from paperdigest.yamlfile import Value

_EXAMPLE = "`2403.05440:` and under it, indented, `title: A better title`"


@dataclass(frozen=True)
class Correction:
    id: str
    line: int | None
    title: str = ""
    topic: str = ""
    add_tags: tuple[str, ...] = ()
    remove_tags: tuple[str, ...] = ()
    hide: bool = False
    same_as: tuple[str, ...] = ()
    not_same_as: tuple[str, ...] = ()


def from_yaml(document: Value, topics: list[str]) -> list[Correction]:
    return [_correction(key, body, topics) for key, body in document.items(_EXAMPLE)]


def _correction(key: Value, body: Value, topics: list[str]) -> Correction:
    given = body.fields(("title", "topic", "add_tags", "remove_tags", "hide", "same_as", "not_same_as"), _EXAMPLE)
    lists = {
        name: given[name].texts() if name in given else ()
        for name in ("add_tags", "remove_tags", "same_as", "not_same_as")
    }
    topic = given["topic"].text() if "topic" in given else ""
    spelled = {each.casefold(): each for each in topics}
    if topic and topic.casefold() not in spelled:
        raise given["topic"].error(f"'{topic}' is not in topics.yml", "Use one of its topics, or add this one to it.")
    return Correction(
        _as_id(key.text()),
        key.line,
        title=given["title"].text() if "title" in given else "",
        topic=spelled.get(topic.casefold(), ""),
        add_tags=lists["add_tags"],
        remove_tags=lists["remove_tags"],
        hide="hide" in given and given["hide"].flag(),
        same_as=tuple(map(_as_id, lists["same_as"])),
        not_same_as=tuple(map(_as_id, lists["not_same_as"])),
    )


def _as_id(text: str) -> str:
    """An id as people copy it: from a page's address, or from arXiv with its version."""
    return re.sub(r"^.*(?:papers/|/abs/|arxiv: ?)|(?<=\d{4})v\d+/?$|/$", "", text.lower())


def pairs(corrections: list[Correction]) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The merges that are forced, and those that are forbidden."""
    forced = [(each.id, other) for each in corrections for other in each.same_as]
    return forced, [(each.id, other) for each in corrections for other in each.not_same_as]


def by_paper(corrections: list[Correction], papers: list[Paper]) -> tuple[dict[str, list[Correction]], list[str]]:
    """Corrections under the id of their paper, whichever of its ids they name, and a warning for each unknown id."""
    owner = {each: paper.id for paper in papers for each in (paper.id, *paper.aliases)}
    found, warnings = defaultdict(list), []
    for correction in corrections:
        if correction.id in owner:
            found[owner[correction.id]].append(correction)
        for named in (correction.id, *correction.same_as, *correction.not_same_as):
            if named not in owner:
                message = f"no paper has the id '{named}'. Copy the id from the paper's address."
                warnings.append(located("corrections.yml", correction.line, message))
    return dict(found), warnings


def retitled(paper: Paper, corrections: list[Correction]) -> Paper:
    titles = [each.title for each in corrections if each.title]
    return replace(paper, record=replace(paper.record, title=titles[-1])) if titles else paper
