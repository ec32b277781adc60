"""The Pagefind index. It is made from small documents of its own, so it can run while MkDocs renders."""

import os
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator, Sequence
from functools import reduce
from html import escape
from itertools import pairwise
from pathlib import Path

import markdown
import pagefind_bin

from paperdigest.errors import DigestError, naming
from paperdigest.model import UNSPACED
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
_PREFIXES = frozenset("pre post multi non fine semi hyper".split())
_COMPOUND = re.compile(
    rf"(?<![\w.])(?:(?i:{'|'.join(_PREFIXES)}) (?=\w)|[A-Z]\w* (?=\d)|[\w.]+[-‐‑–])"
    r"[\w.]*\w(?:[-‐‑–]\w+){0,4}"
)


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
    record, issues = card.record, [issue.name for issue in card.issues]
    return (
        card.id,
        card.entry.paper.aliases,
        card.entry.stamp,
        record.authors,
        record.doi,
        record.arxiv_id,
        issues,
        _topics(card),
    )


def _topics(card: Card) -> list[str]:
    return list(dict.fromkeys(chip.name for chip in (card.topic, *card.listed_in) if chip.kind == "topic"))


def _documents(cards: Sequence[Card], own_pages: Sequence[OwnPage]) -> Iterator[tuple[str, str]]:
    for card in cards:
        analysis, record, text = card.entry.analysis, card.record, card.entry.prose.text
        people = record.authors[:100]
        exact = [_exact("i", each) for each in (card.id, *card.entry.paper.aliases, record.arxiv_id, record.doi)]
        exact += [_exact("a", name) for name in people] + [_exact("n", analysis.name)]
        exact += [_exact("d", acronym) for acronym in _DEFINED.findall(text)]
        unseen = " ".join([*analysis.other_forms, *_joined(f"{card.title} {text}"), *people, *dict.fromkeys(exact)])
        byline = (
            ", ".join(people[:3]) + " and others" * bool(people[3:]) or "derived headline" * card.entry.title_is_derived
        )
        meta = {"title": card.title, "about": " · ".join(filter(None, [byline, card.issues[0].label]))}
        filters = [("code", "yes" * bool(card.entry.code_url)), *(("topic", topic) for topic in _topics(card))]
        filters += [("issue", issue.name) for issue in card.issues]
        attributes = [("meta", *each) for each in meta.items()] + [("filter", *each) for each in filters]
        # What follows the pilcrow is found but not shown: query.js ends an excerpt there.
        yield (
            card.path.removesuffix(".md") + ".html",  # a folder each would be slow; query.js mends the address
            f'<p>{_spaced(text)} ¶ </p><p data-pagefind-weight="3">{_spaced(card.title)}</p><p>{_spaced(unseen)}</p>'
            + "".join(_attribute(*each) for each in attributes if each[2]),
        )
    if not cards:  # Pagefind makes no index of nothing
        yield "index.html", "<p>zq</p>"
    for page in own_pages:
        yield page.url + "index.html", _attribute("meta", "title", page.title) + markdown.markdown(page.markdown)


def _exact(kind: str, value: str) -> str:
    """A made-up word that only this id, author, name or defined acronym has. `exact` in query.js makes the same."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", value).lower())
    hashed = reduce(lambda total, letter: (total * 131 + ord(letter)) % (2**45 - 55), letters, 0)
    return f"zq{kind}{hashed:x}0" if letters else ""


def _joined(text: str) -> list[str]:
    """`gpt4o` for `GPT-4o`, and `multimodal` for `multi-modal` or `multi modal`, so that each finds the others."""
    found = {}
    words = unicodedata.normalize("NFKC", text).split()
    pairs = (
        f"{word} {following}"
        for word, following in pairwise([*words, ""])
        if not word.isalpha() or word.lower() in _PREFIXES or following[:1].isdigit()
    )
    for compound in _COMPOUND.findall("\n".join(pairs)):
        parts = re.split(r"[- ‐‑–]", compound.lower())
        found.update(dict.fromkeys(["".join(parts), *map("".join, pairwise(parts))]))
    return list(found)


def _attribute(kind: str, name: str, value: str) -> str:
    return f'<i data-pagefind-{kind}="{name}[title]" title="{escape(value)}"></i>'


def _spaced(text: str) -> str:
    """Each part of a compound, and each character of a script without spaces, becomes a word of its own."""
    parted = re.sub(r"[-–—/](?<=\w.)(?=\w)", r"\g<0> ", text)
    return escape(parted if text.isascii() else UNSPACED.sub(r" \g<0> ", parted))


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
        said = " ".join((finished.stderr or finished.stdout).split())[:300] or f"status {finished.returncode}"
        cure = "Check that there is free disk space and memory, and no limit on a file's size."
        raise DigestError(f"Pagefind could not write the search index ({said})", cure, scratch)
