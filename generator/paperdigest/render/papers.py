"""A page for each paper, and a redirect from each id that it has had."""

from collections import defaultdict
from collections.abc import Iterator

from paperdigest.analysis.similarity.related import MAX_RELATED
from paperdigest.catalogue import addresses
from paperdigest.model import HIDDEN
from paperdigest.render.card import Card
from paperdigest.render.page import Page
from paperdigest.render.views import Site

PAPERS_A_FILE = 1000  # whose newer related papers share a file


def pages(site: Site) -> Iterator[Page]:
    newer: dict[int, dict[str, list[tuple[int, Card]]]] = defaultdict(lambda: defaultdict(list))
    for card in site.cards.values():
        if card.is_archived:
            context = {"paper": card, "sources": card.sources}
            yield Page(addresses.output(card.path), "old_paper.html.j2", context)
        else:
            related = [other for id in card.listing.related if not (other := site.cards[id]).is_archived]
            file = _newer_file(card.serial // PAPERS_A_FILE)
            yield Page(card.path, "paper.md.j2", {"paper": card, "related": related, "newer_file": file})
            for rank, other in enumerate(related):
                if card.issues[0].date != other.issues[0].date:
                    newer[other.serial // PAPERS_A_FILE][other.id].append((rank, card))
        for alias in card.aliases:
            moved = {"id": card.id, "title": card.title, "target": card.path}
            yield Page(addresses.output(addresses.paper(alias)), "redirect.html.j2", moved)
    for number in sorted({card.serial // PAPERS_A_FILE for card in site.current}):
        lines = [" ".join([id, *_closest(links)]) for id, links in newer[number].items()]
        yield Page(_newer_file(number), "lines.txt.j2", {"text": "\n".join(lines)})
    for absent in site.digest.left_out:
        for id in absent.ids if absent.reason != HIDDEN else ():
            if not site.ledger.papers[id].unpublished:
                yield Page(addresses.output(addresses.paper(id)), "left_out.html.j2", {"arxiv_id": absent.arxiv_id})


def _newer_file(number: int) -> str:
    """A line is a paper's id, and then those of the later papers that link to it. `paper.js` reads it."""
    return f"data/newer/{number}.txt"


def _closest(links: list[tuple[int, Card]]) -> list[str]:
    """By the rank that each later paper gives this one, and then the newest first."""
    ranked = sorted((rank, -card.serial, card.id) for rank, card in links)
    return [id for _, _, id in ranked[:MAX_RELATED]]
