"""A page for each paper, and a redirect from each id that it has had."""

from collections.abc import Iterator
from dataclasses import replace

from paperdigest.model import HIDDEN
from paperdigest.render import addresses
from paperdigest.render.page import Page
from paperdigest.render.views import Site


def pages(site: Site) -> Iterator[Page]:
    for card in site.cards.values():
        if card.entry.is_archived:
            yield Page(addresses.output(card.path), "old_paper.html.j2", {"paper": card})
        else:
            today = site.catalogue.of_paper(card.entry)
            paper = card if today["listed_in"] == card.listed_in else replace(card, **today)
            related = [site.cards[id] for id in card.entry.related]
            yield Page(card.path, "paper.md.j2", {"paper": paper, "related": related})
        for alias in card.entry.paper.aliases:
            context = {"id": card.id, "title": card.title, "target": card.path}
            yield Page(addresses.output(addresses.paper(alias)), "redirect.html.j2", context)
    for absent, reason in site.digest.left_out:
        for id in (absent.id, *absent.aliases) if reason != HIDDEN else ():
            if not site.ledger.papers[id].unpublished:
                yield Page(
                    addresses.output(addresses.paper(id)), "left_out.html.j2", {"arxiv_id": absent.record.arxiv_id}
                )
