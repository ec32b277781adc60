"""The Pagefind index. It is made from small documents of its own, so it can run while MkDocs renders."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

import pagefind_bin

from paperdigest.cache import stamp
from paperdigest.errors import DigestError
from paperdigest.render.lookup import LARGE_INDEX, search_folder, search_parts
from paperdigest.render.views import Card
from paperdigest.site.output import Output, Rows

# A search loads a piece for each word from each index, so smaller pieces than Pagefind's 20,000 keep it light.
_PIECE_SIZE = {"PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE": "5000"}
_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_PREFIXED = re.compile(r"\b(pre|post|multi|non|fine|re|co|self|semi|hyper)-(?=\w)(\w+)", re.IGNORECASE)

OwnPage = tuple[str, str, str]  # output path, title, HTML


def index(cards: Sequence[Card], own_pages: list[OwnPage], output: Output, salt: str) -> Rows:
    """Write or reuse each index."""
    rows: Rows = {}
    for number, part in enumerate(search_parts(cards)):
        pages = [] if number else own_pages
        key = stamp(salt, number, pages, [_facts(card) for card in part])
        last_time = [path for path, row in output.written.items() if row[0] == key]
        if last_time and all(map(output.is_intact, last_time)):
            for path in last_time:
                rows |= output.reuse(path, key)
            continue
        folder = output.staging / search_folder(number)
        # Four excerpts to a file build faster, but lengthen the list of pages that a first search loads.
        files = len(part) if len(part) == LARGE_INDEX else len(part) // 4 + 1
        _run_pagefind(_documents(part, pages), output.staging.with_suffix(".search"), folder, files + len(pages))
        for file in filter(Path.is_file, folder.rglob("*")):
            rows |= output.enter(file.relative_to(output.staging).as_posix(), key)
    return rows


def _facts(card: Card) -> tuple[object, ...]:
    """All that a paper's document is made from."""
    return card.id, card.entry.stamp, card.record.authors, [issue.name for issue in card.issues]


def _documents(cards: Sequence[Card], own_pages: list[OwnPage]) -> Iterator[tuple[str, str]]:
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
    for path, title, html in own_pages:
        yield path, _attribute("meta", "title", title) + html


def _attribute(kind: str, name: str, value: str) -> str:
    return f'<i data-pagefind-{kind}="{name}[title]" title="{escape(value)}"></i>'


def _spaced(text: str) -> str:
    """Each part of a compound, and each character of a script without spaces, becomes a word of its own."""
    return escape(_UNSPACED.sub(r" \g<0> ", re.sub(r"(?<=\w)[-–—/](?=\w)", r"\g<0> ", text)))


def _run_pagefind(documents: Iterator[tuple[str, str]], scratch: Path, folder: Path, excerpt_files: int) -> None:
    for path, body in documents:
        (scratch / path).parent.mkdir(parents=True, exist_ok=True)
        (scratch / path).write_text(f'<html lang="en"><body>{body}</body></html>', encoding="utf-8")
    command = [pagefind_bin.get_executable(), "--site", scratch, "--output-path", folder, "--quiet"]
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
    shutil.rmtree(scratch)
    for unused in (path for pattern in _UNUSED for path in folder.glob(pattern)):
        unused.unlink()
