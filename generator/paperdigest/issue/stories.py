"""An issue's stories, with the publisher's corrections, and their names as tags."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity import stories
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.tagging import tags
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.corpus.corrections import Correction
from paperdigest.model import Analysis


class Grouping(NamedTuple):
    """A story before its tag is entered."""

    name: str
    derived_name: str
    members: tuple[str, ...]
    untagged: frozenset[str]  # members from which the publisher took its name as a tag


def find(
    analyses: Mapping[str, Analysis], vectors: Chunk, fixes: Mapping[str, list[Correction]], renamed: Mapping[str, str]
) -> list[Grouping]:
    """The leading ones first. Two that the publisher gives one name are one story."""
    ids = list(analyses)
    moves = {id: fix.story for id in ids for fix in fixes.get(id, ()) if fix.story is not None}
    groups = [
        (found.name, [ids[place] for place in found.members if ids[place] not in moves])
        for found in stories.find(list(analyses.values()), vectors)
    ]
    by_key: dict[str, Grouping] = {}
    for derived_name, members in [*groups, *((name, [id]) for id, name in moves.items())]:
        name = renamed.get(key_of(derived_name), derived_name)
        if key := key_of(name):
            known = by_key.get(key, Grouping(name, derived_name, (), frozenset()))
            either = {key, key_of(derived_name)}
            untagged = {id for id in members for fix in fixes.get(id, ()) if either & set(map(key_of, fix.remove_tags))}
            by_key[key] = known._replace(members=(*known.members, *members), untagged=known.untagged | untagged)
    return [grouping for grouping in by_key.values() if len(grouping.members) > 1]


def with_their_tags(analyses: Mapping[str, Analysis], found: Iterable[Grouping], topics: Topics) -> dict[str, Analysis]:
    tagged = dict(analyses)
    for grouping in found:
        for id in grouping.members:
            if id not in grouping.untagged:
                tagged[id] = tags.with_tag(analyses[id], tags.tag_for(grouping.derived_name, topics))
    return tagged
