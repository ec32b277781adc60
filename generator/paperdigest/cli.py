"""The commands. Each imports what it needs when it runs, since a build with nothing to do must start fast."""

import enum
import gc
import os
import sys
from contextlib import nullcontext
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from paperdigest.errors import DigestError, from_os_error
from paperdigest.progress import say
from paperdigest.resources import DISTRIBUTION
from paperdigest.site.config import open_project

app = typer.Typer(
    help="Turn dumps of paper abstracts into a static site.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)

Dumps = Annotated[
    list[Path] | None, typer.Argument(metavar="[DUMP]...", help="Files or folders. The default is content/dumps.")
]


class Format(enum.StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    bibtex = "bibtex"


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
def export(dumps: Dumps = None, format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.jsonl) -> None:
    """Print every paper to standard output."""
    from paperdigest import export as formats
    from paperdigest import inputs, pipeline, report
    from paperdigest.store.cache import Cache
    from paperdigest.store.locks import lock_folder

    project = open_project(Path())
    found = inputs.gather(project, dumps or [])
    with lock_folder(project.cache) if project.config else nullcontext():
        digest = pipeline.run(project, found, Cache(project.cache if project.config else None))
    told = report.of(digest)
    told.warn(strict=False)
    write = {Format.jsonl: formats.write_jsonl, Format.csv: formats.write_csv, Format.bibtex: formats.write_bibtex}
    sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
    write[format](digest.entries, sys.stdout)
    sys.stdout.flush()
    told.tell(f"Exported {told.totals}.")


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Start a new digest, ready to push."""
    from paperdigest.publisher import starter

    starter.write(folder)


@app.command()
def add(files: Annotated[list[Path], typer.Argument(metavar="FILE...")]) -> None:
    """Check files, and copy them into content/dumps under dated names."""
    from paperdigest.publisher import adding

    adding.add(open_project(Path()), files)


@app.command()
def fetch() -> None:
    """Write dated dumps from the sources in mkdocs.yml."""
    from paperdigest.fetch import fetch_all

    fetch_all(open_project(Path()))


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the work is spread over processes instead
    try:
        app()
    except (DigestError, OSError) as error:
        say(f"error: {from_os_error(error) if isinstance(error, OSError) else error}")
        sys.exit(1)
    finally:
        gc.freeze()  # or Python spends seconds at exit looking for garbage
