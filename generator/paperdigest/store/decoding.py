"""Bytes to text."""

from bs4.dammit import UnicodeDammit

from paperdigest.errors import DigestError


def decode(data: bytes, file: object = None, declared: str | None = None) -> str:
    return decode_naming(data, file, declared)[0]


def decode_naming(data: bytes, file: object = None, declared: str | None = None) -> tuple[str, str]:
    """Text with Unix line ends, and its encoding: by its byte-order mark, else as declared, UTF-8 or Windows-1252."""
    encodings = [declared or "utf-8", "utf-8", "windows-1252"]
    decoded = UnicodeDammit(data or b" ", user_encodings=encodings)  # it warns of an empty file
    text = decoded.unicode_markup if data else ""
    if text is None or "\0" in text:
        problem = "this is a binary file, or UTF-16 without a byte-order mark"
        raise DigestError(problem, "Save it as UTF-8 text, or take it out.", file)
    return text.replace("\r\n", "\n").replace("\r", "\n"), decoded.original_encoding or "utf-8"
