"""The Pagefind index. It is made from small documents of its own, so it can run while MkDocs renders."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

import markdown
import pagefind_bin
from bs4 import BeautifulSoup

from paperdigest.errors import DigestError, naming
from paperdigest.render import matching
from paperdigest.render.card import Card
from paperdigest.render.lookup import search_folder
from paperdigest.site.sources import OwnPage
from paperdigest.store.manifest import Rows
from paperdigest.store.output import Output
from paperdigest.store.stamps import program_stamp, stamp

# A search loads a piece for each word from each index, so smaller pieces than Pagefind's 20,000 keep it light.
_PIECE_SIZE = {"PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE": "5000"}
_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js")
_DEFINED = re.compile(r"\(([A-Z]\w{0,4}[A-Z])s?\)")
# Pagefind takes every word of a query for the start of one, so each token ends in this. `query.js` knows it too.
_END = "zq"


def index(number: int, cards: Sequence[Card], own_pages: Sequence[OwnPage], docs: Output) -> Rows:
    """Write or reuse one part of the index."""
    key = stamp(program_stamp(), number, own_pages, [_facts(card) for card in cards])
    last_time = {path: row for path, row in docs.last.files.items() if row[0] == key}
    if last_time and all(map(docs.is_intact, last_time)):
        return last_time
    scratch = docs.staging.with_suffix(f".search-{number}")
    # Four documents to a file build faster than one, and a page of results loads little more.
    _run_pagefind(_documents(cards, own_pages), scratch, len(cards) // 4 + 1 + len(own_pages))
    rows: Rows = {}
    for file in sorted(filter(Path.is_file, (scratch / "pagefind").rglob("*"))):
        if not any(map(file.match, _UNUSED)):
            path = search_folder(number) + file.relative_to(scratch / "pagefind").as_posix()
            docs.link(path, str(file))
            rows |= docs.enter(path, key)
    shutil.rmtree(scratch)
    return rows


def _facts(card: Card) -> tuple[object, ...]:
    """All that a paper's document is made from."""
    return card.id, card.aliases, card.brief.search_stamp, card.listing.issue, card.listing.genre, _topics(card)


def _topics(card: Card) -> list[str]:
    return list(dict.fromkeys(chip.name for chip in (card.topic, *card.listed_in) if chip.kind == "topic"))


def _documents(cards: Sequence[Card], own_pages: Sequence[OwnPage]) -> Iterator[tuple[str, str]]:
    """They hold our own tokens, so that a query means here what it means everywhere. Results show the page's text."""
    for card in cards:
        entry = card.entry
        boosts = [matching.exact("d", acronym) for acronym in _DEFINED.findall(entry.prose.text)]
        if entry.analysis.name:
            boosts.append(matching.exact("n", entry.analysis.name))
        tokens, in_title = matching.of_entry(entry).split(), len(matching.tokens(entry.title))
        filters = [("issue", card.listing.issue), ("genre", card.listing.genre), *(("topic", t) for t in _topics(card))]
        if card.brief.has_code:
            filters.append(("code", "yes"))
        yield (
            card.path.removesuffix(".md") + ".html",  # a folder each would be slow; query.js mends the address
            f'<p data-pagefind-weight="3">{_ended(tokens[:in_title])}</p><p>{_ended(tokens[in_title:] + boosts)}</p>'
            + "".join(f'<i data-pagefind-filter="{name}[title]" title="{escape(each)}"></i>' for name, each in filters),
        )
    if not cards:  # Pagefind makes no index of nothing
        yield "index.html", "<p>zq</p>"
    for page in own_pages:
        text = BeautifulSoup(markdown.markdown(page.markdown), "html.parser").get_text()
        yield page.url + "index.html", f"<p>{_ended(matching.searchable([page.title, text]).split())}</p>"


def _ended(tokens: Sequence[str]) -> str:
    return "".join(f"{token}{_END} " for token in tokens)


def _run_pagefind(documents: Iterator[tuple[str, str]], scratch: Path, fragment_files: int) -> None:
    for path, body in documents:
        (scratch / path).parent.mkdir(parents=True, exist_ok=True)
        with naming(scratch / path):
            (scratch / path).write_text(f"<html><body>{body}</body></html>", encoding="utf-8")
    command = [pagefind_bin.get_executable(), "--site", scratch, "--quiet"]  # with no language, it stems nothing
    command += ["--max-fragments", str(fragment_files)]
    # In the scratch folder, so that no pagefind.yml of the publisher's applies.
    finished = subprocess.run(
        command, cwd=scratch, env=os.environ | _PIECE_SIZE, capture_output=True, text=True, check=False
    )
    if finished.returncode:
        said = " ".join((finished.stderr or finished.stdout).split())[:300] or f"status {finished.returncode}"
        cure = "Check that there is free disk space and memory, and no limit on a file's size."
        raise DigestError(f"Pagefind could not write the search index ({said})", cure, scratch)
