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
    yield from _newer_files(site)
    changed = site.catalogue.related.to_changed_papers()
    for id in site.catalogue.papers.all():
        yield PageSet(("paper", site.version_of([id, *changed.get(id, ())])), partial(_pages, site, id))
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


def _newer_files(site: Site) -> Iterator[PageSet]:
    papers = defaultdict(list)
    for id, serial in site.catalogue.papers.serials().items():
        papers[_newer_file(serial)].append(id)
    for file, ids in papers.items():
        # Any issue can move a linking paper out of `full_issues`, or back in.
        links = site.version if site.settings.full_issues else site.catalogue.related.last_step_linking_to(ids)
        yield PageSet((file, site.version_of(ids), links), partial(_newer_links, site, file, ids))


def _newer_links(site: Site, file: str, ids: list[str]) -> Iterator[Page]:
    """By the rank that each later paper gives this one, and then the newest first."""
    links = defaultdict(list)
    for age, (paper, later, rank) in enumerate(site.catalogue.related.later_links_to(ids)):
        links[paper].append((rank, -age, later))
    lines = [" ".join([id, *(later for _, _, later in sorted(own)[:MAX_RELATED])]) for id, own in links.items()]
    yield Page(file, "lines.txt.j2", {"text": "\n".join(lines)})
