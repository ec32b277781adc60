"""Bytes to text."""

from charset_normalizer import from_bytes

from paperdigest.errors import DigestError


def decode(data: bytes, file: object = None) -> str:
    """Text with Unix line ends, from the encodings that editors and spreadsheets save."""
    encodings = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
    match = from_bytes(data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False).best()
    if match is None or "\0" in (text := str(match)):
        raise DigestError("this is a binary file, not text", "Save it as UTF-8 text, or take it out.", file)
    return text.replace("\r\n", "\n").replace("\r", "\n")
