"""Limits on a dump, far above real use. docs/dumps.md states them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from paperdigest.errors import DigestError
from paperdigest.model import Record

MAX_FILE_BYTES = 200_000_000  # also once decompressed
MAX_ABSTRACT_CHARACTERS = 50_000
MAX_RECORD_CHARACTERS = 1_000_000
MAX_TITLE_CHARACTERS = 1000
MAX_DEPTH = 100
MAX_MAIL_PARTS = 1000
MAX_MAIL_TEXT_CHARACTERS = 5_000_000  # of one part, unless it is an attached export
MAX_MAIL_HEADER_CHARACTERS = 20_000  # of one that says what a part holds
MAX_ENTITY_CHARACTERS = 1_000_000  # that an XML file's own entities may add
MAX_NAME_CHARACTERS = 500  # of one word in a feed's author; feedparser's time grows with its square

_XML_TAGS = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<(/?)(?!(?:br|img|hr)\b)[A-Za-z_][^<>]*?(/?)>", re.DOTALL)
_XML_ENTITY = re.compile(r"<!ENTITY\s+(%?)\s*([^\s>]+)\s+(\"[^\"]*+|'[^']*+)?")

Item = TypeVar("Item")


def too_large(what: str, file: object = None) -> DigestError:
    return DigestError(
        f"{what} is over the limit of {MAX_FILE_BYTES // 10**6} MB", "Split it into smaller dumps.", file
    )


def too_long(what: str, limit: int, line: int | None) -> DigestError:
    cure = "Check that the papers are set apart, by a blank line in plain text, or shorten it."
    return DigestError(f"{what} is over the limit of {limit:,} characters", cure, line=line)


def checked(item: Item) -> Item:
    if isinstance(item, Record):
        if len(item.abstract) > MAX_ABSTRACT_CHARACTERS:
            raise too_long("an abstract", MAX_ABSTRACT_CHARACTERS, item.line)
        if len(item.title) > MAX_TITLE_CHARACTERS:
            raise too_long("a title", MAX_TITLE_CHARACTERS, item.line)
    return item


def check_depth(text: str, steps: Iterable[tuple[re.Match[str], int]]) -> None:
    """`steps` gives each token that opens (+1) or closes (-1) a level."""
    depth = 0
    for token, step in steps:
        depth += step
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise DigestError(
                f"the data is nested over {MAX_DEPTH} levels deep", "Export it as flat records.", line=line
            )


def check_xml(text: str) -> None:
    entities = list(_XML_ENTITY.finditer(text))
    uses = Counter(re.findall(r"&([^\s&;<]{1,1000});", text)) if entities else Counter()
    added = 0
    for entity in entities:
        value = entity[3] or ""
        added += len(value) * uses[entity[2]]
        is_nested = (
            entity[1] or len(entity[2]) > 1000 or re.search(r"&(?!#|(?:amp|lt|gt|quot|apos);)|&#x?0*(?:38|26);", value)
        )
        if is_nested or added > MAX_ENTITY_CHARACTERS:
            problem = f"the XML's entities are nested, or add over the limit of {MAX_ENTITY_CHARACTERS:,} characters"
            raise DigestError(problem, "Export it without them.", line=text.count("\n", 0, entity.start()) + 1)
    tags = (tag for tag in _XML_TAGS.finditer(text) if tag[1] is not None and not tag[2])
    check_depth(text, ((tag, -1 if tag[1] else 1) for tag in tags))
