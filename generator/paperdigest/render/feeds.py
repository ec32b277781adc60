"""Atom feeds. An entry needs a date, and dates are never invented, so undated issues are in none."""

import re
import uuid
from collections.abc import Iterator, Mapping, Sequence

from paperdigest.catalogue import addresses
from paperdigest.digest import Chip
from paperdigest.render.card import Card
from paperdigest.render.page import Page
from paperdigest.render.queries import Query
from paperdigest.render.views import Issue, Site
from paperdigest.render.weeks import Week
from paperdigest.store.ledger import IssueLine

MAX_ISSUES, MAX_HEADLINES, MIN_PAPERS = 15, 100, 30


def pages(site: Site, weeks: list[Week], queries: list[Query], grown: list[IssueLine]) -> Iterator[Page]:
    dated = [issue for issue in site.current_issues if issue.name.date][-MAX_ISSUES:][::-1]
    lines = site.ledger.issues | {line.issue: line for line in grown}
    updated = {name: _updated(name, line.grew) for name, line in lines.items()}
    context = {
        "issues": [(issue.name, len(issue.new), _best_first(issue)[:MAX_HEADLINES]) for issue in dated],
        "pick_counts": {issue.name.name: len(issue.picks) for issue in dated},
        "updated_at": {issue.name.name: updated[issue.name.name] for issue in dated},
        "stories": {issue.name.name: issue.leading_stories for issue in dated},
        "introductions": {issue.name.name: issue.introduction for issue in dated},
    }
    yield _feed(site, "feed.xml", "issues_feed.xml.j2", context)
    yield _feed(site, "weeks/feed.xml", "weeks_feed.xml.j2", {"weeks": weeks[::-1][:MAX_ISSUES]})
    topics = [(tag, cards) for tag, cards in site.tagged.items() if tag.kind == "topic"]
    for tag, cards in [*topics, *((query.tag, query.cards) for query in queries)]:
        yield of_papers(site, addresses.under(tag.path, "feed.xml"), tag, cards)


def _updated(day: str, grew: str) -> str:
    """Later than when it was published if it has grown since, even where its date is in the future."""
    return max(f"{day}T00:00:01Z", grew) if grew else f"{day}T00:00:00Z"


def of_papers(site: Site, path: str, tag: Chip, cards: Sequence[Card]) -> Page:
    dated = (card for card in reversed(cards) if card.issues[0].date)
    papers = sorted(dated, key=lambda card: (card.issues[0].name, card.is_pick), reverse=True)
    latest = sum(card.issues[0] == papers[0].issues[0] for card in papers[:MAX_HEADLINES])
    return _feed(site, path, "topic_feed.xml.j2", {"tag": tag, "papers": papers[: latest + MIN_PAPERS]})


def growth(site: Site, now: str) -> Iterator[IssueLine]:
    """The ledger's lines for the issues that are new or larger."""
    for issue in (issue for issue in site.issues if issue.name.date):
        last = site.ledger.issues.get(issue.name.name)
        if not last or len(issue.new) > last.size:
            yield IssueLine(issue.name.name, len(issue.new), now if last else "")


def permanent_id(name: str) -> str:
    """An issue's is made from `issues/x.md`, whatever its file is called."""
    return uuid.uuid5(uuid.NAMESPACE_URL, "paperdigest:" + re.sub(r"(issues/[^/]+)/index\.md$", r"\1.md", name)).urn


def _best_first(issue: Issue) -> list[Card]:
    others = [card for card in issue.new if card not in issue.picks]
    return issue.picks + sorted(others, key=lambda card: -card.listing.interest.score if card.listing.interest else 0)


def _feed(site: Site, path: str, template: str, context: Mapping[str, object]) -> Page:
    return Page(path, template, {**context, "feed_seed": site.ledger.feed_seed})
