"""Keep every address that was published answering, once what it showed has moved or gone."""

from collections import Counter
from collections.abc import Collection, Iterator

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import synonyms
from paperdigest.catalogue import addresses
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import TagLink
from paperdigest.render import feeds, queries
from paperdigest.render.page import Page, PageSet, single
from paperdigest.render.site import Site
from paperdigest.store.ledger import PageLine


def other_spellings(site: Site) -> Iterator[PageSet]:
    """They lead to their tag's page, or to a search where it has several papers but no page."""
    several = {tag.key: tag for tag, size in site.shared_tags.items() if size > 1}
    with_page = {tag.key: tag for tag in site.tag_pages}
    taken = {tag.path for tag in site.tag_pages}
    vague = {tag.path: key for key, tag in several.items() if synonyms.is_vague(key)}
    for path, key in (site.catalogue.tags.other_addresses() | vague).items():
        if path not in taken and (tag := with_page.get(key) or several.get(key)):
            yield _redirect(addresses.url(path), tag.path if key in with_page else addresses.search(tag.name), tag.name)


def page_sets(site: Site, planned: Collection[str]) -> Iterator[PageSet]:
    """For the ledger's addresses that are not among the planned paths."""
    paths = {addresses.url(path): path for path in planned}
    lost = [line for url, line in site.ledger.pages.items() if url not in paths]
    if not lost:
        return
    successors = _Successors(site, paths)
    lists = {topic.path: (topic.link, ids) for topic, ids in site.topic_pages.items()}
    lists |= {query.tag.path: (query.tag, query.papers) for query in successors.queries}
    for line in lost:
        target = successors.of_page(line)
        yield _redirect(line.page, target, line.name)
        if line.page.startswith(("topics/", "queries/")) and line.page.count("/") == 2:  # a feed cannot redirect
            yield feeds.of_papers(
                site, line.page + "feed.xml", *lists.get(target, (TagLink(line.name, "topic", ""), []))
            )


class _Successors:
    def __init__(self, site: Site, paths: dict[str, str]) -> None:
        self.site, self.paths = site, paths
        self.queries = queries.named_queries(site)
        self.owners = site.catalogue.papers.owners_of_aliases()
        self.order = {url: number for number, url in enumerate(site.ledger.pages)}

    def of_page(self, line: PageLine) -> str:
        section, name = line.page.split("/")[:2]
        if line.page != (front := f"{section}/{name}/"):
            if front in self.paths:
                return self.paths[front]
            return self.of_page(self.site.ledger.pages[front]) if front in self.order else _index(section)
        if section == "queries":
            same = (query.tag.path for query in self.queries if query.text == line.name)
            return next(same, addresses.search(line.name))
        tag = self.site.catalogue.tags.with_spelling(key_of(line.name))
        if tag and tag in self.site.tag_pages and (section == "tags" or tag.kind == "topic"):
            return tag.path
        return addresses.search(line.name) if section == "tags" else self._where_its_papers_are(line, section)

    def _where_its_papers_are(self, line: PageLine, section: str) -> str:
        """Rather in a page that is newer than it, as a renamed one is."""
        papers = self.site.papers(self.owners.get(id, id) for id in line.papers.split())
        places = Counter(path for paper in papers for path in _places(paper, section))

        def merit(path: str) -> tuple[bool, int, str]:
            is_newer = self.order.get(addresses.url(path), len(self.order)) > self.order[line.page]
            return is_newer, places[path], path

        return max((path for path in places if addresses.url(path) in self.paths), key=merit, default=_index(section))


def _places(paper: PublishedPaper, section: str) -> set[str]:
    if section == "issues":
        return {issue.path for issue in paper.issues}
    if section == "weeks":
        return {addresses.week(paper.issue.date)} if paper.issue.date else set()
    if section == "dumps":
        return {addresses.dump(source.dump) for source in paper.sources}
    return {tag.path for tag in paper.listed_in if tag.kind == "topic"}


def _index(section: str) -> str:
    return f"{'topics' if section == 'queries' else section}/index.md"


def _redirect(url: str, target: str, name: str) -> PageSet:
    return single(Page(url + "index.html", "moved.html.j2", {"target": target}, name=name))
