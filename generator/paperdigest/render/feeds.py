"""Atom feeds. An entry needs a date, and dates are never invented, so undated issues are in none."""

import uuid
from collections.abc import Iterator

from paperdigest.render import addresses
from paperdigest.render.page import Page
from paperdigest.render.views import Site

MAX_ISSUES, MAX_HEADLINES, MIN_PAPERS = 15, 100, 30


def pages(site: Site) -> Iterator[Page]:
    dated = [issue for issue in site.current_issues if issue.name.date][-MAX_ISSUES:]
    issues = [(issue.name, len(issue.new), issue.new[:MAX_HEADLINES]) for issue in reversed(dated)]
    yield Page("feed.xml", "issues_feed.xml.j2", {"issues": issues})
    for tag, cards in site.tagged.items():
        if tag.kind == "topic":
            papers = [card for card in reversed(cards) if card.issues[0].date]
            latest = sum(card.issues[0] == papers[0].issues[0] for card in papers[:MAX_HEADLINES])
            context = {"tag": tag, "papers": papers[: latest + MIN_PAPERS]}
            yield Page(addresses.under(tag.path, "feed.xml"), "topic_feed.xml.j2", context)


def permanent_id(name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"paperdigest:{name}").urn
