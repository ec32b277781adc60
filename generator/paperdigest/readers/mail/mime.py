"""A saved mail or mailbox as messages and their parts (RFC 2046 and 4155)."""

import codecs
import datetime
import email
import re
from collections.abc import Iterator
from email.message import Message
from email.utils import collapse_rfc2231_value
from typing import Any, NamedTuple, cast

from paperdigest.errors import DigestError
from paperdigest.readers import dates, limits
from paperdigest.store.decoding import decode

# Apple's .emlx puts the mail's length above it.
_FIRST_LINE = re.compile(rb"(?:\d+ *\n)?(?=From \S|[!-9;-~]+:)")
_SIGNS = re.compile(
    rb"^(from(?=:.*@)|to(?=:.*@)|received(?=: *(?:from|by) )|subject|sent|mime-version|message-id|return-path):",
    re.IGNORECASE | re.MULTILINE,
)
_NEXT_MESSAGE = re.compile(rb"^(?=From \S+ .{0,100}\d\d:\d\d.{0,100}\n[!-9;-~]+:)", re.MULTILINE)
_CURE = "Save its papers as a text file, and add that."


class Part(Message):
    """The parser builds these, so each limit stops it at once."""

    depth = 0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.family = [self]

    def attach(self, payload: Any) -> None:
        payload.depth, payload.family = self.depth + 1, self.family
        self.family.append(payload)
        if payload.depth > limits.MAX_DEPTH:
            raise DigestError(f"a mail's parts are nested over {limits.MAX_DEPTH} levels deep", _CURE)
        if len(self.family) > limits.MAX_MAIL_PARTS:
            raise DigestError(f"a mail is over the limit of {limits.MAX_MAIL_PARTS:,} parts", _CURE)
        super().attach(payload)

    def set_raw(self, name: str, value: Any) -> None:
        if name.lower().startswith("content-") and len(value) > limits.MAX_MAIL_HEADER_CHARACTERS:
            limit = f"{limits.MAX_MAIL_HEADER_CHARACTERS:,} characters"
            raise DigestError(f"a header that says what a mail's part holds is over the limit of {limit}", _CURE)
        super().set_raw(name, value.strip())

    def get_param(self, param: str, failobj: Any = None, header: str = "content-type", unquote: bool = True) -> Any:
        """A damaged parameter counts as a missing one, where the standard library raises."""
        try:
            value = super().get_param(param, failobj, header, unquote)
            return collapse_rfc2231_value(value) if isinstance(value, tuple) else value
        except (TypeError, ValueError):
            return failobj

    def children(self) -> list["Part"]:
        return cast(list[Part], self.get_payload()) if self.is_multipart() else []

    def data(self) -> bytes:
        return cast(bytes | None, self.get_payload(decode=True)) or b""

    def text(self) -> str:
        return decode(self.data(), declared=self.get_content_charset())

    def says(self, parameter: str, value: str) -> bool:
        return str(self.get_param(parameter, "")).lower() == value


class Mail(NamedTuple):
    root: Part
    line: int
    day: datetime.date | None


def recognises(data: bytes) -> bool:
    head = _tidied(data[:100_000]).lstrip().partition(b"\n\n")[0]
    return bool(_FIRST_LINE.match(head)) and len({sign.lower() for sign in _SIGNS.findall(head)}) >= 2


def mails(data: bytes) -> Iterator[Mail]:
    line = 1
    for source in _NEXT_MESSAGE.split(_tidied(data)):
        if source.strip():
            try:
                root = _parsed(source.lstrip())
            except DigestError as error:
                raise DigestError(error.problem, error.cure, line=line) from None
            yield Mail(root, line, day_of(str(root.get("date", ""))))
        line += source.count(b"\n")


def day_of(date_header: str) -> datetime.date | None:
    """As the sender's calendar had it."""
    return dates.day(re.sub(r" \d\d?:.*", "", date_header[:200]).strip())


def _parsed(source: bytes) -> Part:
    """By the `compat32` policy, since the newer ones recurse on each bracket of a header."""
    if source.startswith(b"From "):  # a mailbox, which puts `>` before a body's own `From `
        source = re.sub(rb"(?m)^>(>*From )", rb"\1", source)
    start = _FIRST_LINE.match(source)
    return email.message_from_bytes(source[start.end() if start else 0 :], Part)


def _tidied(data: bytes) -> bytes:
    """Blanks that end a line mark flowed text and signatures, so they go only from empty lines and after a soft `=`."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as Windows programs save text
        data = data.decode("utf-16", errors="replace").encode()
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return b"".join((line.rstrip() if line.rstrip()[-1:] in b"=" else line) + b"\n" for line in lines)
