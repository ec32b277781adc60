"""Bytes in; records and notices out."""

import datetime

from paperdigest.errors import DigestError
from paperdigest.model import Dump, Notice, Record
from paperdigest.readers import container, contents, scholar_alert, workbook
from paperdigest.readers.contents import checked
from paperdigest.readers.formats import Item
from paperdigest.readers.mail import mime, reading
from paperdigest.readers.mail.reading import Findings
from paperdigest.store.decoding import decode, decode_naming

__all__ = ["PRIVATE_FORMATS", "checked", "read_dump", "read_mail"]

_MAIL = "mail"
PRIVATE_FORMATS = (_MAIL, "Google Scholar alert")


def read_dump(name: str, data: bytes) -> Dump:
    """The dump's date is the one that its format states, if any."""
    try:
        data = container.unpack(data)
        if workbook.recognises(data):
            form, items = "Excel", checked(workbook.read(data))
        elif mime.recognises(data):
            return _as_dump(name, reading.read(data))
        else:
            form, items = _read_text(name, data)
    except DigestError as error:
        raise error.in_file(name) from None
    records = tuple(item for item in items if isinstance(item, Record))
    notices = [item for item in items if isinstance(item, Notice)]
    if not records:
        notices.append(Notice("the dump holds no abstract. Add some, or take the file out.", kind="warning"))
    stated = next((item for item in items if isinstance(item, datetime.date)), None)
    return Dump(name, form, records, tuple(notices), stated, "the file's contents" if stated else "")


def read_mail(name: str, data: bytes) -> Findings | None:
    """A mail's papers with all that was left out, which no `Dump` may hold. None for any other file."""
    try:
        data = container.unpack(data)
        if mime.recognises(data):
            return reading.read(data)
        return reading.read_alert(decode(data)) if scholar_alert.is_in(data) else None
    except DigestError as error:
        raise error.in_file(name) from None


def _as_dump(name: str, mail: Findings) -> Dump:
    """Its notices reach the site and the cache, so they quote nothing."""
    notices = []
    if mail.count_left_out():
        notices.append(Notice("all of the mail that is no paper was left out", kind="note"))
    return Dump(name, _MAIL, tuple(mail.records), tuple(notices), mail.day, "the file's contents" if mail.day else "")


def _read_text(name: str, data: bytes) -> tuple[str, list[Item]]:
    container.refuse_unsupported(name, data)
    content, encoding = decode_naming(data)
    if not scholar_alert.recognises(content):
        container.refuse_unsupported_text(content)
    form, items = contents.read(name, content)
    if not encoding.startswith("utf"):
        cure = "If its accents or quotes look wrong, save it as UTF-8."
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        items.append(
            Notice(f"this line is not UTF-8, so the file was read as {encoding}. {cure}", line, kind="caution")
        )
    elif encoding != "utf-8":
        items.append(Notice(f"the file was read as {encoding}, as its byte-order mark says", kind="note"))
    return form, items
