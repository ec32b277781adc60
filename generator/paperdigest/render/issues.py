"""The home page, each issue with its map, and the archive."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue, monday_of
from paperdigest.render import arrangement, subjects, word_limit
from paperdigest.render.map import Map
from paperdigest.render.page import ListPage, Page, PageSet, in_order, newest_first, sample, single
from paperdigest.render.site import Site

ISSUES_A_PAGE, LEADING_NAMES, MAX_UNDATED = 100, 4, 5


class Summary(NamedTuple):
    name: Issue
    new: int
    seen_before: int
    with_code: int
    dumps: list[str]
    leading: list[str]
    derived: int  # headlines
    noun: str


def page_sets(site: Site) -> Iterator[PageSet]:
    current, everything = site.current_issues, site.catalogue.issues.all()
    padded = [None, *current, None]
    for older, issue, newer in zip(padded, current, padded[2:], strict=False):
        version = site.version_of_issue(issue)
        # The latest is also the home page, which lists the undated issues that are kept in full.
        undated = [] if newer else [each for each in current[:-1] if not each.date][-MAX_UNDATED:]
        yield PageSet(("issue", version, older, newer, undated), partial(_pages, site, issue, older, newer, undated))
        yield PageSet(("map", version), partial(_map, site, issue))
    if not current:
        yield single(Page("index.md", "empty.md.j2", {}))
    for issue in everything[: len(everything) - len(current)]:
        yield PageSet(("old issue", site.version_of_issue(issue)), partial(_old_issue, site, issue))
    for part in newest_first("issues/index.md", everything, ISSUES_A_PAGE):
        versions = list(map(site.version_of_issue, part.items))
        yield PageSet((part.path, part.previous, versions), partial(_archive, site, part))


def with_links_from(introduction: str, address_of: Callable[[str], str]) -> str:
    """An introduction shows in several places, so its links start at the site's root, as in `content/pages`."""
    link = r"(?P<opening>\]\(<?|^ {0,3}\[[^\]\n]+\]: +<?)(?![a-z]+:|[/#<])(?P<target>[^\s)#>]+)"
    return re.sub(link, lambda found: found["opening"] + address_of(found["target"]), introduction, flags=re.MULTILINE)


def _pages(site: Site, issue: Issue, older: Issue | None, newer: Issue | None, undated: list[Issue]) -> Iterator[Page]:
    issues, has_briefing = site.catalogue.issues, site.catalogue.issues.has_briefing(issue)
    front, *rest = parts = in_order(issue.path, arrangement.cut_into_pages(arrangement.arranged(site, issue)))
    weeks_of_neighbours = [monday_of(each) for each in (older, newer) if each]
    context = {
        "issue": _summary(site, issue),
        "sections": arrangement.sections(parts),
        "older": older,
        "newer": newer,
        "introduction": site.introduction(issue),
        "week": addresses.week(issue.date) if issue.date and monday_of(issue) in weeks_of_neighbours else "",
        "has_sections": has_briefing,
        "paths": [part.path for part in parts],
    }
    leads, picks = subjects.leads_of(site, [issue]), site.papers(issues.picks(issue)) if has_briefing else []
    starts = {each.story.name: part.path for part in reversed(parts) for each in part.items if each.story}
    stories = subjects.story_views(site, issues.leading_stories(issue))
    opening = {
        **context,
        "leads": leads,
        "picks": picks,
        "lengths": word_limit.lengths(leads, picks),
        "models": subjects.models_of_briefing(leads, picks),
        "story_paths": starts,
        "stories": [(story, starts[story.name]) for story in stories],  # for overrides, whose briefing they are
        "part": front,
    }
    yield Page(front.path, "issue.md.j2", opening, papers=sample(issues.new_papers(issue) or issues.seen_before(issue)))
    for part in rest:
        yield Page(part.path, "issue.md.j2", {**context, "leads": [], "stories": [], "picks": [], "part": part})
    if not newer:
        yield Page("index.md", "home.md.j2", {**opening, "undated": undated})


def _map(site: Site, issue: Issue) -> Iterator[Page]:
    issues = site.catalogue.issues
    drawn = Map(site.papers(issues.new_papers(issue) + issues.seen_before(issue)))
    yield Page(addresses.under(issue.path, "map.md"), "map.md.j2", {"issue": issue, "map": drawn})


def _old_issue(site: Site, issue: Issue) -> Iterator[Page]:
    papers = sample(site.catalogue.issues.new_papers(issue))
    yield Page(issue.path, "old_issue.md.j2", {"issue": _summary(site, issue)}, papers=papers)


def _archive(site: Site, part: ListPage[Issue]) -> Iterator[Page]:
    yield Page(part.path, "archive.md.j2", {"part": part.showing([_summary(site, issue) for issue in part.items])})


def _summary(site: Site, issue: Issue) -> Summary:
    issues, papers = site.catalogue.issues, site.catalogue.papers
    new, seen_before = issues.new_papers(issue), issues.seen_before(issue)
    leading = [lead.name for lead in site.catalogue.leads.of(issue)]
    if not leading:
        leading = [name for name, _ in Counter(topic.name for topic in papers.topics_of(new)).most_common()]
    return Summary(
        name=issue,
        new=len(new),
        seen_before=len(seen_before),
        with_code=len(papers.with_code(new + seen_before)),
        dumps=site.catalogue.dumps.names_in(issue),
        leading=leading[:LEADING_NAMES],
        derived=len(papers.with_derived_title(new + seen_before)),
        noun=site.noun_for([issue]),
    )
