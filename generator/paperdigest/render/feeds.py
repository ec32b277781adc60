"""Atom feeds. An entry needs a date, and dates are never invented, so undated issues are in none."""

import re
import uuid
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import TagLink
from paperdigest.render import queries, subjects, weeks
from paperdigest.render.page import Page, PageSet
from paperdigest.render.site import Site
from paperdigest.store.ledger import IssueLine
from paperdigest.store.stamps import stamp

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
        issue_of = site.catalogue.papers.newest_dated(ids, MAX_HEADLINES + MIN_PAPERS)
        in_latest = list(issue_of.values()).count(max(issue_of.values(), default=0))
        return {"tag": tag, "papers": site.papers(list(issue_of)[: in_latest + MIN_PAPERS])}

    return _feed(site, path, "topic_feed.xml.j2", (tag, site.version_of(ids)), context)


def changes(site: Site, now: str) -> Iterator[IssueLine]:
    """The ledger's lines for the issues that are new, larger, or edited while they are in the feed."""
    dated = [issue for issue in site.catalogue.issues.all() if issue.date]
    in_feed = set(dated[-MAX_ISSUES:])
    for issue in dated:
        last, size = site.ledger.issues.get(issue.name), site.catalogue.issues.count_new(issue)
        edits = _edits(site, issue) if issue in in_feed else ""
        if not last:
            yield IssueLine(issue.name, size, "", edits)
        elif size > last.size or (edits and last.edits and edits != last.edits):
            yield IssueLine(issue.name, max(size, last.size), now, edits)
        elif edits and not last.edits:  # a line of version 2
            yield last._replace(edits=edits)


def _edits(site: Site, issue: Issue) -> str:
    picked = [paper.id for paper in site.papers(site.catalogue.issues.picks(issue)) if paper.pick]
    return stamp(site.introduction(issue), picked, [(paper.id, paper.note) for paper in _noted(site, issue)])[:8]


def _noted(site: Site, issue: Issue) -> list[PublishedPaper]:
    issues = site.catalogue.issues
    return site.papers(site.catalogue.papers.with_note(issues.new_papers(issue) + issues.seen_before(issue)))


def permanent_id(name: str) -> str:
    """An issue's is made from `issues/x.md`, whatever its file is called."""
    return uuid.uuid5(uuid.NAMESPACE_URL, "paperdigest:" + re.sub(r"(issues/[^/]+)/index\.md$", r"\1.md", name)).urn


def _updated(line: IssueLine) -> str:
    """Later than when it was published if it has changed since, even where its date is in the future."""
    return max(f"{line.issue}T00:00:01Z", line.grew) if line.grew else f"{line.issue}T00:00:00Z"


def _of_issues(site: Site, latest: list[Issue], updated: dict[str, str]) -> Mapping[str, object]:
    issues = site.catalogue.issues
    picks = {issue.name: site.papers(issues.picks(issue)) for issue in latest}
    listed = {issue.name: _best_first(site, issue, picks[issue.name]) for issue in latest}
    leads = {issue.name: subjects.leads_of(site, [issue]) for issue in latest}
    return {
        "issues": [(issue, issues.count_new(issue), listed[issue.name]) for issue in latest],
        "nouns": {issue.name: site.noun_for([issue]) for issue in latest},
        "pick_counts": {name: len(own) for name, own in picks.items()},
        "updated_at": updated,
        "stories": leads,
        "introductions": {issue.name: site.introduction(issue) for issue in latest},
        "models": {
            name: sorted(
                {*subjects.models_of_briefing(leads[name], picks[name]), *subjects.models_in(own, "title", "summary")}
            )
            for name, own in listed.items()
        },
    }


def _of_weeks(site: Site, latest: list[weeks.Week]) -> Mapping[str, object]:
    return {"weeks": [weeks.view_of(site, week) for week in latest]}


def _best_first(site: Site, issue: Issue, picks: list[PublishedPaper]) -> list[PublishedPaper]:
    """The picks, every paper with a note of the publisher's, and as many others as there is room for."""
    first = list(dict.fromkeys(picks + _noted(site, issue)))
    taken = {paper.id for paper in first}
    others = site.papers(id for id in site.catalogue.issues.new_papers(issue) if id not in taken)
    others.sort(key=lambda paper: -paper.interest.score if paper.interest else 0)
    return first + others[: max(MAX_HEADLINES - len(first), 0)]


def _feed(
    site: Site, path: str, template: str, depends_on: object, context: Callable[[], Mapping[str, object]]
) -> PageSet:
    seed = site.ledger.feed_seed
    return PageSet((path, seed, depends_on), lambda: [Page(path, template, {**context(), "feed_seed": seed})])
