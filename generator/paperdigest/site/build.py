"""One build, from the dumps to the swap that puts the new site in place. MkDocs renders between its two halves."""

import gc
import re
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from paperdigest import account, inputs, resources
from paperdigest.account import Account
from paperdigest.cache import Cache, folder_stamp, lock_folder, locked, program_stamp, stamp
from paperdigest.errors import DigestError
from paperdigest.progress import say, stage
from paperdigest.settings import Project
from paperdigest.site.output import Output, Rows, size_of

WARN_AT_SHARE_OF_LIMIT = 0.8
_NOT_ABOUT_PAGES = (
    "config_file_path",
    "docs_dir",
    "site_dir",
    "watch",
    "plugins",
    "hooks",
    "theme",
    "strict",
    "dev_addr",
)


class Build:
    def __init__(self, project: Project, dumps: Sequence[Path], config: MkDocsConfig, held: ExitStack) -> None:
        """`held` keeps the locks and the staging folders until the caller closes it."""
        self.started = time.monotonic()
        self.project, self.config, self.held = project, config, held
        site_dir = Path(config.site_dir).resolve()
        _check_site_dir(site_dir, project, dumps)
        self.inputs = inputs.gather(project, dumps)
        held.enter_context(lock_folder(project.cache))
        held.enter_context(locked(Path(tempfile.gettempdir(), f"paperdigest-{stamp(site_dir)}.lock")))
        # Another plugin or a hook may want to see every page, or may read files that no stamp here covers.
        self.may_reuse = len(config.plugins) == 1 and "pymdownx.snippets" not in config.markdown_extensions
        self.site, self.markdown = (Output(each, self.may_reuse) for each in (site_dir, project.content / "generated"))
        held.callback(self.site.discard)
        held.callback(self.markdown.discard)
        self.salt = _salt(project, config, self.inputs.is_example)
        self.stamp = stamp(self.salt, self.inputs.stamp)
        self.markdown_rows: Rows = {}

    def finish_if_unchanged(self) -> bool:
        outputs = (self.site, self.markdown)
        if not all(isinstance(each.about, dict) and each.about.get("stamp") == self.stamp for each in outputs):
            return False
        if not all(each.is_intact(path) for each in outputs for path in each.written):
            return False
        self.account = Account(**self.site.about["account"])
        self.account.warn(self.config.strict)
        self._tell("Nothing changed:", size_of(self.site.written))
        return True

    def analyse(self) -> None:
        from paperdigest import pipeline, render  # numpy and the models, which an unchanged site does not need
        from paperdigest.render.templates import Templates
        from paperdigest.site.writing import Writer

        gc.unfreeze()  # what the last rebuild of `serve` left
        gc.disable()  # millions of objects are about to be made, and none of them garbage
        self.held.callback(gc.enable)
        self.cache = Cache(self.project.cache)
        folders = [self.project.templates / "pages", resources.TEMPLATES / "pages"]
        templates = Templates(folders, self.config.site_name, self.config.site_url or "")
        templates.check()
        self.writer = Writer(templates, self.site, self.markdown, self.salt)
        digest = pipeline.run(self.project, self.inputs, self.cache)
        self.account = account.of(digest)
        self.account.warn(self.config.strict)
        with stage("Planning pages"):
            self.view, self.pages = render.plan(digest)
        self.site.begin()
        self.markdown.begin()

    def add_pages(self, files: Files) -> None:
        """Tell MkDocs of the pages. It builds those that `nav` may name, and all of them if others may be watching."""
        from paperdigest.render import addresses, sitemap
        from paperdigest.site import files as site_files

        site_files.drop_unused_assets(files)
        self.own_pages, taken = site_files.own_pages(files), {file.dest_uri for file in files}
        urls = [addresses.url(page.path) for page in self.pages if page.path.endswith(".md")]
        urls += [path.removesuffix("index.html") for path, _, _ in self.own_pages]
        planned = [*self.pages, *sitemap.pages(sorted(set(urls)) if self.config.site_url else [])]
        self.pages = []
        for page in (page for page in planned if addresses.output(page.path) not in taken):
            is_markdown, text = page.path.endswith(".md"), None
            is_top_level = "/" not in page.path.removesuffix("/index.md")
            if is_markdown and (is_top_level or not self.may_reuse):
                text, rows = self.writer.markdown_of(page)
                self.markdown_rows |= rows
            else:
                self.pages.append(page)
            if is_markdown:
                files.append(site_files.generated(page.path, text, self.config))

    def write(self, files: Files, nav: Navigation, environment: Environment) -> None:
        from paperdigest.site import search
        from paperdigest.site.writing import MkDocsState

        gc.freeze()
        gc.set_threshold(20_000)  # each page leaves cycles behind, which need not be looked for at once
        gc.enable()
        index = partial(search.index, self.view.current, self.own_pages, self.site, program_stamp())
        self.written = self.writer.write_all(self.pages, MkDocsState(self.config, files, nav, environment), index)

    def publish(self, mkdocs_warned: bool) -> None:
        if self.config.strict and (mkdocs_warned or self.written.warnings):
            raise DigestError("MkDocs gave warnings in strict mode", "Mend the above, or build without --strict.")
        with stage("Publishing"):
            self.markdown.finish(self.markdown_rows | self.written.markdown, {"stamp": self.stamp})
            size = self.site.finish(self.written.site, {"stamp": self.stamp, "account": asdict(self.account)})
            self.cache.drop_unused()
            self.markdown.publish()
            self.site.publish()
            self.held.close()
        self._tell("Built", size)

    def _tell(self, verb: str, size_in_bytes: int) -> None:
        self.account.tell()
        size, limit = size_in_bytes / 1e6, self.project.settings.size_limit_mb
        if limit and size > WARN_AT_SHARE_OF_LIMIT * limit:
            cure = "Set `full_issues` in mkdocs.yml to keep only recent issues in full."
            say(f"warning: the site takes {size:,.0f} MB, and the host's limit is {limit:,.0f} MB. {cure}")
        seconds = time.monotonic() - self.started
        say(f"{verb} {self.account.totals} in {seconds:.1f} s.\nThe site, {size:,.1f} MB, is in {self.site.folder}")


def _salt(project: Project, config: MkDocsConfig, is_example: bool) -> str:
    """All that any page may depend on, without a path of this machine."""
    values = repr([(name, value) for name, value in config.items() if name not in _NOT_ABOUT_PAGES]) + repr(
        dict(config.theme)
    )
    folders = [
        resources.TEMPLATES,
        project.templates,
        Path(config.docs_dir),
        *map(Path, filter(None, [config.theme.custom_dir])),
    ]
    source = project.config.read_bytes() if project.config else b""
    return stamp(program_stamp(), re.sub(r" at 0x\w+", "", values), source, is_example, *map(folder_stamp, folders))


def _check_site_dir(site_dir: Path, project: Project, dumps: Sequence[Path]) -> None:
    sources = [path.resolve() for path in (project.content, project.templates, project.cache, *dumps)]
    if site_dir.is_file() or any(path.is_relative_to(site_dir) or site_dir.is_relative_to(path) for path in sources):
        cure = "Give the site a folder of its own with --site-dir."
        raise DigestError(
            "the site cannot go here, since this is a file or overlaps with the digest's sources", cure, site_dir
        )
