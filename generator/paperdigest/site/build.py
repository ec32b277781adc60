"""A build, in order: from the dumps to the docs folder, through an engine, to the published site."""

import datetime
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig

from paperdigest import inputs
from paperdigest.errors import DigestError
from paperdigest.inputs import Inputs
from paperdigest.publisher import report
from paperdigest.publisher.report import Report
from paperdigest.runtime.progress import say, stage
from paperdigest.settings import Project
from paperdigest.site import portable, sources
from paperdigest.site.sources import Sources
from paperdigest.store import ledger as ledgers
from paperdigest.store import manifest
from paperdigest.store.cache import Cache
from paperdigest.store.locks import lock_folder, locked
from paperdigest.store.output import Output, size_of
from paperdigest.store.stamps import stamp

WARN_AT_SHARE_OF_LIMIT = 0.8


class EngineJob(NamedTuple):
    """What an engine is given. It renders `docs` into the staging folder of `site`."""

    project: Project
    sources: Sources
    docs: Output
    site: Output


@contextmanager
def building(
    project: Project, dumps: Sequence[Path], config: MkDocsConfig, engine: str, may_skip: bool = True
) -> Iterator[EngineJob | None]:
    """The engine works inside the `with`. It gets no job if the site is already what it would make."""
    started = time.monotonic()
    site_dir = checked_site_dir(config, project, dumps)
    with _locked_docs(project, dumps, config, engine) as (found, own, docs), ExitStack() as held:
        held.enter_context(locked(Path(tempfile.gettempdir(), f"paperdigest-{stamp(str(site_dir))}.lock")))
        site = Output(project.built_section if project.settings.path else site_dir, may_reuse=own.may_reuse_pages)
        held.callback(site.discard)
        if may_skip and _are_current(stamp(own.stamp, found.stamp, found.ledger), engine, docs, site):
            told = Report(**docs.last.about["report"])
            told.warn(config.strict)
            yield None
            verb, size = "Nothing changed:", size_of(site.last.files)
        else:
            told, docs_stamp = _write_docs(project, found, own, docs, config)
            site.begin()
            yield EngineJob(project, own, docs, site)
            with stage("Publishing"):
                # With no stamp the next build is not skipped, so that a warning lasts until it is mended.
                site.publish({"stamp": "" if site.was_warned_of else docs_stamp, "engine": engine})
                held.close()
            verb, size = "Built", size_of(site.rows)
    _warn_of_size(size / 1e6, project.settings.size_limit_mb)
    seconds = time.monotonic() - started
    told.tell(f"{verb} {told.totals} in {seconds:.1f} s.\nThe site, {size / 1e6:,.1f} MB, is in {site_dir}.")


def generate(project: Project, dumps: Sequence[Path], config: MkDocsConfig) -> None:
    """The first half of a build, and the settings with which any engine does the second."""
    with _locked_docs(project, dumps, config, "mkdocs") as (found, own, docs):
        told, _ = _write_docs(project, found, own, docs, config)
        file = portable.write(project, own)
    told.tell(f"Wrote {told.totals} to {project.generated}\nBuild it with `mkdocs build -f {file}`, or with Zensical.")


@contextmanager
def _locked_docs(
    project: Project, dumps: Sequence[Path], config: MkDocsConfig, engine: str
) -> Iterator[tuple[Inputs, Sources, Output]]:
    if not dumps:
        project.require_digest()
    with lock_folder(project.cache):
        found = inputs.gather(project, dumps)
        docs = Output(project.generated)
        try:
            yield found, sources.gather(project, config, found.is_example, engine), docs
        finally:
            docs.discard()


def _write_docs(
    project: Project, found: Inputs, own: Sources, docs: Output, config: MkDocsConfig
) -> tuple[Report, str]:
    """Returns the report, and the stamp that the inputs have from now on."""
    from paperdigest import pipeline  # numpy and the models, which an unchanged site does not need
    from paperdigest.render import feeds
    from paperdigest.render.site import Site
    from paperdigest.render.templates import Templates
    from paperdigest.site.docs_folder import DocsWriter

    templates = Templates(project.templates, config.site_name, config.site_url or "", own.rewrites_html)
    templates.check()
    cache = Cache(project.cache)
    with pipeline.run(project, found, cache) as digest:
        told = report.on_digest(digest, project)
        told = replace(told, cautions=(*told.cautions, *own.cautions))
        lost = inputs.lost_ledger(project) if found.has_ledger else []
        replace(told, warnings=(*told.warnings, *lost)).warn(config.strict)

        now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        feed_lines = _feed_lines(digest.ledger, config.site_url or "")
        site = Site(digest.catalogue, project.settings, digest.ledger, digest.introductions, digest.cards)
        issue_lines = list(feeds.changes(site, now))
        site = replace(site, ledger=digest.ledger.with_lines([*feed_lines, *issue_lines]))
        docs.begin()
        page_lines = DocsWriter(site, templates, own, docs, found.has_ledger).write()

        lines: list[ledgers.Line] = [*feed_lines, *digest.new_lines, *page_lines, *issue_lines]
        stored = ledgers.append(project.ledger, found.ledger, lines) if found.has_ledger else found.ledger
        docs_stamp = stamp(own.stamp, found.stamp, stored)
        docs.publish({"stamp": docs_stamp, "report": asdict(told)})
        if not found.is_preview:  # which leaves the digest its cache
            pipeline.tidy(digest, cache)
    return told, docs_stamp


def _feed_lines(ledger: ledgers.Ledger, site_url: str) -> list[ledgers.FeedLine]:
    """The feeds' ids are made from the site's first public address, and stay when it moves."""
    is_public = urlsplit(site_url).hostname not in (None, "127.0.0.1", "localhost", "0.0.0.0", "::1")
    return [ledgers.FeedLine(site_url)] if is_public and not ledger.feed_seed else []


def _are_current(wanted: str, engine: str, docs: Output, site: Output) -> bool:
    for_site = {"stamp": wanted, "engine": engine}
    if manifest.read_about(site.folder) != for_site:  # as on most days, when the lists of files are needed only later
        return False
    if site.last.about != for_site or (docs.last.about or {}).get("stamp") != wanted:
        return False
    return not site.damaged and not docs.damaged


def _warn_of_size(megabytes: float, limit: float) -> None:
    if limit and megabytes > WARN_AT_SHARE_OF_LIMIT * limit:
        cure = "Set `full_issues` in mkdocs.yml to keep only recent issues in full."
        say(f"warning: the site takes {megabytes:,.0f} MB, and the host's limit is {limit:,.0f} MB. {cure}")


def checked_site_dir(config: MkDocsConfig, project: Project, dumps: Sequence[Path]) -> Path:
    site_dir = Path(config.site_dir).resolve()
    inputs = [path.resolve() for path in (project.content, project.templates, project.cache, *dumps)]
    if site_dir.is_file() or any(path.is_relative_to(site_dir) or site_dir.is_relative_to(path) for path in inputs):
        problem = "the site cannot go here, since this is a file or overlaps with the digest's sources"
        raise DigestError(problem, "Give the site a folder of its own with --site-dir.", site_dir)
    return site_dir
