"""Which papers an export holds: all, or those of an issue or a query."""

from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue
from paperdigest.catalogue.tables import Catalogue
from paperdigest.corpus import dates
from paperdigest.errors import DigestError
from paperdigest.search import matching, tokens


def chosen(catalogue: Catalogue, issue: str | None, query: str | None) -> list[str]:
    ids = catalogue.papers.all() if issue is None else in_issue(catalogue, _issue_named(catalogue, issue))
    if query is None:
        return ids
    if not tokens.words(query):
        raise DigestError("the query has no word", "Write it as in the site's search box.")
    matches = matching.matcher(query)
    return [document.id for document in catalogue.documents.each(ids) if matches(document.line)]


def in_issue(catalogue: Catalogue, issue: Issue) -> list[str]:
    """All that its page shows: the new ones, and then revisions and repeats."""
    return catalogue.issues.new_papers(issue) + catalogue.issues.seen_before(issue)


def names_for(typed: str) -> list[str]:
    """What an issue that is asked for may be called: as it was typed, or by the date that this spells."""
    days = [day.isoformat() for day in dates.readings(typed.replace("/", "-"))]
    if len(days) > 1:
        raise DigestError(f"'{typed}' could be {days[0]} or {days[1]}", "Write it as one of those.")
    return [typed, *days]


def _issue_named(catalogue: Catalogue, typed: str) -> Issue:
    """An undated one goes by its dump's name, or by its folder on the site."""
    issues = catalogue.issues.all()
    by_name = {"latest": issues[-1]} if issues else {}
    by_name |= {
        name.casefold(): issue for issue in issues for name in (addresses.url(issue.path).split("/")[1], issue.name)
    }
    for name in names_for(typed.strip()):
        if name.casefold() in by_name:
            return by_name[name.casefold()]
    latest = ", ".join(issue.name for issue in issues[-5:]) or "none"
    raise DigestError(f"there is no issue '{typed}'", f"The latest are: {latest}.")
