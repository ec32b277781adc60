"""Run MkDocs for `paperdigest build` and `paperdigest serve`."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort, ConfigurationError

from paperdigest import resources, yamlfile
from paperdigest.errors import DigestError
from paperdigest.progress import say
from paperdigest.settings import Project
from paperdigest.site.plugin import DigestPlugin


def build(project: Project, dumps: Sequence[Path], site_dir: Path | None, strict: bool) -> None:
    with _mkdocs(project, dumps) as options:
        site_dir = site_dir or (None if project.config else project.root / "site")
        config = load_config(**options, strict=strict or None, site_dir=str(site_dir.resolve()) if site_dir else None)
        plugin = next(each for each in config.plugins.values() if isinstance(each, DigestPlugin))
        with plugin.held:
            if not plugin.start(config).finish_if_unchanged():
                mkdocs_build(config)


def serve(project: Project, dumps: Sequence[Path], port: int) -> None:
    from mkdocs.commands.serve import serve as mkdocs_serve

    with _mkdocs(project, dumps) as options:
        mkdocs_serve(**options, dev_addr=f"127.0.0.1:{port}", livereload=True)


class _Messages(logging.Handler):
    """MkDocs' warnings, and where it serves. Its errors end in an exception, which is then told once."""

    last_error = ""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.ERROR:
            self.last_error = message
        elif record.levelno == logging.WARNING:
            say(f"warning: {message}")
        elif "Serving on" in message:
            say(message)


@contextmanager
def _mkdocs(project: Project, dumps: Sequence[Path]) -> Iterator[dict[str, Any]]:
    """Yields the options for loading the configuration: the project's own, or else that of a new digest."""
    DigestPlugin.request = (project.root, project.config, dumps)
    messages, logger = _Messages(), logging.getLogger("mkdocs")
    logger.addHandler(messages)
    logger.setLevel(logging.INFO)
    pages = project.content / "pages"
    starter = resources.TEMPLATES / "starter"
    defaults = {
        "config_file": str(starter / "mkdocs.yml"),
        "docs_dir": str((pages if pages.is_dir() else starter / "content/pages").resolve()),
    }
    try:
        yield {"config_file": str(project.config)} if project.config else defaults
    except (Abort, ConfigurationError) as error:
        if error.message.startswith("error: "):
            say(error.message)
            raise SystemExit(1) from None
        raise _in_settings(messages.last_error or error.message, project) from None


def _in_settings(message: str, project: Project) -> DigestError:
    name = re.match(r"Config value '(\w+)'", message)
    settings = yamlfile.load(project.config).items("") if project.config and name else []
    line = next((key.line for key, _ in settings if name and key.text() == name[1]), None)
    return DigestError(" ".join(message.split()).rstrip("."), "Mend that setting.", project.config, line)
