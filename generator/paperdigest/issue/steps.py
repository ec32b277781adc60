"""The steps of the fold: each dated issue is one, and all undated dumps, which have no order, are one more."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from paperdigest.corpus.merging import RecordPlace
from paperdigest.inputs.merged_papers import MergedPapers
from paperdigest.model import Dump
from paperdigest.store.stamps import stamp


class Step(NamedTuple):
    dumps: list[Dump]
    papers: dict[str, list[RecordPlace]]  # new or seen again, each with its records up to this step
    key: str  # of all that it and the steps before it depend on


def in_order(merged: MergedPapers, salt: str, written: Mapping[str, object]) -> list[Step]:
    """`written` is what `write` wrote, by the id of an abstract's text."""
    dumps: dict[date | None, list[Dump]] = {}
    for dump in merged.parsed.dumps:
        dumps.setdefault(dump.date, []).append(dump)
    step_of = {dump.name: number for number, own in enumerate(dumps.values()) for dump in own}
    papers: list[dict[str, list[RecordPlace]]] = [{} for _ in dumps]
    for id, places in merged.places.items():
        for number in {step_of[place.dump] for place in places if not place.is_identified}:
            papers[number][id] = [place for place in places if place.is_identified or step_of[place.dump] <= number]

    steps, key = [], salt
    for own_dumps, own_papers in zip(dumps.values(), papers, strict=True):
        files = [(dump.issue, dump.date_source, merged.parsed.files[dump.name].stamp) for dump in own_dumps]
        facts = [_facts(places, merged, written) for places in own_papers.values()]
        corrected = [id for id in own_papers if id in merged.fixes]
        fixes = sorted((fix for id in corrected for fix in merged.fixes[id]), key=lambda fix: fix.line or 0)
        key = stamp(key, files, facts, corrected, [replace(fix, line=None) for fix in fixes])
        steps.append(Step(own_dumps, own_papers, key))
    return steps


def _facts(places: list[RecordPlace], merged: MergedPapers, written: Mapping[str, object]) -> tuple[object, ...]:
    ids = merged.ids(places)
    records = [(merged.file_stamp(place), place.number, written.get(place.print.text_id)) for place in places]
    return ids, merged.serial(ids), records
