"""The MkDocs plugin. `paperdigest build` and plain `mkdocs build` both run through it."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, ClassVar

from jinja2 import Environment
from mkdocs.config.base import ConfigErrors, ConfigWarnings
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler

from paperdigest import resources
from paperdigest.errors import DigestError, from_os_error
from paperdigest.progress import say
from paperdigest.settings import open_project
from paperdigest.site import GENERATOR, shortcuts
from paperdigest.site.build import Build


class DigestPlugin(BasePlugin):  # type: ignore[type-arg,no-untyped-call]
    # The root, settings file and dumps of the command line. MkDocs makes the plugin itself, anew for each rebuild.
    request: ClassVar[tuple[Path, Path | None, Sequence[Path]] | None] = None

    def __init__(self) -> None:
        self.held = ExitStack()
        self.build: Build | None = None
        self.finished_html: dict[str, list[str]] = {}
        self.warnings = CountHandler(level=logging.WARNING)

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """`settings` reads the options from the file instead, with line numbers."""
        return [], []

    def start(self, config: MkDocsConfig) -> Build:
        if not self.build:
            file = Path(config.config_file_path)
            root, settings, self.dumps = self.request or (file.parent, file, ())
            self.build = Build(open_project(root, settings), self.dumps, config, self.held)
        return self.build

    def on_config(self, config: MkDocsConfig) -> None:
        build = self.start(config)
        if config.theme.name != "material":
            raise DigestError("the theme is not Material", "Set `theme: {name: material}`.", config.config_file_path)
        build.analyse()
        own = [
            folder for folder in (build.project.templates / "theme", resources.TEMPLATES / "theme") if folder.is_dir()
        ]
        after_custom_dir = 1 if config.theme.custom_dir else 0
        config.theme.dirs[after_custom_dir:after_custom_dir] = map(str, own)
        config.theme.static_templates.discard("sitemap.xml")
        config.extra["is_example"] = build.inputs.is_example
        config.use_directory_urls = True
        # MkDocs empties the site's folder before it builds, so it gets another, which is swapped in at the end.
        self.held.callback(setattr, config, "site_dir", config.site_dir)
        config.site_dir = str(build.site.staging)
        logging.getLogger("mkdocs").addHandler(self.warnings)
        self.held.callback(logging.getLogger("mkdocs").removeHandler, self.warnings)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self.start(config).add_pages(files)

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, **_: Any) -> None:
        self.nav = nav

    @event_priority(-100)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self.start(config).write(files, self.nav, env)

    @event_priority(100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        if page.file.generated_by != GENERATOR:
            return markdown
        rest, self.finished_html[page.file.src_uri] = shortcuts.take_out(markdown)
        return rest

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        return shortcuts.put_back(html, self.finished_html.pop(page.file.src_uri, []))

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        if page.file.generated_by != GENERATOR:
            return output
        return shortcuts.without_indentation(output)

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.start(config).publish(mkdocs_warned=bool(self.warnings.get_counts()))

    def on_build_error(self, *, error: Exception) -> None:
        from paperdigest.render.templates import blame_template

        self.held.close()
        explained = (
            from_os_error(error) if isinstance(error, OSError) and error.errno else blame_template(error) or error
        )
        if isinstance(explained, DigestError):
            raise Abort(f"error: {explained}") from None

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[[], None]) -> None:
        def rebuild() -> None:
            try:
                builder()
            except Abort as error:  # MkDocs would stop answering until the mistake is mended
                say(f"{error.message}\nStill serving the last good site.")

        server.builder = rebuild
        project = self.start(config).project
        server.watch(str(project.content), recursive=False)
        for path in (project.dumps, project.content / "examples", project.templates, *self.dumps):
            if path.exists():
                server.watch(str(path))
