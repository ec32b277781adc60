"""The stages in order: say who is who, then fold over the issues, oldest first. The cache only saves time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import subjects, topics
from paperdigest.corpus import corrections, selection
from paperdigest.digest import Chip, Digest, LeftOut, Shown
from paperdigest.edition import batches
from paperdigest.edition.batches import Batch
from paperdigest.edition.editing import Editor
from paperdigest.edition.past import Edition, Past, out_of_reach
from paperdigest.errors import located
from paperdigest.inputs import Inputs
from paperdigest.model import Entry, Tag
from paperdigest.register import Register
from paperdigest.runtime.progress import counted, stage
from paperdigest.settings import Project
from paperdigest.stages import Analyst, Shelf
from paperdigest.store import ledger as ledgers
from paperdigest.store.cache import Cache
from paperdigest.store.ledger import Ledger, PaperLine
from paperdigest.store.stamps import stamp


class Result(NamedTuple):
    digest: Digest
    ledger: Ledger  # with the next in it
    new_lines: list[PaperLine]  # for the ledger's file, if the digest is published
    identified: set[str]  # ids


def register_of(project: Project, inputs: Inputs, cache: Cache) -> Register:
    known = topics.from_yaml(inputs.topics)
    fixes = corrections.from_yaml(inputs.corrections, [*subjects.groups(), *known.groups])
    return Register(inputs, fixes, ledgers.parse(inputs.ledger, project.ledger), cache)


def run(project: Project, inputs: Inputs, cache: Cache) -> Result:
    register = register_of(project, inputs, cache)
    editor = Editor(
        project,
        cache,
        register,
        Analyst(topics.from_yaml(inputs.topics), cache),
        Shelf(inputs.interests, cache, "interest"),
        inputs.written_headlines(),
        inputs.written_cards(),
        corrections.story_names(inputs.corrections),
    )
    past = _fold(_batches(editor), editor)
    new_lines = list(register.new_lines(past.listings))
    ledger = replace(register.ledger, papers=register.ledger.papers | {line.paper: line for line in new_lines})
    return Result(_digest(past, editor, inputs), ledger, new_lines, register.identified_ids)


def _batches(editor: Editor) -> list[Batch]:
    settings = editor.project.settings
    salt = stamp(
        [settings.keep, settings.leave_out, settings.semantic and settings.semantic_model],
        [settings.interests, settings.picks, settings.queries, editor.story_names, editor.analyst.salt],
        [file.stamp for file in editor.interests.files.values()],
    )
    written = {id: (editor.headlines.get(id), editor.cards.get(id)) for id in (*editor.headlines, *editor.cards)}
    return batches.in_order(editor.register, salt, written)


def _fold(steps: Sequence[Batch], editor: Editor) -> Past:
    cache = editor.cache
    past, done = _replay(steps, editor.analyst.topics, cache)
    dumps, papers = {dump.name for batch in steps[:done] for dump in batch.dumps}, []
    for batch in steps[done:]:
        dumps.update(dump.name for dump in batch.dumps)
        papers.append([editor.register.paper(known, dumps) for known in batch.papers])
    if papers:
        editor.analyst.all([editor.job(paper) for each in papers for paper in each])
        with stage(f"Editing {counted(len(papers), 'issue')}", len(papers)) as advance:
            for batch, own in zip(steps[done:], papers, strict=True):
                edition, trace = editor.edit(batch, own, past)
                cache.store({batch.key: edition, _trace_key(batch): trace})
                past.add_papers(edition)
                past.remember(trace)
                advance(1)
    return past


def _replay(steps: Sequence[Batch], known: topics.Topics, cache: Cache) -> tuple[Past, int]:
    """The past that the unchanged batches at the start make, from the cache, and how many there are."""
    past, sizes = Past(known), []
    for batch in steps:
        edition: Edition | None = cache.load([batch.key]).get(batch.key)
        if not edition:
            break
        past.replay(edition)
        sizes.append(len(edition.listings))
        cache.used.update([*edition.cache_keys, _trace_key(batch)])
    done = len(sizes)
    if done < len(steps):
        recent = steps[out_of_reach(sizes) : done]
        past.traces = list(cache.load(list(map(_trace_key, recent))).values())
        if len(past.traces) < len(recent):
            return Past(known), 0
    return past, done


def _trace_key(batch: Batch) -> str:
    return f"{batch.key} trace"


def _digest(past: Past, editor: Editor, inputs: Inputs) -> Digest:
    register, settings, dumps = editor.register, editor.project.settings, editor.register.shelf.dumps
    old = selection.archived_dumps(dumps, settings.full_issues)
    papers, left_out = {}, []
    for id, listing in past.listings.items():
        sources = register.sources(register.papers[id])
        papers[id] = Shown(listing, past.briefs[id], register.papers[id].aliases, sources, sources[-1].dump in old)
    for id, absence in past.left_out.items():
        if id not in papers:  # or else a later record was let in
            left_out.append(
                LeftOut((id, *register.papers[id].aliases), register.sources(register.papers[id]), *absence)
            )

    introductions, warnings, cautions = inputs.introductions_by_issue({dump.issue for dump in dumps})
    warnings += register.warnings + selection.unknown_topics(past.own_topics.groups, settings)
    for dump in (*dumps, *editor.interests.dumps):
        warnings += [located(dump.name, each.line, each.reason) for each in dump.notices if each.kind == "warning"]
    if not dumps:
        warnings.append("there is no dump in what was named.")
    told = {key_of(story.derived_name) for stories in past.stories.values() for story in stories}
    for name, new_name in editor.story_names.items():
        if new_name and key_of(name) not in told:
            cautions.append(f"corrections.yml: no story is called '{name}'. Copy its name from the issue.")
    return Digest(
        dumps=dumps,
        papers=papers,
        entry=partial(_entry, editor, papers),
        left_out=left_out,
        tags=past.book.as_tags(),
        stories=past.stories,
        picks=past.picks,
        written=dict(editor.cards),
        groups=past.own_topics.groups,
        warnings=warnings,
        cautions=[*inputs.cautions, *cautions],
        archived_dumps=old,
        is_example=inputs.is_example,
        introductions=introductions,
    )


def _entry(editor: Editor, papers: dict[str, Shown], id: str) -> Entry:
    """The text of its latest records, and what its own issue settled."""
    listing, entry = papers[id].listing, editor.entry(editor.register.paper(editor.register.papers[id]))
    settled = replace(
        entry.analysis,
        topic=listing.topic.name,
        tags=tuple(map(_as_tag, listing.tags)),
        named=tuple(map(_as_tag, listing.named)),
        genre=listing.genre,
    )
    return replace(
        entry,
        analysis=settled,
        related=tuple(other for other in listing.related if not (papers[id].is_archived or papers[other].is_archived)),
        is_archived=papers[id].is_archived,
        interest=listing.interest,
        story=listing.story,
    )


def _as_tag(chip: Chip) -> Tag:
    return Tag(key_of(chip.name), chip.name, chip.kind)  # type: ignore[arg-type]
