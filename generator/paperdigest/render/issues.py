"""The home page, each issue with its map, and the archive."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue
from paperdigest.render import arrangement
from paperdigest.render.arrangement import Placed
from paperdigest.render.map import Map
from paperdigest.render.page import ListPage, Page, PageSet, in_order, newest_first, sample, single
from paperdigest.render.site import Site, StoryView

ISSUES_A_PAGE, LEADING_NAMES, MAX_UNDATED = 100, 4, 5


class Summary(NamedTuple):
    name: Issue
    new: int
    seen_before: int
    with_code: int
    dumps: list[str]
    leading: list[str]
    derived: int  # headlines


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
    context = {
        "issue": _summary(site, issue),
        "sections": arrangement.sections(parts),
        "older": older,
        "newer": newer,
        "introduction": site.introduction(issue),
        "week": addresses.week(issue.date) if issue.date else "",
        "has_sections": has_briefing,
        "paths": [part.path for part in parts],
    }
    opening = {
        **context,
        "stories": _leading_stories(site, issue, parts),
        "picks": site.papers(issues.picks(issue)) if has_briefing else [],
        "part": front,
    }
    yield Page(front.path, "issue.md.j2", opening, papers=sample(issues.new_papers(issue) or issues.seen_before(issue)))
    for part in rest:
        yield Page(part.path, "issue.md.j2", {**context, "stories": [], "picks": [], "part": part})
    if not newer:
        yield Page("index.md", "home.md.j2", {**opening, "undated": undated})


def _leading_stories(site: Site, issue: Issue, parts: list[ListPage[Placed]]) -> list[tuple[StoryView, str]]:
    """Each with the path of the page that it starts on."""
    starts = {each.story.name: part.path for part in reversed(parts) for each in part.items if each.story}
    return [(story, starts[story.name]) for story in site.stories(site.catalogue.issues.leading_stories(issue))]


def _map(site: Site, issue: Issue) -> Iterator[Page]:
    issues, groups = site.catalogue.issues, list(dict.fromkeys(site.catalogue.topics.groups().values()))
    drawn = Map(site.papers(issues.new_papers(issue) + issues.seen_before(issue)), groups)
    yield Page(addresses.under(issue.path, "map.md"), "map.md.j2", {"issue": issue, "map": drawn})


def _old_issue(site: Site, issue: Issue) -> Iterator[Page]:
    papers = sample(site.catalogue.issues.new_papers(issue))
    yield Page(issue.path, "old_issue.md.j2", {"issue": _summary(site, issue)}, papers=papers)


def _archive(site: Site, part: ListPage[Issue]) -> Iterator[Page]:
    yield Page(part.path, "archive.md.j2", {"part": part.showing([_summary(site, issue) for issue in part.items])})


def _summary(site: Site, issue: Issue) -> Summary:
    issues, papers = site.catalogue.issues, site.catalogue.papers
    new, seen_before = issues.new_papers(issue), issues.seen_before(issue)
    leading = [story.name for story in issues.leading_stories(issue)]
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
    )
