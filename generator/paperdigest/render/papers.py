"""A page for each paper, and a redirect from each id that it has had."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from paperdigest.analysis.similarity.related import MAX_RELATED
from paperdigest.catalogue import addresses
from paperdigest.model import HIDDEN
from paperdigest.render.page import Page, PageSet, single
from paperdigest.render.site import Site

PAPERS_A_FILE = 1000  # whose newer related papers share a file


def page_sets(site: Site) -> Iterator[PageSet]:
    related = site.catalogue.related.all()
    yield from _newer_files(site, related)
    for id in site.catalogue.papers.all():
        yield PageSet(("paper", site.version_of([id, *related.get(id, ())])), partial(_pages, site, id))
    for ids, reason, arxiv_id in site.catalogue.dumps.left_out().values():
        for id in ids:
            if reason != HIDDEN and not site.ledger.papers[id].unpublished:
                yield single(Page(addresses.output(addresses.paper(id)), "left_out.html.j2", {"arxiv_id": arxiv_id}))


def _pages(site: Site, id: str) -> Iterator[Page]:
    (paper,) = site.papers([id])
    if paper.is_archived:
        yield Page(addresses.output(paper.path), "old_paper.html.j2", {"paper": paper, "sources": paper.sources})
    else:
        context = {"paper": paper, "related": site.papers(paper.related), "newer_file": _newer_file(paper.serial)}
        yield Page(paper.path, "paper.md.j2", context)
    for alias in paper.aliases:
        moved = {"id": paper.id, "title": paper.title, "target": paper.path}
        yield Page(addresses.output(addresses.paper(alias)), "redirect.html.j2", moved)


def _newer_file(serial: int) -> str:
    """A line is a paper's id, and then those of the later papers that link to it. `paper.js` reads it."""
    return f"data/newer/{serial // PAPERS_A_FILE}.txt"


def _newer_files(site: Site, related: dict[str, list[str]]) -> Iterator[PageSet]:
    serials = site.catalogue.papers.serials()
    file_of = {id: _newer_file(serial) for id, serial in serials.items()}
    papers: dict[str, list[str]] = defaultdict(list)
    linking: dict[str, list[str]] = defaultdict(list)
    for id, file in file_of.items():
        papers[file].append(id)
        for other in related.get(id, ()):
            if other in file_of:
                linking[file_of[other]].append(id)
    for file, ids in papers.items():
        yield PageSet((file, site.version_of(ids + linking[file])), partial(_newer_links, site, file, ids, serials))


def _newer_links(site: Site, file: str, ids: list[str], serials: dict[str, int]) -> Iterator[Page]:
    """By the rank that each later paper gives this one, and then the newest first."""
    links = defaultdict(list)
    for paper, later, rank in site.catalogue.related.later_links_to(ids):
        links[paper].append((rank, -serials[later], later))
    lines = [" ".join([id, *(later for _, _, later in sorted(own)[:MAX_RELATED])]) for id, own in links.items()]
    yield Page(file, "lines.txt.j2", {"text": "\n".join(lines)})
