"""The steps of the fold: each dated issue is a batch, and all undated dumps, which have no order, are one."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from paperdigest.model import Dump
from paperdigest.register import Known, Register
from paperdigest.store.stamps import stamp


class Batch(NamedTuple):
    dumps: list[Dump]
    papers: list[Known]  # new, or seen again
    key: str  # of all that its edition depends on


def in_order(register: Register, salt: str, written: Mapping[str, object]) -> list[Batch]:
    """`written` is what `write` wrote, by the id of an abstract's text."""
    dumps: dict[date | None, list[Dump]] = {}
    for dump in register.shelf.dumps:
        dumps.setdefault(dump.date, []).append(dump)
    day_of = {dump.name: dump.date for dump in register.shelf.dumps}
    papers: dict[date | None, list[Known]] = {day: [] for day in dumps}
    facts: dict[date | None, list[object]] = {day: [] for day in dumps}
    for known in register.papers.values():
        identified = [each for each in known.sightings if each.is_identified]
        for each in known.sightings:
            if not each.is_identified:
                day = day_of[each.dump]
                if not papers[day] or papers[day][-1] is not known:
                    papers[day].append(known)
                facts[day].append((known.id, each.dump, each.number, written.get(each.print.text_id)))
                facts[day] += [(register.file_stamp(i), i.number, written.get(i.print.text_id)) for i in identified]
    batches, key = [], salt
    for day, own in dumps.items():
        fixes = [fix for known in papers[day] for fix in register.fixes.get(known.id, ())]
        in_file_order = [replace(fix, line=None) for fix in sorted(fixes, key=lambda fix: fix.line or 0)]
        corrected = [known.id for known in papers[day] if known.id in register.fixes]
        stamps = [(dump.issue, register.shelf.files[dump.name].stamp) for dump in own]
        key = stamp(key, stamps, facts[day], in_file_order, corrected)
        batches.append(Batch(own, papers[day], key))
    return batches
