"""Unpack gzip, and name the kinds of file that cannot be read."""

import gzip
import io
import re
import zlib

from paperdigest.errors import DigestError
from paperdigest.readers import limits

_PDF = ("a PDF file", "Paste the abstracts into a text file, or export BibTeX or RIS from your reference manager.")
_WORD = ("a Word document", "Save it as plain text (.txt).")
_EXCEL = ("an old or damaged Excel workbook, or another spreadsheet", "Save the sheet as .xlsx or CSV.")
_ARCHIVE = ("an archive", "Unpack it, and add the files inside.")
_OUTLOOK = ("mail in Outlook's own format", "Save it as .eml or as text.")
_BY_SUFFIX = {"doc docx odt rtf pages": _WORD, "xls xlsx ods numbers": _EXCEL, "zip tar tgz 7z": _ARCHIVE, "pdf": _PDF}
_UNSUPPORTED_TEXT = (
    (r"\A\s*(<\?xml[^>]*>\s*)?(<!doctype html|<html)", "a web page", "Paste its abstracts into a text file."),
    (r"\Aversion https://git-lfs", "a Git LFS pointer", "Run `git lfs pull`, or commit the dump itself."),
)


def unpack(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
                if file.seek(limits.MAX_FILE_BYTES + 1) > limits.MAX_FILE_BYTES:  # which keeps none of it
                    raise limits.too_large("the decompressed file")
            return gzip.decompress(data)
        except (OSError, EOFError, zlib.error) as error:
            raise DigestError(f"the gzip data is damaged or cut short ({error})", "Compress it again.") from None
    return data


def refuse_unsupported(name: str, data: bytes) -> None:
    if kind := _by_signature(data, name.lower().rpartition(".")[2]):
        raise _unsupported(*kind)


def refuse_unsupported_text(text: str) -> None:
    for pattern, kind, cure in _UNSUPPORTED_TEXT:
        if re.match(pattern, text[:1000], re.IGNORECASE):
            raise _unsupported(kind, cure)


def _by_signature(data: bytes, suffix: str) -> tuple[str, str] | None:
    if data.startswith(b"%PDF-"):
        return _PDF
    if data.startswith(b"{\\rtf") or (data.startswith(b"PK\x03\x04") and b"word/" in data):
        return _WORD
    if data.startswith(b"PK\x03\x04") and b"xl/" in data:
        return _EXCEL
    by_name = next((kind for suffixes, kind in _BY_SUFFIX.items() if suffix in suffixes.split()), None)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if suffix == "msg":
            return _OUTLOOK
        return by_name or ("a Word or Excel file", "Save it as plain text or CSV.")
    return by_name or (_ARCHIVE if data.startswith(b"PK\x03\x04") else None)


def _unsupported(kind: str, cure: str) -> DigestError:
    return DigestError(f"this is {kind}, which is not supported", cure)
