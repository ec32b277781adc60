"""What scripts and assistants read: each issue's `papers.json`, and `llms.txt`."""

import json
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue
from paperdigest.render import export, selection
from paperdigest.render.page import DataFile, Page, PageSet
from paperdigest.render.site import Site

VERSION = 1  # of both
LISTED_ISSUES, LISTED_LEADS = 14, 4


class ListedIssue(NamedTuple):
    label: str
    file: str
    papers: int
    leads: list[str]


def page_sets(site: Site) -> Iterator[PageSet]:
    # A paper loses its links to those that leave `full_issues`, though nothing else of it changes.
    related = site.catalogue.related.to_changed_papers() if site.settings.full_issues else {}
    for issue in site.catalogue.issues.all():
        ids = selection.in_issue(site.catalogue, issue) if related else []
        linked = [other for id in ids for other in related.get(id, ())]
        depends_on = "papers.json", site.version_of_issue(issue), site.version_of(linked)
        yield PageSet(depends_on, partial(_papers_json, site, issue))


def llms_txt(site: Site, description: str, is_example: bool) -> PageSet:
    def plan() -> Iterator[Page]:
        issues = [_listed(site, issue) for issue in reversed(site.catalogue.issues.all()[-LISTED_ISSUES:])]
        context = {"description": description, "is_example": is_example, "issues": issues, "version": VERSION}
        yield Page("llms.txt", "llms.txt.j2", context)

    return PageSet(("llms.txt", site.version, description, is_example), plan)


def _path_of(issue: Issue) -> str:
    return addresses.under(issue.path, "papers.json")


def _papers_json(site: Site, issue: Issue) -> Iterator[DataFile]:
    papers = list(map(export.as_object, site.catalogue.papers.each(selection.in_issue(site.catalogue, issue))))
    for paper in papers:
        del paper["abstract"]
    document = {
        "version": VERSION,
        "issue": issue.name,
        "date": issue.date and issue.date.isoformat(),
        "papers": papers,
    }
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"
    yield DataFile(_path_of(issue), text.encode(errors="backslashreplace"))  # which JSON reads as half of a pair


def _listed(site: Site, issue: Issue) -> ListedIssue:
    leads = [lead.name for lead in site.catalogue.leads.of(issue)[:LISTED_LEADS]]
    return ListedIssue(issue.label, _path_of(issue), len(selection.in_issue(site.catalogue, issue)), leads)
