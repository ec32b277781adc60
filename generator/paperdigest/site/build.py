"""One build, from the dumps to the swap that puts the new site in place. MkDocs renders between its two halves."""

import gc
import re
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.config.defaults import MkDocsConfig

from paperdigest import account, inputs, resources
from paperdigest.account import Account
from paperdigest.cache import Cache, folder_stamp, lock_folder, locked, program_stamp, stamp
from paperdigest.errors import DigestError
from paperdigest.progress import say, stage
from paperdigest.settings import Project
from paperdigest.site.output import Output

if TYPE_CHECKING:
    from paperdigest.render.page import Page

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
        self.site, self.markdown = Output(site_dir), Output(project.content / "generated")
        held.callback(self.site.discard)
        held.callback(self.markdown.discard)
        self.salt = _salt(project, config, self.inputs.is_example)
        self.stamp = stamp(self.salt, self.inputs.stamp)
        # Another plugin or a hook may want to see every page, or may read files that no stamp here covers.
        self.may_reuse = len(config.plugins) == 1 and "pymdownx.snippets" not in config.markdown_extensions
        self.keys: dict[str, str] = {}
        self.search_keys: Future[dict[str, str]] = Future()

    def finish_if_unchanged(self) -> bool:
        outputs = (self.site, self.markdown)
        if not self.may_reuse or not all(
            isinstance(each.about, dict) and each.about.get("stamp") == self.stamp for each in outputs
        ):
            return False
        if not all(each.is_intact(path) for each in outputs for path in each.written):
            return False
        self.account = Account(**self.site.about["account"])
        self.account.warn(self.config.strict)
        self._tell("Nothing changed:", self.site)
        return True

    def analyse(self) -> None:
        from paperdigest import pipeline, render  # numpy and the models, which an unchanged site does not need
        from paperdigest.render.templates import Templates

        gc.disable()  # millions of objects are about to be made, and none of them garbage
        self.held.callback(gc.enable)
        self.cache = Cache(self.project.cache)
        folders = [self.project.templates / "pages", resources.TEMPLATES / "pages"]
        self.templates = Templates(folders, self.config.site_name, self.config.site_url or "")
        self.templates.check()
        digest = pipeline.run(self.project, self.inputs, self.cache)
        self.account = account.of(digest)
        self.account.warn(self.config.strict)
        with stage("Planning pages"):
            self.view, self.pages = render.plan(digest)
        self.site.begin()
        self.markdown.begin()

    def write(self, own_pages: list[tuple[str, str, str]], taken: set[str]) -> dict[str, str | None]:
        """Write all but the HTML of Markdown pages. Returns their text, or None where the last build's HTML serves."""
        from paperdigest.render import addresses, sitemap
        from paperdigest.site import search

        indexer = self.held.enter_context(ThreadPoolExecutor(1))
        self.search_keys = indexer.submit(search.index, self.view.current, own_pages, self.site, program_stamp())
        pages = [page for page in self.pages if addresses.output(page.path) not in taken]
        urls = [addresses.url(page.path) for page in pages if page.path.endswith(".md")]
        urls += [path.removesuffix("index.html") for path, _, _ in own_pages]
        pages += [page for page in sitemap.pages(urls if self.config.site_url else []) if page.path not in taken]
        with stage("Writing Markdown", len(pages)) as advance:
            texts = {}
            for page in pages:
                texts |= self._write(page, addresses.output(page.path))
                advance(1)
        gc.freeze()
        gc.enable()
        self.held.callback(gc.unfreeze)
        return texts

    def publish(self) -> None:
        with stage("Finishing the search index"):
            self.keys |= self.search_keys.result()
        with stage("Publishing"):
            self.markdown.finish({}, {"stamp": self.stamp})
            self.site.finish(self.keys, {"stamp": self.stamp, "account": asdict(self.account)})
            self.cache.drop_unused()
            self.markdown.publish()
            self.site.publish()
            self.held.close()
        self._tell("Built", self.site)

    def _write(self, page: "Page", output_path: str) -> dict[str, str | None]:
        key = stamp(self.salt, page.key)
        if not page.path.endswith(".md"):
            if not self.site.reuse(page.path, key):
                self.site.write(page.path, key, self.templates.render(page))
            return {}
        text = None
        if not self.markdown.reuse(page.path, key):
            self.markdown.write(page.path, key, text := self.templates.render(page))
        may_be_in_nav = page.path.count("/") == page.path.endswith("/index.md")
        if self.may_reuse and not may_be_in_nav and self.site.reuse(output_path, key):
            return {page.path: None}
        self.keys[output_path] = key
        return {page.path: text or self.templates.render(page)}

    def _tell(self, verb: str, site: Output) -> None:
        self.account.tell()
        size, limit = (
            sum(row[1] for row in (site.rows or site.written).values()) / 1e6,
            self.project.settings.size_limit_mb,
        )
        if limit and size > WARN_AT_SHARE_OF_LIMIT * limit:
            cure = "Set `full_issues` in mkdocs.yml to keep only recent issues in full."
            say(f"warning: the site takes {size:,.0f} MB, and the host's limit is {limit:,.0f} MB. {cure}")
        say(
            f"{verb} {self.account.totals} in {time.monotonic() - self.started:.1f} s. The site, {size:,.1f} MB, is in {site.folder}"
        )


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
