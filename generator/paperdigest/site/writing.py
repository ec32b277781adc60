"""Write the pages that changed and reuse the others, on all cores."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from jinja2 import Environment
from mkdocs.commands.build import _build_page, _populate_page
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import CountHandler

from paperdigest import workers
from paperdigest.cache import stamp
from paperdigest.progress import counted, stage
from paperdigest.render import addresses
from paperdigest.render.page import Page
from paperdigest.render.templates import Templates, blame_template
from paperdigest.site import files as site_files
from paperdigest.site.output import Output, Rows

PAGES_A_JOB = 20


class Written(NamedTuple):
    site: Rows
    markdown: Rows
    warnings: int = 0


class MkDocsState(NamedTuple):
    config: MkDocsConfig
    files: Files
    nav: Navigation
    environment: Environment


@dataclass(frozen=True)
class Writer:
    templates: Templates
    site: Output
    markdown: Output
    salt: str

    def markdown_of(self, page: Page) -> tuple[str, Rows]:
        text = self.templates.render(page)
        return text, self.markdown.write(page.path, stamp(self.salt, page.key), text)

    def write_all(self, pages: list[Page], mkdocs: MkDocsState, index: Callable[[], Rows]) -> Written:
        """The search index is the first job, since it is the longest."""

        def run(start: int) -> Written:
            return Written(index(), {}) if start < 0 else self._write_some(pages[start : start + PAGES_A_JOB], mkdocs)

        starts = [-1, *range(0, len(pages), PAGES_A_JOB)]
        with stage(f"Rendering {counted(len(pages), 'page')} and the search index", len(starts)) as advance:
            results = workers.spread(run, starts, advance=advance, can_be_pickled=False)
        return Written(
            {path: row for each in results for path, row in each.site.items()},
            {path: row for each in results for path, row in each.markdown.items()},
            sum(each.warnings for each in results),
        )

    def _write_some(self, pages: list[Page], mkdocs: MkDocsState) -> Written:
        written, warnings = Written({}, {}), CountHandler(level=logging.WARNING)
        logging.getLogger("mkdocs").addHandler(warnings)
        try:
            for page in pages:
                self._write(page, mkdocs, written)
        except Exception as error:  # only this process has the traceback that names the template
            raise (blame_template(error) or error) from None
        finally:
            logging.getLogger("mkdocs").removeHandler(warnings)
        return written._replace(warnings=len(warnings.get_counts()))

    def _write(self, page: Page, mkdocs: MkDocsState, written: Written) -> None:
        key, output_path = stamp(self.salt, page.key), addresses.output(page.path)
        reused = self.site.reuse(output_path, key)
        if not page.path.endswith(".md"):
            written.site.update(reused or self.site.write(page.path, key, self.templates.render(page)))
            return
        if reused and (markdown := self.markdown.reuse(page.path, key)):
            written.site.update(reused)
            written.markdown.update(markdown)
            return
        text, markdown = self.markdown_of(page)
        if not reused:
            # The two steps of MkDocs' own loop, which runs on one core and holds every page in memory.
            built = MkDocsPage(None, site_files.generated(page.path, text, mkdocs.config), mkdocs.config)
            _populate_page(built, mkdocs.config, mkdocs.files)
            _build_page(built, mkdocs.config, [built.file], mkdocs.nav, mkdocs.environment)
        written.site.update(reused or self.site.enter(output_path, key))
        written.markdown.update(markdown)
