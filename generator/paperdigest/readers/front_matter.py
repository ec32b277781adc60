"""The YAML or TOML above a note, as Obsidian, Hugo, Jekyll and Zotero's plugins write it."""

import re
import tomllib
from functools import lru_cache
from itertools import accumulate, takewhile
from pathlib import Path
from typing import NamedTuple

import yaml

from paperdigest.errors import DigestError
from paperdigest.markup import links
from paperdigest.model import Notice
from paperdigest.readers import fields, labels, markdown_labels, values
from paperdigest.readers.markdown_inline import bare, tidied
from paperdigest.readers.text_pieces import size
from paperdigest.store import yamlfile

_BLOCK = re.compile(
    r"\s*^(?P<fence>---|\+\+\+)[ \t]*\n(?P<data>(?:[ \t]*(?:#.*)?\n)*+(?P<key>[\w\"' -]{1,40}[:=])(?s:.*?))"
    r"^(?:(?P=fence)|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
# Names that mean something else in a note than in an export, or that only notes have.
_FIELDS = {
    "year": "year",
    "type": "",
    "name": "",
    "text": "",
    "excerpt": "short",
    "urlcode": "code",
    "urlproject": "project_url",
    "urlsource": "url",
    "datepublished": "published",
    "abstracten": "abstract",
    "titleen": "title",
}
_AS_LABELS_NAME_THEM = {"pdf_url": "pdf", "code_url": "code", "id": "arxiv"}
_LISTS = ("authors", "keywords", "categories")
_SITE_OWNER = "admin"  # Hugo's academic themes name an account among the authors


class Note(NamedTuple):
    stated: dict[str, object]  # for `fields.record`
    body: str  # with every line in its place
    notices: tuple[Notice, ...]
    offset: int  # the lines of the file above it


@lru_cache(maxsize=1)
def notes(text: str) -> list[Note]:
    """None without front matter, and several where files were joined."""
    text = tidied(text)
    if not (block := _BLOCK.match(text)):
        return []
    first, *others = re.split(
        rf"(?m)^(?={re.escape(block['fence'])} *\n{re.escape(block['key'])})", text[block.end() :]
    )
    pieces = [text[: block.end()] + first, *others]
    offsets = accumulate((piece.count("\n") for piece in pieces), initial=0)
    found = list(takewhile(bool, map(_note, pieces, offsets)))
    if 0 < len(found) < len(pieces):
        found = [_note(text, 0)]
    return list(filter(None, found))


def _note(text: str, offset: int) -> Note | None:
    """None for papers with labels between rules, which look like front matter."""
    block = _BLOCK.match(text)
    if not block or re.match(rf"\s*{re.escape(block['key'])}(?!:)", text[block.end() : block.end() + 200]):
        return None
    source = "\n" * text.count("\n", 0, block.start("data")) + block["data"]
    body = "\n" * source.count("\n") + text[block.end() :]
    notices: tuple[Notice, ...] = ()
    try:
        data = _toml(source) if block["fence"] == "+++" else _as_data(yamlfile.parse(source, Path()).node)
    except DigestError as error:
        reason = f"the front matter is taken as typed, a field to a line ({error.problem}). {error.cure}"
        data, notices = _as_typed(source), (Notice(reason, error.line, kind="caution"),)
    if not isinstance(data, dict):
        return None
    stated = _stated(data)
    has_prose = any(size(line) > 2 * labels.MIN_PROSE_WORDS for line in source.split("\n"))
    is_titled = "title" in stated or body.lstrip().startswith("#")
    is_sound = "abstract" in stated or not notices
    return Note(stated, body, notices, offset) if not has_prose or (is_titled and is_sound) else None


def _as_typed(source: str) -> dict[str, object]:
    """Templates put a title with a colon after `title:`, with no quotes."""
    _, *pieces = re.split(r"(?m)^(\w[\w -]{0,40}?) ?[:=]", source)
    data: dict[str, object] = {}
    for name, value in zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True):
        is_list = value.startswith(("- ", "[")) and _field_named(name) in _LISTS
        items = [item.strip(" \n\"'") for item in re.split(r"(?m)^[ \t]*- " if value[:1] == "-" else r"[][,]", value)]
        data[name] = items if is_list else value.lstrip(">|-").strip(" \n\"'")
    return data


def _as_data(node: yaml.Node | None) -> object:
    """Scalars stay text, so the id 2601.10000 keeps its zeros."""
    if isinstance(node, yaml.MappingNode):
        return {str(_as_data(key)): _as_data(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return list(map(_as_data, node.value))
    return "" if node is None or node.tag.endswith(":null") else node.value


def _toml(source: str) -> object:
    try:
        return tomllib.loads(source, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise DigestError(f"not valid TOML: {error}", "Put text in quotes, and close every bracket.") from None


def _stated(data: dict[str, object]) -> dict[str, object]:
    stated: dict[str, object] = {}
    addresses: list[str] = []
    for name, value in data.items():
        field, texts = _field_named(name), _texts(value)
        if field in ("url", "arxiv", *labels.ADDRESS_FIELDS):
            addresses += links.find_all(" ".join(texts))
        if not texts or field in stated or field in ("", "url"):
            continue
        if field in _LISTS and isinstance(value, list):
            stated[field] = [bare(text).lstrip("#") for text in texts if (field, text) != ("authors", _SITE_OWNER)]
        elif field != "arxiv" or values.arxiv_id(texts[0], may_be_bare=True):
            stated[field] = " ".join(texts) if field in ("abstract", "short") else bare(texts[0])
    return labels.by_kind(addresses) | stated


def _field_named(name: str) -> str:
    if (key := fields.normalised(name)) in _FIELDS:
        return _FIELDS[key]
    field = markdown_labels.field_named(re.sub(r"[-_]", " ", name)) or fields.field_named(name)
    return _AS_LABELS_NAME_THEM.get(field, field)


def _texts(value: object) -> list[str]:
    """A mapping is a person, or a link with its name."""
    if isinstance(value, list):
        return [text for each in value for text in _texts(each)]
    if isinstance(value, dict):
        named = {str(key).lower(): " ".join(_texts(each)) for key, each in value.items()}
        parts = [named.get("family") or named.get("lastname"), named.get("given") or named.get("firstname")]
        is_person = any(parts) or "url" not in named or labels.people(named.get("name", ""))
        return _texts((", ".join(filter(None, parts)) or named.get("name", "")) if is_person else named["url"])
    return [text] if (text := str(value).strip()) else []
