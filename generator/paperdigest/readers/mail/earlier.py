"""The texts that earlier releases took from a mail, and the ids that they gave its papers.

Published addresses came from these readings, so like `former.py` this never changes. None of its text is published.
"""

import binascii
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urlsplit

from bs4 import BeautifulSoup

from paperdigest.model import Record
from paperdigest.readers.identity import own_id
from paperdigest.readers.mail import html_text, links

_PIECE = 12  # letters, by which an abstract is known in another reading
_BASE64_LINE = re.compile(rb"(?<!\S)(?:[A-Za-z0-9+/]{4}){15,19}(?: |$)")
_QUOTED_HEADERS = re.compile(
    r"^[> ]*(?:-+ ?(?:Forwarded|Original) [Mm]essage ?-+|Begin forwarded message:|On .{5,150} wrote:"
    r"|\*{0,2}(?:From|Sent|To|Cc|Reply-To|Subject):.*(?:\n[> ]*\*{0,2}Date:.*)?)$",
    re.MULTILINE,
)
_ADDRESS = re.compile(r"https?://[^\s<>\"()\[\]]*[^\s<>\"()\[\].,;]")
_MAILBOX = re.compile(r"(?:mailto:)?(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}")
_TRACKER = re.compile(
    r"(?i)^(?:click|links?|track\w*|e?mail\w*|url\d+|t|go)\.|list-manage|sendgrid|safelinks|urldefense"
)
_TOKEN = re.compile(r"(?i)unsubscribe|opt-?out|preferences|/alerts?\b|/(?:click|track|c|e)/|\b(?=\w*\d)\w{24,}")


def body(text: str, is_html: bool) -> str:
    text = _as_markdown(text) if is_html else "\n".join(line.rstrip(" \t") for line in text.split("\n"))
    text = _QUOTED_HEADERS.sub("", re.split(r"\n-- ?\n", text)[0])
    return _MAILBOX.sub("", _ADDRESS.sub(lambda found: address(found[0]), text))


def address(link: str) -> str:
    for _ in range(links.MAX_WRAPPERS):
        try:
            parts = urlsplit(link)
        except ValueError:
            return ""
        query = dict(parse_qsl(parts.query))
        link = next((value for value in query.values() if value.startswith(("http://", "https://"))), "")
        if not link:
            break
    if _TRACKER.search(parts.netloc) or _TOKEN.search(parts.path) or "@" in parts.netloc or _MAILBOX.search(parts.path):
        return ""
    names_paper = parts.netloc.endswith(("openreview.net", "plos.org", "ssrn.com", "ieee.org"))
    kept = {name: value for name, value in query.items() if names_paper and name in ("id", "abstract_id", "arnumber")}
    if query and not kept and len(parts.path) < 12:
        return ""
    return parts._replace(query=urlencode(kept), fragment="").geturl()


def with_ids_of(old_records: Iterable[Record], records: list[Record]) -> list[Record]:
    """An old record that held several papers was the first one's page."""
    holders: dict[str, list[int]] = defaultdict(list)
    counts = []
    for place, record in enumerate(records):
        pieces = set(_pieces(record.abstract, step=_PIECE))
        counts.append(len(pieces))
        for piece in pieces:
            if len(holders[piece]) < 5:  # past that it is a stock phrase
                holders[piece].append(place)
    ids: list[list[str]] = [[] for _ in records]
    for old in old_records:
        pieces = set(_pieces(old.abstract, step=1))
        shared = Counter(place for piece in pieces if piece in holders for place in holders[piece])
        held = [place for place, count in shared.items() if 2 * count > min(counts[place], len(pieces) / _PIECE)]
        same_id = [place for place in held if own_id(old) == own_id(records[place])]
        if held:
            ids[min(same_id or held)] += [own_id(old), *old.former_ids]
    return [with_ids(record, own) for record, own in zip(records, ids, strict=True)]


def with_ids(record: Record, ids: list[str]) -> Record:
    own = own_id(record)
    return replace(record, former_ids=tuple(id for id in dict.fromkeys([*record.former_ids, *ids]) if id != own))


def _pieces(text: str, step: int) -> Iterator[str]:
    letters = "".join(filter(str.isalnum, _decoded(text)))
    return (letters[start : start + _PIECE] for start in range(0, len(letters) - _PIECE + 1, step))


def _decoded(text: str) -> str:
    """The first release left base64 and quoted-printable as they were, with a space for each line break."""
    data = _BASE64_LINE.sub(lambda line: binascii.a2b_base64(line[0]), text.encode(errors="ignore"))
    return binascii.a2b_qp(data.replace(b"= ", b"")).decode(errors="ignore")


def _as_markdown(html: str) -> str:
    pieces = []
    for node in BeautifulSoup(html_text.parsable(html), "html.parser").descendants:
        name = getattr(node, "name", None)
        if name in ("p", "div", "tr", "td", "li", "blockquote", "br"):
            pieces.append("\n" if name == "br" else "\n\n")
        elif name and re.fullmatch(r"h\d", name):
            pieces.append(f"\n\n{'#' * int(name[1])} ")
        elif not name and node.parent and node.parent.name not in ("title", "style", "script"):
            text = re.sub(r"\s+", " ", node.text)
            link = node.parent if node.parent.name == "a" else node.parent.parent
            target = address(str(link.get("href", ""))) if link and link.name == "a" else ""
            pieces.append(f"[{text}]({target})" if target.startswith("http") and text.strip() else text)
    return "".join(pieces)
