"""From dumps to the catalogue: say which records are which paper, then fold over the issues, oldest first."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from typing import NamedTuple

from paperdigest.analysis import cached
from paperdigest.analysis.paper import ToAnalyse
from paperdigest.catalogue import database
from paperdigest.catalogue.tables import Catalogue
from paperdigest.corpus import corrections, selection
from paperdigest.errors import located
from paperdigest.inputs import Inputs
from paperdigest.inputs.merged_papers import MergedPapers
from paperdigest.inputs.parsed_dumps import ParsedDumps
from paperdigest.issue import doubts, own_topics, steps
from paperdigest.issue.editor import Editor
from paperdigest.issue.steps import Step
from paperdigest.model import Paper, WrittenCard, WrittenHeadline
from paperdigest.runtime.progress import counted, stage
from paperdigest.settings import Project
from paperdigest.store.cache import Cache
from paperdigest.store.ledger import Ledger, PaperLine
from paperdigest.store.stamps import stamp


class Digest(NamedTuple):
    catalogue: Catalogue
    ledger: Ledger  # with the next in it
    new_lines: list[PaperLine]  # for the ledger's file, if the digest is published
    identified: set[str]  # ids
    introductions: dict[str, str]  # Markdown, by issue
    cards: dict[str, WrittenCard]
    is_example: bool
    warnings: list[str]
    cautions: list[str]


@contextmanager
def run(project: Project, inputs: Inputs, cache: Cache) -> Iterator[Digest]:
    """The caller holds the lock on the cache's folder for as long as it reads the catalogue."""
    # A preview of other dumps has a catalogue of its own, and leaves the digest's as it is.
    file = cache.folder and cache.folder / ("preview.sqlite" if inputs.is_preview else "catalogue.sqlite")
    with closing(database.Database(file)) as tables:
        yield _brought_up_to_date(Catalogue(tables), project, inputs, cache)


def tidy(digest: Digest, cache: Cache) -> None:
    """Drop from the cache all that this digest does not need."""
    cache.used.update(digest.catalogue.cache_keys())
    cache.drop_unused()
    if cache.folder:
        database.delete(cache.folder / "preview.sqlite")


def _brought_up_to_date(catalogue: Catalogue, project: Project, inputs: Inputs, cache: Cache) -> Digest:
    merged = MergedPapers(project, inputs, cache)
    editor = Editor(
        project,
        cache,
        catalogue,
        merged,
        ParsedDumps(inputs.interests, cache, "interest"),
        inputs.written_headlines(),
        inputs.written_cards(),
        corrections.story_names(inputs.corrections),
    )
    _fold(_steps(editor), editor)
    new_lines = list(merged.new_ledger_lines(set(catalogue.papers.all())))
    introductions, warnings, cautions = inputs.introductions_by_issue({dump.issue for dump in merged.parsed.dumps})
    return Digest(
        catalogue,
        merged.ledger.with_lines(new_lines),
        new_lines,
        merged.identified_ids,
        introductions,
        dict(editor.cards),
        inputs.is_example,
        warnings=[*warnings, *_warnings(editor)],
        cautions=[*inputs.cautions, *cautions, *doubts.of_corrections(editor), *doubts.of_interests(editor)],
    )


def _steps(editor: Editor) -> list[Step]:
    settings = editor.project.settings
    salt = stamp(
        [settings.keep, settings.leave_out, settings.semantic and settings.semantic_model],
        [settings.interests, settings.picks, settings.queries, editor.story_names, editor.merged.topics],
        [file.stamp for file in editor.examples.files.values()],
    )
    written = {id: (editor.headlines.get(id), editor.cards.get(id)) for id in (*editor.headlines, *editor.cards)}
    return steps.in_order(editor.merged, salt, written)


def _fold(wanted: Sequence[Step], editor: Editor) -> None:
    """A step's key covers those before it, so the catalogue is right for as far as the keys agree."""
    catalogue, present = editor.catalogue, set(editor.catalogue.step_keys())
    missing = [step for step in wanted if step.key not in present]
    papers = [list(map(editor.merged.paper, step.papers.values())) for step in missing]
    to_analyse = [[ToAnalyse(paper.record, _written_headline(paper, editor)) for paper in own] for own in papers]
    analysed = cached.analyse_in_groups(to_analyse, editor.merged.topics, editor.cache)
    with closing(analysed), catalogue.database.changing():
        catalogue.keep_in_full(0)  # an issue is edited as if nothing were archived
        catalogue.go_back_to(len(wanted) - len(missing))
        if missing:
            first = next(analysed)  # so that a single issue's editing is timed apart from its analysis
            with stage(f"Editing {counted(len(missing), 'issue')}", len(missing)) as advance:
                for step, own, analyses in zip(missing, papers, chain([first], analysed), strict=True):
                    editor.edit(step, own, analyses)
                    advance(1)
        catalogue.keep_in_full(editor.project.settings.full_issues)


def _written_headline(paper: Paper, editor: Editor) -> WrittenHeadline | None:
    """That of its card, or else of `content/headlines/`."""
    card, line = editor.cards.get(paper.text_id), editor.headlines.get(paper.text_id)
    if paper.record.title:
        return None
    if card and card.headline:
        return WrittenHeadline(card.headline, is_by_a_person=not card.is_by_model("headline"))
    return line if line and line.text else None


def _warnings(editor: Editor) -> Iterator[str]:
    dumps = editor.merged.parsed.dumps
    yield from editor.merged.warnings
    groups = own_topics.starting_groups(editor.merged.topics) | editor.catalogue.topics.groups()
    yield from selection.unknown_topics(groups, editor.project.settings)
    for dump in (*dumps, *editor.examples.dumps):
        yield from (located(dump.name, each.line, each.reason) for each in dump.notices if each.kind == "warning")
    if not dumps:
        yield "there is no dump in what was named."
