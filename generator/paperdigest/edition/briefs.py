"""Cut an entry down to what lists show of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from paperdigest.analysis import findings
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import synonyms
from paperdigest.digest import Brief, Claim
from paperdigest.markup import as_markdown
from paperdigest.model import Entry
from paperdigest.render import card
from paperdigest.search import matching, tokens
from paperdigest.store.stamps import stamp

AUTHORS, PROBLEMS = 5, 3


def brief_of(entry: Entry, queries: Sequence[tuple[str, str]], is_written: bool) -> Brief:
    record, prose = entry.paper.record, entry.prose
    searchable = tokens.of_entry(entry) if queries else ""
    search_stamp = stamp(entry.stamp, [record.authors, record.doi, record.arxiv_id, entry.written])
    summary, markdown = entry.summary, card.summary_markdown(entry)
    return Brief(
        title=entry.title,
        is_derived=entry.title_is_derived,
        summary=summary,
        summary_markdown=summary if markdown == summary else markdown,  # so that it is held only once
        note=entry.note,
        pick=entry.pick,
        authors=record.authors[:AUTHORS],
        has_code=bool(entry.code_url),
        size=1600 + 3 * (len(prose.text.encode()) + sum(len(run.html) + 40 for run in prose.runs)) // 2,
        queries=tuple(name for name, text in queries if matching.matcher(text)(searchable)),
        claims=tuple(_claims(entry)),
        problems=prose.problems[:PROBLEMS],
        is_unwritten=entry.title_is_derived and not is_written and not entry.written.headline,
        analysis_key=entry.stamp,
        search_stamp=search_stamp,
        stamp=stamp(search_stamp, [replace(record, line=None), entry.own_summary, entry.note, entry.pick]),
    )


def _claims(entry: Entry) -> Iterator[Claim]:
    for name, span in entry.analysis.claims:
        markdown = as_markdown.prose(entry.prose, span)
        if not as_markdown.is_too_dense(markdown):
            has_figure = findings.has_measure(entry.prose.text[slice(*span)])
            yield Claim(key_of(synonyms.usual_name(name)), markdown, has_figure)
