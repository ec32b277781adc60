"""The commands. Each imports what it needs when it runs, since a build with nothing to do must start fast."""

import datetime
import enum
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from paperdigest.errors import DigestError, from_os_error
from paperdigest.runtime.progress import counted, say
from paperdigest.settings import Project
from paperdigest.site.config import name_and_address, open_project
from paperdigest.store.resources import DISTRIBUTION

if TYPE_CHECKING:
    from paperdigest.pipeline import Digest

app = typer.Typer(
    help="Turn dumps of paper abstracts into a static site.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # whose help shows a flag as taking a value
)

Dumps = Annotated[
    list[Path] | None, typer.Argument(metavar="[DUMP]...", help="Files or folders. The default is content/dumps.")
]


class Format(enum.StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    bibtex = "bibtex"
    ris = "ris"


class LetterFormat(enum.StrEnum):
    html = "html"
    markdown = "markdown"
    slack = "slack"


class Engine(enum.StrEnum):
    mkdocs = "mkdocs"
    zensical = "zensical"


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"paperdigest {metadata.version(DISTRIBUTION)}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def build(
    dumps: Dumps = None,
    site_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the site goes. The default is site.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Treat warnings as errors.")] = False,
    engine: Annotated[Engine, typer.Option(case_sensitive=False, help="What renders the Markdown.")] = Engine.mkdocs,
) -> None:
    """Build the site."""
    from paperdigest.site import commands

    commands.build(open_project(Path()), dumps or [], site_dir, strict, engine.value)


@app.command()
def generate(dumps: Dumps = None) -> None:
    """Write content/generated, and settings that build it with plain MkDocs or Zensical."""
    from paperdigest.site import commands

    commands.generate(open_project(Path()), dumps or [])


@app.command()
def serve(
    dumps: Dumps = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on, at 127.0.0.1.")] = 8000,
) -> None:
    """Serve the site, and rebuild it when a dump changes."""
    from paperdigest.site import commands

    commands.serve(open_project(Path()), dumps or [], port)


@app.command()
def export(
    dumps: Dumps = None,
    format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.jsonl,
    issue: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only this issue: its date, an undated dump's name, or `latest`.")
    ] = None,
    query: Annotated[str | None, typer.Option(metavar="TEXT", help="Only what this finds, as a named query.")] = None,
) -> None:
    """Print the papers to standard output."""
    from paperdigest.publisher import report
    from paperdigest.render import export as formats
    from paperdigest.render import selection

    project = open_project(Path())
    text = io.StringIO(newline="")  # so that a slow reader of the output does not hold the lock
    with _digest(project, dumps or []) as digest:
        told = report.on_digest(digest, project)
        told.warn(strict=False)
        ids = selection.chosen(digest.catalogue, issue, query)
        formats.WRITERS[format](digest.catalogue.papers.each(ids), text)
    _standard_output().write(text.getvalue())
    sys.stdout.flush()
    share = "" if issue is None and query is None else f"{counted(len(ids), 'paper')}, out of "
    told.tell(f"Exported {share}{told.totals}.")


@app.command()
def newsletter(
    issue: Annotated[str, typer.Option(metavar="DATE", help="The default is the latest issue.")] = "",
    week: Annotated[bool, typer.Option("--week", help="The latest week, or that of --issue.")] = False,
    format: Annotated[LetterFormat, typer.Option(case_sensitive=False)] = LetterFormat.markdown,
) -> None:
    """Print the picks and a short list by topic, for a mail or a chat. It sends nothing."""
    from paperdigest.render import newsletter as letters
    from paperdigest.render import selection, slack
    from paperdigest.render.page import Page
    from paperdigest.render.site import Site
    from paperdigest.render.templates import Templates, blaming_templates

    project = open_project(Path())
    project.require_digest()
    site_name, site_url = name_and_address(project)
    names = selection.names_for(issue) if issue else []
    with _digest(project, []) as digest, blaming_templates():
        site = Site(digest.catalogue, project.settings, digest.ledger, digest.introductions, digest.cards)
        letter = letters.letter_for(site, site_url, names, week, datetime.date.today())
        if format == LetterFormat.slack:
            text = slack.message(letter, site_name, site_url)
        else:
            template = "newsletter.md.j2" if format == LetterFormat.markdown else "newsletter.html.j2"
            text = Templates(project.templates, site_name, site_url).render(Page("", template, {"letter": letter}))
    _standard_output().write(text)


@contextmanager
def _digest(project: Project, dumps: list[Path]) -> Iterator["Digest"]:
    """Outside a digest it leaves no cache behind."""
    from paperdigest import inputs, pipeline
    from paperdigest.store.cache import Cache
    from paperdigest.store.locks import lock_folder

    cache = Cache(project.cache if project.config else None)
    with (
        lock_folder(project.cache) if project.config else nullcontext(),
        pipeline.run(project, inputs.gather(project, dumps), cache) as digest,
    ):
        yield digest


def _standard_output() -> TextIO:
    sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
    return sys.stdout


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Start a new digest, ready to commit and push."""
    from paperdigest.publisher import starter

    starter.write(folder)


@app.command()
def add(files: Annotated[list[Path], typer.Argument(metavar="FILE...")]) -> None:
    """Check files, and copy them into content/dumps under dated names. Of a mail, only its papers are stored."""
    from paperdigest.publisher import adding

    adding.add(open_project(Path()), files)


@app.command()
def fetch() -> None:
    """Write dated dumps from the sources in mkdocs.yml."""
    from paperdigest.fetch import fetch_all

    fetch_all(open_project(Path()))


@app.command()
def identify(
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help="Look up at most so many papers.")] = None,
    if_enabled: Annotated[bool, typer.Option("--if-enabled", help="Only under `identify: true`.")] = False,
) -> None:
    """Look up papers that have no title. This sends words of their abstracts to arXiv and others."""
    from paperdigest.fetch import identifying

    project = open_project(Path())
    if project.settings.identify or not if_enabled:
        identifying.identify(project, limit)


@app.command()
def write(
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Write at most so many headlines or cards.")
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="Redo what no person has mended.")] = False,
) -> None:
    """Write headlines with a small language model, or whole cards with the chat model under `writer`."""
    from paperdigest import writer

    writer.write(open_project(Path()), limit, again)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the work is spread over processes instead
    # At Python's 700, a large digest's fingerprints are searched for cycles too often.
    gc.set_threshold(10_000, 50, 100)
    try:
        app()
    except (DigestError, OSError) as error:
        say(f"error: {from_os_error(error) if isinstance(error, OSError) else error}")
        sys.exit(1)
    finally:
        gc.freeze()  # or Python looks through all objects once more as it exits
