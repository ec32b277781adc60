"""Give the docs folder to MkDocs, and render the pages that changed on all cores."""

import logging
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import NamedTuple

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler

from paperdigest.catalogue import addresses
from paperdigest.render.templates import blaming_templates
from paperdigest.runtime import workers
from paperdigest.runtime.batches import cut
from paperdigest.runtime.progress import counted, stage
from paperdigest.site.build import EngineJob
from paperdigest.site.config import PLUGIN
from paperdigest.site.quick_markdown import Converter
from paperdigest.site.sources import THEME_FOLDER
from paperdigest.store.manifest import Rows

PAGES_A_JOB = 10
_UNUSED_ASSET = re.compile(
    r"sitemap\.xml$|assets/(javascripts/(lunr|workers)/|(javascripts/bundle|stylesheets/\w+)\.\w+\.min\.\w+\.map$)"
)
_COMPONENT = re.compile(r'(<\w+ class="[\w-]+") data-md-component="(?:header|container|main|content)">')
_UNUSED_MARKUP = re.compile(
    r'<(?:input class="md-toggle" data-md-toggle=[^>]*>|label class="md-overlay"[^>]*></label>'
    r'|div data-md-component="skip">.{0,200}?</div>|div data-md-component="announce">\n</div>'
    r'|div class="md-dialog" [^>]*>\n<div [^>]*></div>\n</div>)\n',
    re.DOTALL,
)


class MkDocsState(NamedTuple):
    config: MkDocsConfig
    files: Files
    nav: Navigation
    environment: Environment


class _LinkTarget(File):
    """A file that links can lead to, but that MkDocs' own loop neither builds nor copies."""

    def is_documentation_page(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        pass


class _Files(Files):
    """The link targets are made when a link asks for one, since a day's pages link to few of them."""

    def __init__(self, files: Files, job: EngineJob) -> None:
        super().__init__(files)
        self.job = job
        self._target = cache(self._make_target)

    def get_file_from_path(self, path: str) -> File | None:
        return self.src_uris.get(path) or self._target(posixpath.normpath(path))

    def _make_target(self, path: str) -> File | None:
        folder = path.removesuffix(".md")
        others = [each for each in (f"{folder}/index.md", f"{folder}/index.html") if addresses.flat_name(each) == path]
        is_ours = any(each in self.job.docs.rows for each in (path, *others))
        return self.src_uris.get(path) or (_file(_LinkTarget, path, self.job) if is_ours else None)


def add(job: EngineJob, given: Files, config: MkDocsConfig) -> tuple[Files, list[str]]:
    """MkDocs builds the pages that `nav` names, and all of them if others may be watching. Returns the rest too."""
    files = _Files(given, job)
    for file in list(files):
        # The docs folder has our own assets, with only those overrides that are fit to use.
        is_replaced = _UNUSED_ASSET.match(file.src_uri) or file.src_uri.startswith("assets/digest/")
        if is_replaced and file.src_dir != config.docs_dir:
            files.remove(file)
    known, left, nav = {file.src_uri for file in files}, [], str(config.nav)
    for path in job.docs.rows:
        if path in known or path.startswith(THEME_FOLDER):
            continue
        is_in_nav = path == "index.md" or ("/" not in path.removesuffix("/index.md") and path in nav)
        if path.endswith(".md") and (is_in_nav or not job.sources.may_reuse_pages):
            files.append(_file(File, path, job))
        else:
            left.append(path)
        if not job.sources.may_reuse_pages:  # another plugin may make a list of its own from these
            for name in filter(None, (path, addresses.flat_name(path))):
                if name not in files.src_uris and (target := files.get_file_from_path(name)):
                    files.append(target)
    return files, left


def render(paths: list[str], job: EngineJob, mkdocs: MkDocsState) -> bool:
    """Returns whether MkDocs warned of any page."""
    changed = []
    for path in paths:
        if not path.endswith(".md"):
            job.site.rows |= job.site.share(path, job.docs)
        elif row := job.site.reuse(addresses.output(path), _key(path, job)):
            job.site.rows |= row
        else:
            changed.append(path)
    jobs = cut(changed, PAGES_A_JOB)
    convert: Callable[[Page], None]
    if (job.project.templates / "pages").is_dir():  # overrides may hold any Markdown, so MkDocs itself converts it
        convert = partial(Page.render, config=mkdocs.config, files=mkdocs.files)
    else:
        convert = Converter(mkdocs.config, mkdocs.files).render
    work = partial(_render, job=job, mkdocs=mkdocs, convert=convert)
    with stage(f"Rendering {counted(len(changed), 'page')}", len(jobs)) as advance:
        results = workers.spread(work, jobs, advance=advance, can_be_pickled=False)
    for rows, _ in results:
        job.site.rows.update(rows)
    return any(warned for _, warned in results)


@contextmanager
def counting_warnings() -> Iterator[CountHandler]:
    warnings, logger = CountHandler(level=logging.WARNING), logging.getLogger("mkdocs")
    logger.addHandler(warnings)
    try:
        yield warnings
    finally:
        logger.removeHandler(warnings)


def compact(html: str) -> str:
    """Without Material's indentation, which is a third of a page, and the parts that only its script would use."""
    pieces = re.split(r"(<pre\b.*?</pre>|<textarea\b.*?</textarea>)", html, flags=re.DOTALL)
    pieces[::2] = [re.sub(r"\n\s+", "\n", piece) for piece in pieces[::2]]
    return _COMPONENT.sub(r"\1>", _UNUSED_MARKUP.sub("", "".join(pieces))).lstrip()


def _file(kind: type[File], path: str, job: EngineJob) -> File:
    folders = str(job.docs.folder), str(job.site.staging)
    file = kind(path, *folders, True, dest_uri=addresses.output(path), inclusion=InclusionLevel.NOT_IN_NAV)
    file.generated_by = PLUGIN
    return file


def _key(path: str, job: EngineJob) -> str:
    size, checksum = job.docs.rows[path].measures
    return f"{job.sources.stamp[:12]}{size:x}-{checksum:x}"


def _render(
    paths: Sequence[str], job: EngineJob, mkdocs: MkDocsState, convert: Callable[[Page], None]
) -> tuple[Rows, bool]:
    rows: Rows = {}
    with blaming_templates(), counting_warnings() as warnings:
        for path in paths:
            before = warnings.get_counts()
            html = _html(_file(File, path, job), mkdocs, convert).encode(errors="xmlcharrefreplace")
            # A page that MkDocs warned of is made again next time, so that the warning lasts until it is mended.
            rows |= job.site.write(
                addresses.output(path), _key(path, job) if warnings.get_counts() == before else "", html
            )
    return rows, bool(warnings.get_counts())


def _html(file: File, mkdocs: MkDocsState, convert: Callable[[Page], None]) -> str:
    """The steps of MkDocs' own loop, which runs on one core and holds every page in memory."""
    page = Page(None, file, mkdocs.config)
    page.read_source(mkdocs.config)
    convert(page)
    template = mkdocs.environment.get_template(page.meta.get("template", "main.html"))
    return compact(template.render(get_context(mkdocs.nav, [file], mkdocs.config, page)))
