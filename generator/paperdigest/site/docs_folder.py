"""Write the docs folder on all cores: the sets of pages that changed, and copies of all else."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.render import plan, published_data
from paperdigest.render.page import Page, PageSet
from paperdigest.render.site import Site
from paperdigest.render.templates import Templates, blaming_templates
from paperdigest.runtime import workers
from paperdigest.runtime.progress import stage
from paperdigest.search import index
from paperdigest.site.sources import Sources
from paperdigest.store.decoding import decode
from paperdigest.store.ledger import ADDRESS, PageLine
from paperdigest.store.manifest import Rows
from paperdigest.store.output import Output
from paperdigest.store.stamps import stamp

SETS_A_JOB = 10
_FLAT_ISSUE = re.compile(r"(?P<opening>\]\((?:\.\.?/)*)(?P<issue>issues/(?!index\.md)[^/)\s]+)\.md")


class _Written(NamedTuple):
    rows: Rows
    new_lines: list[PageLine]


class DocsWriter:
    def __init__(self, site: Site, templates: Templates, own: Sources, docs: Output, has_ledger: bool) -> None:
        self.site, self.templates, self.own, self.docs, self.has_ledger = site, templates, own, docs, has_ledger

    def write(self) -> list[PageLine]:
        """Returns the ledger's lines for the addresses that are new."""
        own_pages = [index.own_text(page.url, page.title, page.markdown) for page in self.own.pages]
        with stage("Planning pages"):
            llms_txt = published_data.llms_txt(self.site, self.own.description, self.own.is_example)
            changed = self._reuse(chain(plan.page_sets(self.site, own_pages), [llms_txt]))
        with stage("Writing pages and the search index", len(changed)) as advance:
            new_lines = self._write_all(changed, advance)
            closing = plan.closing_sets(self.site, list(self.docs.rows), own_pages, self.templates.site_url)
            self._write_all(self._reuse(closing), lambda _: None)
            self._copy(self.own.files)
        return new_lines

    def _reuse(self, sets: Iterable[PageSet]) -> list[tuple[str, PageSet]]:
        """Keep the sets that the last build left whole, and return the others, each under its key."""
        changed = []
        for each in sets:
            key = stamp([self.own.docs_stamp, each.depends_on])
            kept = self.docs.whole_sets.get(key)
            # Only planning a page gives its line, and the ledger may have lost some, as when a push failed.
            if kept and not any(map(self._lacks_line, kept)):
                self.docs.rows |= {path: self.docs.last.files[path] for path in kept}
            else:
                changed.append((key, each))
        return changed

    def _write_all(self, sets: Sequence[tuple[str, PageSet]], advance: Callable[[int], None]) -> list[PageLine]:
        def work(number: int) -> _Written:  # a set holds functions, which cannot be sent to a worker
            return self._write_set(*sets[number])

        written = workers.spread(work, range(len(sets)), SETS_A_JOB, advance, can_be_pickled=False)
        new_lines = []
        for rows, lines in written:
            self.docs.rows |= rows
            new_lines += lines
        return new_lines

    def _write_set(self, key: str, pages: PageSet) -> _Written:
        written = _Written({}, [])
        with blaming_templates():
            for page in pages.plan():
                if addresses.output(page.path) in self.own.taken or page.path in self.own.files:
                    continue
                data = self.templates.render(page).encode() if isinstance(page, Page) else page.data
                written.rows.update(self.docs.write(page.path, key, data))
                if isinstance(page, Page) and self._lacks_line(page.path):
                    written.new_lines.append(PageLine(addresses.url(page.path), page.name[:200], page.papers))
        return written

    def _lacks_line(self, path: str) -> bool:
        url = addresses.url(path)
        return self.has_ledger and url not in self.site.ledger.pages and bool(ADDRESS.fullmatch(url))

    def _copy(self, files: dict[str, Path]) -> None:
        for path, source in files.items():
            data = source.read_bytes()
            if path.endswith(".md"):
                data = _with_real_issue_paths(decode(data, source), files).encode()
            self.docs.rows |= self.docs.write(path, "", data)


def _with_real_issue_paths(markdown: str, own_files: dict[str, Path]) -> str:
    """Publishers link to `issues/x.md`, as `addresses.flat_name` says, but the file is `issues/x/index.md`."""

    def mended(link: re.Match[str]) -> str:
        return link.group() if f"{link['issue']}.md" in own_files else f"{link['opening']}{link['issue']}/index.md"

    return _FLAT_ISSUE.sub(mended, markdown)
