"""`content/headlines/`: a file for each dump, with a line for each abstract that `write` has seen."""

import re
from collections.abc import Mapping
from pathlib import Path

from paperdigest.decoding import decode
from paperdigest.errors import DigestError
from paperdigest.store import saving

VERSION, MAX_CHARACTERS = 1, 1000
_HEADER = (
    f"# Written headlines, format {VERSION}: an abstract's id, then its headline. "
    "Mend one, or delete its line to have it written again."
)
_LINE = re.compile(r"([0-9a-f]{12})(?:\s+(.*))?", re.IGNORECASE)


def parse(data: bytes, file: Path) -> dict[str, str]:
    """By the id of the abstract's text. An id alone means that the rules' headline stands."""
    found = {}
    for number, line in enumerate(map(str.strip, decode(data, file).split("\n")), start=1):
        if (stated := re.match(r"#.{0,40}format (\d{1,6})", line)) and int(stated[1]) > VERSION:
            raise DigestError("a later version of Paper Digest wrote this file", "Upgrade.", file, number)
        if len(line) > MAX_CHARACTERS:
            raise DigestError(
                f"this line is over the limit of {MAX_CHARACTERS:,} characters", "Shorten it.", file, number
            )
        if match := _LINE.fullmatch(line):
            found[match[1].lower()] = " ".join("".join(filter(str.isprintable, (match[2] or "").expandtabs())).split())
        elif line and not line.startswith("#"):
            raise DigestError("this line does not start with an id", "Mend or delete it.", file, number)
    return found


def append(folder: Path, dump: str, written: Mapping[str, str]) -> None:
    file = folder / (re.sub(r"[^\w.-]+", "-", dump).strip(".-").removesuffix(".txt")[-100:].lower() + ".txt")
    lines = [*[_HEADER] * (not file.exists()), *(f"{id} {line}".strip() for id, line in written.items())]
    saving.append(file, "".join(f"{line}\n" for line in lines).encode())
