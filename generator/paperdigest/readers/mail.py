"""Saved mail (`.eml`, `.mbox`). Each message's body is then read as any dump."""

import datetime
import email.policy
import re
from collections.abc import Iterator
from email.message import EmailMessage, MIMEPart
from typing import NamedTuple

from bs4 import BeautifulSoup

from paperdigest.decoding import decode
from paperdigest.errors import DigestError
from paperdigest.readers import dates, limits, private, scholar_alert

MAX_PARTS, MAX_HEADER_BYTES = 200, 20_000
_HEADER = re.compile(rb"(?:From \S.*|[!-9;-~]+:.*|[ \t].*)")
_SIGNS = re.compile(rb"^(?:from:.*@|to:.*@|subject:|mime-version:|received:|message-id:|return-path:)", re.I | re.M)
_NEXT_MESSAGE = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[!-9;-~]+:)", re.MULTILINE)
_QUOTED_HEADERS = re.compile(
    r"^[> ]*(?:-+ ?(?:Forwarded|Original) [Mm]essage ?-+|Begin forwarded message:|On .{5,150} wrote:"
    r"|\*{0,2}(?:From|Sent|To|Cc|Reply-To|Subject):.*(?:\n[> ]*\*{0,2}Date:.*)?)$",
    re.MULTILINE,
)


class Message(NamedTuple):
    body: str
    day: datetime.date | None
    receivers: list[str]  # their names


def recognises(data: bytes) -> bool:
    head = _tidied(data[:100_000]).partition(b"\n\n")[0]
    return len(_SIGNS.findall(head)) >= 2 and all(map(_HEADER.match, head.splitlines()))


def messages(data: bytes) -> Iterator[Message]:
    for source in filter(bytes.strip, _NEXT_MESSAGE.split(_tidied(data))):
        if len(re.findall(rb"(?im)^content-type:", source)) > MAX_PARTS:
            raise DigestError(f"a mail is over the limit of {MAX_PARTS} parts", "Save its text as a file.")
        message = email.message_from_bytes(source, policy=email.policy.default)
        headers = [(name.lower(), value) for part in message.walk() for name, value in part.raw_items()]
        if any(len(value) > MAX_HEADER_BYTES for name, value in headers if name.startswith("content-")):
            raise limits.too_long("a mail's header", MAX_HEADER_BYTES, None)
        people = " ".join(value[:2000] for name, value in headers if name in ("to", "cc"))
        names = [name.strip() for name in re.findall(r"([^\W\d][\w .'-]{4,})\"? ?<", people)]
        sent = next((re.sub(r" \d\d?:.*", "", value) for name, value in headers if name == "date"), "")
        for body in _bodies(message):
            yield Message(body, dates.day(sent.strip()), names)


def _tidied(data: bytes) -> bytes:
    """RFC 2045 tells a reader of quoted-printable to drop the blanks that end a line."""
    return b"\n".join(line.rstrip(b" \t") for line in data.lstrip(b"\xef\xbb\xbf \r\n").splitlines()) + b"\n"


def _bodies(message: EmailMessage) -> Iterator[str]:
    """Its own, and those of the mails that it forwards as attachments."""
    plain, html = (_text(message.get_body((kind,))) for kind in ("plain", "html"))
    if scholar_alert.recognises(html):
        yield html
    else:
        text = plain if plain.strip() else _as_markdown(html)
        yield private.without_addresses(_QUOTED_HEADERS.sub("", re.split(r"\n-- ?\n", text)[0]))
    for part in message.iter_attachments():
        if part.get_content_type() == "message/rfc822":
            yield from _bodies(part.get_content())


def _text(part: MIMEPart | None) -> str:
    content = part.get_payload(decode=True) if part else None
    return decode(content, declared=part.get_content_charset()) if part and isinstance(content, bytes) else ""


def _as_markdown(html: str) -> str:
    page = BeautifulSoup(html, "html.parser")
    pieces = []
    for node in page.descendants:
        name = getattr(node, "name", None)
        if name in ("p", "div", "tr", "td", "li", "blockquote", "br"):
            pieces.append("\n" if name == "br" else "\n\n")
        elif name and re.fullmatch(r"h\d", name):
            pieces.append(f"\n\n{'#' * int(name[1])} ")
        elif not name and node.parent and node.parent.name not in ("title", "style", "script"):
            text = re.sub(r"\s+", " ", node.text)
            link = node.parent if node.parent.name == "a" else node.parent.parent
            address = private.public_address(str(link.get("href", ""))) if link and link.name == "a" else ""
            pieces.append(f"[{text}]({address})" if address.startswith("http") and text.strip() else text)
    return "".join(pieces)
