"""The stages in order: read, merge, analyse, select, relate, rank. The cache only saves time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from paperdigest import stages
from paperdigest.analysis.tagging import subjects, topics
from paperdigest.corpus import continuity, corrections, merging, selection
from paperdigest.errors import located
from paperdigest.inputs import Inputs
from paperdigest.model import Digest, Dump, Entry, Paper
from paperdigest.progress import stage
from paperdigest.settings import Project
from paperdigest.store import ledger as ledgers
from paperdigest.store.cache import Cache
from paperdigest.store.ledger import Ledger, PaperLine


class Selected(NamedTuple):
    """The first half, which is all that `write` and `identify` need."""

    dumps: list[Dump]
    entries: list[Entry]
    left_out: list[tuple[Paper, str]]
    known: topics.Topics
    groups: dict[str, str]
    written: dict[str, str]
    ledger: Ledger
    new_lines: list[PaperLine]
    warnings: list[str]
    identified: set[str]  # ids


def select(project: Project, inputs: Inputs, cache: Cache) -> Selected:
    known = topics.from_yaml(inputs.topics)
    fixes = corrections.from_yaml(inputs.corrections, [*subjects.groups(), *known.groups])
    ledger, written = ledgers.parse(inputs.ledger, project.ledger), inputs.written_headlines()
    dumps, sightings = stages.read(inputs.dumps, cache)
    identified = stages.read(inputs.identified, cache, "identified file")[1]
    sightings += [each._replace(dump="") for each in identified]
    with stage("Merging repeats"):
        forced, forbidden = corrections.pairs(fixes)
        heirs = continuity.successors(sightings, ledger, forbidden)
        forced, forbidden = ([(heirs.get(a, a), heirs.get(b, b)) for a, b in each] for each in (forced, forbidden))
        papers = continuity.with_old_ids(merging.merge(sightings, forced, forbidden), heirs)
    identified_ids = {each.print.own_id for each in identified}
    fixes_of, warnings = corrections.by_paper(fixes, papers, identified_ids)
    papers = [corrections.amended(paper, fixes_of.get(paper.id, [])) for paper in papers]
    entries, groups = stages.corrected(stages.analyse(papers, written, known, cache), fixes_of, known)
    entries, left_out = selection.select(entries, fixes_of, groups, project.settings)
    new_lines = list(continuity.new_lines(papers, {entry.id for entry in entries}, sightings, ledger))
    return Selected(dumps, entries, left_out, known, groups, written, ledger, new_lines, warnings, identified_ids)


def run(project: Project, inputs: Inputs, cache: Cache) -> tuple[Digest, Ledger, list[PaperLine]]:
    """Also the ledger as it was read, and what is to be added to it if the digest is published."""
    found = select(project, inputs, cache)
    old = selection.archived_dumps(found.dumps, project.settings.full_issues)
    entries = [replace(e, is_archived=True) if e.paper.sources[-1].dump in old else e for e in found.entries]
    entries = stages.relate(entries, project, cache)
    examples = stages.read(inputs.interests, cache, "interest")[0]
    entries = stages.rank(entries, examples, project.settings.interests, found.known, cache)

    introductions, warnings = inputs.introductions_by_issue({dump.issue for dump in found.dumps})
    warnings += (
        found.warnings + selection.unknown_topics(found.groups, project.settings) + _warnings([*found.dumps, *examples])
    )
    digest = Digest(
        dumps=tuple(found.dumps),
        entries=tuple(entries),
        left_out=tuple(found.left_out),
        groups=found.groups,
        warnings=(*warnings, *([] if found.dumps else ["there is no dump in what was named."])),
        archived_dumps=old,
        is_example=inputs.is_example,
        introductions=introductions,
        unwritten=sum(entry.title_is_derived and entry.paper.text_id not in found.written for entry in entries),
    )
    return digest, found.ledger, found.new_lines


def _warnings(dumps: Sequence[Dump]) -> list[str]:
    return [located(d.name, n.line, n.reason) for d in dumps for n in d.notices if n.kind == "warning"]
