"""The pages that work in the browser, and the data that their scripts load."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby

from paperdigest.catalogue import addresses
from paperdigest.render.page import DataFile, Page, PageSet, single
from paperdigest.render.site import Site
from paperdigest.search import index
from paperdigest.search.index import OwnText
from paperdigest.store.stamps import stamp


def page_sets(site: Site, own_pages: Sequence[OwnText]) -> Iterator[PageSet]:
    yield from _search_index(site, own_pages)
    yield single(Page("data/search/common.txt", "lines.txt.j2", {"text": "\n".join(index.common_words())}))
    for name in ("search", "similar", "compare", "reading_list", "catch_up"):
        yield single(Page(f"{name.replace('_', '-')}.md", f"{name}.md.j2", {}))
    yield PageSet(("data/digest.json", site.version), partial(_issues_and_topics, site))


def _search_index(site: Site, own_pages: Sequence[OwnText]) -> Iterator[PageSet]:
    entries = site.catalogue.documents.index_entries()
    parts, listed = index.cut_into_parts(entries), []
    for part in parts:
        pages = own_pages if part is parts[-1] else ()  # which changes with every issue anyway
        ids = [entry.id for entry in part]
        names = [*ids, *(page.id for page in pages)]
        # Named after its papers, so that a page which was opened before a publish cannot take one for another.
        folder = f"data/search/{stamp(names, [entry.title for entry in part])[:8]}/"
        listed.append({"folder": folder, "size": len(names)})
        depends_on = folder, [entry.since for entry in part], pages
        yield PageSet(depends_on, partial(_index_files, site, folder, ids, pages))
    contents = {
        "parts": listed,
        # The runs of papers in the order of the index, so that the filter by date loads nothing.
        "issues": [[name, len(list(run))] for name, run in groupby(entry.issue for entry in entries)],
        "functionWords": index.function_words(),
    }
    yield single(Page("data/search/index.json", "data.json.j2", {"data": contents}))


def _index_files(site: Site, folder: str, ids: list[str], own_pages: Sequence[OwnText]) -> Iterator[DataFile]:
    documents = chain(site.catalogue.documents.each(ids), map(index.of_own_page, own_pages))
    for name, data in index.files(documents):
        yield DataFile(folder + name, data)


def _issues_and_topics(site: Site) -> Iterator[Page]:
    catalogue, serials, issues = site.catalogue, site.catalogue.papers.serials(), []
    for issue in site.current_issues:
        own = [serials[id] for id in catalogue.issues.new_papers(issue)]
        issues.append(
            {
                "name": issue.name,
                "label": issue.label,
                "dated": bool(issue.date),
                "url": addresses.url(issue.path),
                "dumps": catalogue.dumps.names_in(issue),
                "first": min(own, default=0),
                "last": max(own, default=0),
            }
        )
    shown = {topic.name for topic, ids in site.topic_pages.items() if ids}
    topics = [[topic, group] for topic, group in catalogue.topics.groups().items() if topic in shown]
    data = {
        "issues": issues,
        "topics": topics,
        "genres": catalogue.papers.genres(),
        "hasCode": catalogue.papers.any_has_code(),
    }
    yield Page("data/digest.json", "data.json.j2", {"data": data})
