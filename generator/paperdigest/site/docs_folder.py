"""Write the docs folder on all cores: the pages that changed, the search index, and copies of all else."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from paperdigest.catalogue import addresses
from paperdigest.render import Plan, search_index
from paperdigest.render.page import Page, cut
from paperdigest.render.templates import Templates, blaming_templates
from paperdigest.runtime import workers
from paperdigest.runtime.progress import counted, stage
from paperdigest.site.sources import Sources
from paperdigest.store.decoding import decode
from paperdigest.store.manifest import Rows
from paperdigest.store.output import Output
from paperdigest.store.stamps import program_stamp, stamp

PAGES_A_JOB = 50
_FLAT_ISSUE = re.compile(r"(\]\((?:\.\.?/)*)(issues/(?!index\.md)[^/)\s]+)\.md")  # see `addresses.flat_name`


def write(plan: Plan, templates: Templates, own: Sources, docs: Output) -> None:
    pages = [page for page in plan.pages if addresses.output(page.path) not in own.taken and page.path not in own.files]
    changed = []
    for page in pages:
        key = stamp([own.docs_stamp, page.template, page.context])
        if row := docs.reuse(page.path, key):
            docs.rows |= row
        else:
            changed.append((page, key))
    jobs: list[Callable[[], Rows]] = [partial(_index, part, docs) for part in plan.index_parts]
    jobs += [partial(_copy, own.files, docs)]
    jobs += [partial(_render, some, templates, docs) for some in cut(changed, PAGES_A_JOB)]
    with stage(f"Writing {counted(len(changed), 'page')} and the search index", len(jobs)) as advance:
        for rows in workers.spread(lambda job: jobs[job](), range(len(jobs)), advance=advance, can_be_pickled=False):
            docs.rows |= rows


def _index(part: search_index.Part, docs: Output) -> Rows:
    key = stamp(program_stamp(), part.facts)
    rows = {path: row for path, row in docs.last.files.items() if row[0] == key}
    if rows and all(map(docs.is_intact, rows)):
        return rows
    rows = {}
    for path, data in search_index.files(part):
        rows |= docs.write(path, key, data)
    return rows


def _render(pages: Sequence[tuple[Page, str]], templates: Templates, docs: Output) -> Rows:
    rows: Rows = {}
    with blaming_templates():
        for page, key in pages:
            rows |= docs.write(page.path, key, templates.render(page).encode())
    return rows


def _copy(files: dict[str, Path], docs: Output) -> Rows:
    rows: Rows = {}
    for path, source in files.items():
        data = source.read_bytes()
        if path.endswith(".md"):
            text = decode(data, source)
            data = _FLAT_ISSUE.sub(
                lambda link: link[0] if link[2] + ".md" in files else link.expand(r"\1\2/index.md"), text
            ).encode()
        rows |= docs.reuse(path, stamp(data)) or docs.write(path, stamp(data), data)
    return rows
