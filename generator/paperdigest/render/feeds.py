"""Atom feeds. An entry needs a date, and dates are never invented, so undated issues are in none."""

import re
import uuid
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.catalogue.tables import Catalogue
from paperdigest.model import TagLink
from paperdigest.render import queries, weeks
from paperdigest.render.page import Page, PageSet
from paperdigest.render.site import Site
from paperdigest.store.ledger import IssueLine, Ledger

MAX_ISSUES, MAX_HEADLINES, MIN_PAPERS = 15, 100, 30


def page_sets(site: Site) -> Iterator[PageSet]:
    issues = [issue for issue in reversed(site.current_issues) if issue.date][:MAX_ISSUES]
    updated = {issue.name: _updated(site.ledger.issues[issue.name]) for issue in issues}
    versions = list(map(site.version_of_issue, issues))
    yield _feed(site, "feed.xml", "issues_feed.xml.j2", (versions, updated), partial(_of_issues, site, issues, updated))
    latest = weeks.group_into_weeks(site)[::-1][:MAX_ISSUES]
    of_weeks = [weeks.version_of(site, week) for week in latest]
    yield _feed(site, "weeks/feed.xml", "weeks_feed.xml.j2", of_weeks, partial(_of_weeks, site, latest))
    for topic, ids in site.topic_pages.items():
        yield of_papers(site, addresses.under(topic.path, "feed.xml"), topic.link, ids)
    for query in queries.named_queries(site):
        yield of_papers(site, addresses.under(query.tag.path, "feed.xml"), query.tag, query.papers)


def of_papers(site: Site, path: str, tag: TagLink, ids: list[str]) -> PageSet:
    """The latest issue's papers, and some more."""

    def context() -> Mapping[str, object]:
        papers = site.papers(site.catalogue.papers.newest_dated(ids, MAX_HEADLINES + MIN_PAPERS))
        latest = [paper for paper in papers[:MAX_HEADLINES] if paper.issue == papers[0].issue]
        return {"tag": tag, "papers": papers[: len(latest) + MIN_PAPERS]}

    return _feed(site, path, "topic_feed.xml.j2", (tag, site.version_of(ids)), context)


def growth(catalogue: Catalogue, ledger: Ledger, now: str) -> Iterator[IssueLine]:
    """The ledger's lines for the issues that are new or larger."""
    for issue in catalogue.issues.all():
        last, size = ledger.issues.get(issue.name), catalogue.issues.count_new(issue)
        if issue.date and (not last or size > last.size):
            yield IssueLine(issue.name, size, now if last else "")


def permanent_id(name: str) -> str:
    """An issue's is made from `issues/x.md`, whatever its file is called."""
    return uuid.uuid5(uuid.NAMESPACE_URL, "paperdigest:" + re.sub(r"(issues/[^/]+)/index\.md$", r"\1.md", name)).urn


def _updated(line: IssueLine) -> str:
    """Later than when it was published if it has grown since, even where its date is in the future."""
    return max(f"{line.issue}T00:00:01Z", line.grew) if line.grew else f"{line.issue}T00:00:00Z"


def _of_issues(site: Site, latest: list[Issue], updated: dict[str, str]) -> Mapping[str, object]:
    issues = site.catalogue.issues
    return {
        "issues": [(issue, issues.count_new(issue), _best_first(site, issue)[:MAX_HEADLINES]) for issue in latest],
        "pick_counts": {issue.name: len(issues.picks(issue)) for issue in latest},
        "updated_at": updated,
        "stories": {issue.name: site.stories(issues.leading_stories(issue)) for issue in latest},
        "introductions": {issue.name: site.introduction(issue) for issue in latest},
    }


def _of_weeks(site: Site, latest: list[weeks.Week]) -> Mapping[str, object]:
    return {"weeks": [weeks.view_of(site, week) for week in latest]}


def _best_first(site: Site, issue: Issue) -> list[PublishedPaper]:
    picks = site.catalogue.issues.picks(issue)
    others = site.papers(id for id in site.catalogue.issues.new_papers(issue) if id not in picks)
    return site.papers(picks) + sorted(others, key=lambda paper: -paper.interest.score if paper.interest else 0)


def _feed(
    site: Site, path: str, template: str, depends_on: object, context: Callable[[], Mapping[str, object]]
) -> PageSet:
    seed = site.ledger.feed_seed
    return PageSet((path, seed, depends_on), lambda: [Page(path, template, {**context(), "feed_seed": seed})])
