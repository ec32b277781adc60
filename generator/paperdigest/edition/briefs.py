"""Cut an entry down to what lists show of it."""

from collections.abc import Sequence
from dataclasses import replace

from paperdigest.digest import Brief
from paperdigest.model import Entry
from paperdigest.render import card, matching, words
from paperdigest.store.stamps import stamp

AUTHORS, PROBLEMS = 5, 3


def brief_of(entry: Entry, queries: Sequence[tuple[str, str]], is_written: bool) -> Brief:
    record, prose = entry.paper.record, entry.prose
    searchable = matching.of_entry(entry) if queries else ""
    search_stamp = stamp(entry.stamp, [record.authors, record.doi, record.arxiv_id, entry.written])
    return Brief(
        title=entry.title,
        is_derived=entry.title_is_derived,
        summary=entry.summary,
        summary_markdown=card.summary_markdown(entry),
        note=entry.note,
        pick=entry.pick,
        authors=record.authors[:AUTHORS],
        has_code=bool(entry.code_url),
        size=1600 + 3 * (len(prose.text.encode()) + sum(len(run.html) + 40 for run in prose.runs)) // 2,
        words=words.of_paper(entry.analysis),
        queries=tuple(name for name, text in queries if matching.matcher(text)(searchable)),
        problems=prose.problems[:PROBLEMS],
        is_unwritten=entry.title_is_derived and not is_written and not entry.written.headline,
        analysis_key=entry.stamp,
        search_stamp=search_stamp,
        stamp=stamp(search_stamp, [replace(record, line=None), entry.own_summary, entry.note, entry.pick]),
    )
