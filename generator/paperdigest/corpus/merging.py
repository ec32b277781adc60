"""One paper from all of its records."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from paperdigest import identity
from paperdigest.corpus import likeness
from paperdigest.corpus.likeness import Fingerprint
from paperdigest.model import Paper, Record, Source

Pairs = Iterable[tuple[str, str]]


class Sighting(NamedTuple):
    dump: str  # "" for a record that `identify` found, which adds to a paper but is no sighting of it
    record: Record
    print: Fingerprint


class _Clusters:
    """Union-find whose root is the earliest record, and which refuses to join what must stay apart."""

    def __init__(self, sightings: Sequence[Sighting]) -> None:
        self.parent = list(range(len(sightings)))
        self.arxiv_id = [sighting.record.arxiv_id for sighting in sightings]
        self.apart: dict[int, set[int]] = defaultdict(set)

    def root(self, member: int) -> int:
        while self.parent[member] != member:
            self.parent[member] = self.parent[self.parent[member]]
            member = self.parent[member]
        return member

    def join(self, one: int, other: int, by_force: bool = False) -> None:
        first, second = sorted((self.root(one), self.root(other)))
        two_arxiv_ids = len({self.arxiv_id[first], self.arxiv_id[second]} - {""}) > 1
        is_forbidden = any(self.root(member) == first for member in self.apart.get(second, ()))
        if first != second and not is_forbidden and (by_force or not two_arxiv_ids):
            self.parent[second] = first
            self.arxiv_id[first] = self.arxiv_id[first] or self.arxiv_id[second]
            if second in self.apart:
                self.apart[first] |= self.apart.pop(second)


def merge(sightings: Sequence[Sighting], forced: Pairs = (), forbidden: Pairs = ()) -> list[Paper]:
    """`sightings` are oldest first, and so are the papers."""
    clusters = _Clusters(sightings)
    first: dict[str, int] = {}
    for position, sighting in enumerate(sightings):
        clusters.join(first.setdefault(sighting.print.own_id, position), position)
    for one, other in forbidden:
        if one in first and other in first:
            clusters.apart[first[one]].add(first[other])
            clusters.apart[first[other]].add(first[one])
    for one, other in forced:
        if one in first and other in first:
            clusters.join(first[one], first[other], by_force=True)
    for position, sighting in enumerate(sightings):
        if sighting.record.doi:
            clusters.join(first.setdefault("doi:" + sighting.record.doi, position), position)
    _join_by_text(sightings, clusters)

    members = defaultdict(list)
    for position, sighting in enumerate(sightings):
        members[clusters.root(position)].append(sighting)
    return [_paper(group) for group in members.values() if group[0].dump]


def _join_by_text(sightings: Sequence[Sighting], clusters: _Clusters) -> None:
    first: dict[str, int] = {}
    distinct = []
    for position, sighting in enumerate(sightings):
        twin = first.setdefault(sighting.print.text_id, position)
        if twin == position:
            distinct.append(position)
        elif not _are_two_publications(sightings[twin].record, sighting.record):
            clusters.join(twin, position)
    wholes = defaultdict(list)
    for earlier, later in likeness.candidate_pairs([sightings[position].print for position in distinct]):
        one, other = distinct[earlier], distinct[later]
        records = sightings[one].record, sightings[other].record
        if clusters.root(one) == clusters.root(other) or _are_two_publications(*records):
            continue
        verdict = likeness.compare(*records)
        if verdict == "same":
            clusters.join(one, other)
        elif verdict == "cut":
            cut, whole = (one, other) if len(records[0].abstract) < len(records[1].abstract) else (other, one)
            wholes[cut].append(whole)
    # An opening that two papers share could be the start of either, so it joins neither.
    for cut in sorted(wholes, key=lambda position: -len(sightings[position].record.abstract)):
        if len(set(map(clusters.root, wholes[cut]))) == 1:
            clusters.join(cut, wholes[cut][0])


def _are_two_publications(one: Record, other: Record) -> bool:
    """Two DOIs may be a preprint and its article, but then they have one title."""
    has_two_dois = bool(one.doi and other.doi) and one.doi != other.doi
    return has_two_dois and identity.text_id(one.title) != identity.text_id(other.title)


def _paper(group: list[Sighting]) -> Paper:
    ids = list(dict.fromkeys(sighting.print.own_id for sighting in group))
    sources = tuple(Source(sighting.dump, sighting.record.line) for sighting in group if sighting.dump)
    record = _combined([sighting.record for sighting in group])
    shown = next(sighting for sighting in group if sighting.record.abstract is record.abstract)
    return Paper(ids[0], tuple(ids[1:]), record, sources, shown.print.text_id)


def _combined(records: list[Record]) -> Record:
    """The latest titled version that is not cut short, else the earliest whole one, with its gaps filled."""
    if len(records) == 1:
        return records[0]
    longest = max(len(record.abstract) for record in records)
    whole = [
        r for r in records if len(r.abstract) >= 0.8 * longest and not r.abstract.endswith(("...", "…"))
    ] or records
    best = next((record for record in reversed(whole) if record.title), None) or max(whole, key=_completeness)
    gaps = [field.name for field in fields(Record) if not getattr(best, field.name)]
    filled: dict[str, Any] = {name: value for record in records for name in gaps if (value := getattr(record, name))}
    first_hand = [record.published for record in records if record.published and not record.is_revision]
    filled |= {"published": first_hand[-1]} if best.is_revision and first_hand else {}
    filled["is_revision"] = records[0].is_revision
    return replace(best, **filled)


def _completeness(record: Record) -> bool:
    return record.abstract.endswith((".", "!", "?", "。")) or "://" in record.abstract[-150:]
