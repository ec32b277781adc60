"""An issue's stories, with the publisher's corrections, and their names as tags."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity import stories
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.tagging import tags
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.corpus.corrections import Correction
from paperdigest.model import Entry


class Draft(NamedTuple):
    name: str
    derived_name: str
    members: tuple[str, ...]
    untagged: frozenset[str]  # members from which the publisher took its name as a tag


def drafts(
    entries: Sequence[Entry], vectors: Chunk, fixes: Mapping[str, list[Correction]], names: Mapping[str, str]
) -> list[Draft]:
    """The leading ones first. Two that the publisher gives one name are one story."""
    renamed = {key_of(old): new for old, new in names.items()}
    moves = {e.id: fix.story for e in entries for fix in fixes.get(e.id, ()) if fix.story is not None}
    groups = [
        (found.name, [entries[place].id for place in found.members if entries[place].id not in moves])
        for found in stories.find([entry.analysis for entry in entries], vectors)
    ]
    by_key: dict[str, Draft] = {}
    for derived_name, members in [*groups, *((name, [id]) for id, name in moves.items())]:
        name = renamed.get(key_of(derived_name), derived_name)
        if key := key_of(name):
            known = by_key.get(key, Draft(name, derived_name, (), frozenset()))
            untagged = {id for id in members for fix in fixes.get(id, ()) if key in map(key_of, fix.remove_tags)}
            by_key[key] = known._replace(members=(*known.members, *members), untagged=known.untagged | untagged)
    return [draft for draft in by_key.values() if len(draft.members) > 1]


def with_stories(entries: Sequence[Entry], found: Sequence[Draft], topics: Topics) -> list[Entry]:
    story_of = {id: draft for draft in found for id in draft.members}
    told = []
    for entry in entries:
        if draft := story_of.get(entry.id):
            entry = replace(entry, story=draft.name)
            if entry.id not in draft.untagged:
                entry = replace(entry, analysis=tags.with_tag(entry.analysis, tags.tag_for(draft.name, topics)))
        told.append(entry)
    return told
