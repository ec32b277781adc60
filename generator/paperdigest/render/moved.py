"""Keep every address that was published answering, once what it showed has moved or gone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import synonyms
from paperdigest.catalogue import addresses
from paperdigest.digest import Chip
from paperdigest.render import feeds
from paperdigest.render.card import Card
from paperdigest.render.page import Page
from paperdigest.render.queries import Query
from paperdigest.render.views import Site
from paperdigest.store.ledger import ADDRESS, PageLine


def other_spellings(site: Site) -> Iterator[Page]:
    tags, with_page = site.digest.tags, {chip.path for chip in site.tagged}
    vague = {chip.path: key for key, chip in tags.chips.items() if synonyms.is_vague(key)}
    for path, key in (tags.other_addresses | vague).items():
        chip = tags.chips[key]
        if path not in with_page and (chip in site.tagged or len(tags.listed.get(key, ())) > 1):
            yield _redirect(
                addresses.url(path), chip.path if chip in site.tagged else addresses.search(chip.name), chip.name
            )


def new_lines(site: Site, planned: Sequence[Page]) -> Iterator[PageLine]:
    for page in planned:
        if ADDRESS.fullmatch(url := addresses.url(page.path)) and url not in site.ledger.pages:
            yield PageLine(url, page.name[:200], page.papers)


def pages(site: Site, planned: Sequence[Page], queries: list[Query]) -> Iterator[Page]:
    paths = {addresses.url(page.path): page.path for page in planned}
    lost = [line for url, line in site.ledger.pages.items() if url not in paths]
    cards = {id: card for card in site.cards.values() for id in (card.id, *card.aliases)} if lost else {}
    order = {url: number for number, url in enumerate(site.ledger.pages)}

    def successor(line: PageLine) -> str:
        section, name = line.page.split("/")[:2]
        if line.page != (front := f"{section}/{name}/"):
            return paths.get(front) or (successor(site.ledger.pages[front]) if front in order else _index(section))
        if section == "queries":
            return next((query.tag.path for query in queries if query.text == line.name), addresses.search(line.name))
        chip = site.page_of(key_of(line.name))
        if section == "tags" or (chip and chip.path and chip.kind == "topic"):
            return (chip and chip.path) or addresses.search(line.name)
        # Where its papers are now, and rather in a page that is newer than it, as a renamed one is.
        places = Counter(path for id in line.papers.split() if id in cards for path in _places(cards[id], section))
        ranks = {path: order.get(addresses.url(path), len(order)) for path in places if addresses.url(path) in paths}
        return max(
            ranks, key=lambda path: (ranks[path] > order[line.page], places[path], path), default=_index(section)
        )

    lists = {tag.path: (tag, each) for tag, each in [*site.tagged.items(), *((q.tag, q.cards) for q in queries)]}
    for line in lost:
        target = successor(line)
        yield _redirect(line.page, target, line.name)
        if line.page.startswith(("topics/", "queries/")) and line.page.count("/") == 2:  # a feed cannot redirect
            yield feeds.of_papers(site, line.page + "feed.xml", *lists.get(target, (Chip(line.name, "topic", ""), [])))


def _places(card: Card, section: str) -> set[str]:
    if section == "issues":
        return {issue.path for issue in card.issues}
    if section == "weeks":
        return {addresses.week(issue.date) for issue in card.issues[:1] if issue.date}
    if section == "dumps":
        return {addresses.dump(source.dump) for source in card.sources}
    return {chip.path for chip in card.listed_in if chip.kind == "topic"}


def _index(section: str) -> str:
    return f"{'topics' if section == 'queries' else section}/index.md"


def _redirect(url: str, target: str, name: str) -> Page:
    return Page(url + "index.html", "moved.html.j2", {"target": target}, name=name)
