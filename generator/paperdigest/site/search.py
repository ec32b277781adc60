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

from paperdigest.errors import DigestError, naming
from paperdigest.model import UNSPACED
from paperdigest.render.lookup import search_folder
from paperdigest.render.views import Card
from paperdigest.site.sources import OwnPage
from paperdigest.store.manifest import Rows
from paperdigest.store.output import Output
from paperdigest.store.stamps import program_stamp, stamp

# A search loads a piece for each word from each index, so smaller pieces than Pagefind's 20,000 keep it light.
_PIECE_SIZE = {"PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE": "5000"}
_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js")
_PREFIXED = re.compile(r"\b(pre|post|multi|non|fine|re|co|self|semi|hyper)-(?=\w)(\w+)", re.IGNORECASE)


def index(number: int, cards: Sequence[Card], own_pages: Sequence[OwnPage], docs: Output) -> Rows:
    """Write or reuse one part of the index."""
    key = stamp(program_stamp(), number, own_pages, [_facts(card) for card in cards])
    last_time = {path: row for path, row in docs.last.files.items() if row[0] == key}
    if last_time and all(map(docs.is_intact, last_time)):
        return last_time
    scratch = docs.staging.with_suffix(f".search-{number}")
    # Four excerpts to a file build faster than one, and a page of results loads little more.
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
    return card.id, card.entry.stamp, card.record.authors, [issue.name for issue in card.issues]


def _documents(cards: Sequence[Card], own_pages: Sequence[OwnPage]) -> Iterator[tuple[str, str]]:
    for card in cards:
        analysis, text = card.entry.analysis, card.entry.prose.text
        joined = sorted({prefix + word for prefix, word in _PREFIXED.findall(f"{card.title} {text}")})
        unseen = " ".join([*analysis.other_forms, *joined, *card.record.authors[:100], card.record.arxiv_id])
        meta = {"title": card.title, "name": analysis.name}
        filters = [("topic", analysis.topic), ("code", "yes" * bool(card.entry.code_url))]
        filters += [("issue", issue.name) for issue in card.issues]
        attributes = [("meta", *each) for each in meta.items()] + [("filter", *each) for each in filters]
        # What follows the pilcrow is found but not shown: search.js ends an excerpt there.
        yield (
            card.path.removesuffix(".md") + ".html",  # a folder each would be slow; query.js mends the address
            (
                f'<p>{_spaced(text)} ¶ </p><p data-pagefind-weight="3">{_spaced(card.title)}</p>'
                f'<p data-pagefind-weight="10">{_spaced(analysis.name)}</p><p>{_spaced(unseen)}</p>'
                + "".join(_attribute(*each) for each in attributes if each[2])
            ),
        )
    for page in own_pages:
        yield page.url + "index.html", _attribute("meta", "title", page.title) + markdown.markdown(page.markdown)


def _attribute(kind: str, name: str, value: str) -> str:
    return f'<i data-pagefind-{kind}="{name}[title]" title="{escape(value)}"></i>'


def _spaced(text: str) -> str:
    """Each part of a compound, and each character of a script without spaces, becomes a word of its own."""
    return escape(UNSPACED.sub(r" \g<0> ", re.sub(r"(?<=\w)[-–—/](?=\w)", r"\g<0> ", text)))


def _run_pagefind(documents: Iterator[tuple[str, str]], scratch: Path, excerpt_files: int) -> None:
    for path, body in documents:
        (scratch / path).parent.mkdir(parents=True, exist_ok=True)
        with naming(scratch / path):
            (scratch / path).write_text(f'<html lang="en"><body>{body}</body></html>', encoding="utf-8")
    command = [pagefind_bin.get_executable(), "--site", scratch, "--quiet"]
    command += ["--max-fragments", str(excerpt_files)]
    # In the scratch folder, so that no pagefind.yml of the publisher's applies.
    finished = subprocess.run(
        command, cwd=scratch, env=os.environ | _PIECE_SIZE, capture_output=True, text=True, check=False
    )
    if finished.returncode:
        said = " ".join((finished.stderr or finished.stdout).split())[:300]
        raise DigestError(
            f"Pagefind could not make the search index ({said})", "Check that there is free disk space and memory."
        )
