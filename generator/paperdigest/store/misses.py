"""Which service has failed to find which abstract, and when: a line for each miss, so that branches merge.

Format 1 was `.misses.json`, with a count and the last day. It is still read, and never written.
"""

import datetime
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.store import saving
from paperdigest.store.decoding import decode

VERSION, MAX_BYTES = 2, 20_000_000
_HEADER = f"# Misses of `paperdigest identify`, format {VERSION}\n"
_LONGEST_GAP = 365
_CURE = "Delete it, and every paper is looked up again."


class Misses:
    def __init__(self, folder: Path, today: datetime.date) -> None:
        self.file, self.today = folder / ".misses.txt", today
        self.days: dict[tuple[str, str], list[datetime.date]] = defaultdict(list)
        self.unsaved: list[str] = []
        for file, read in ((folder / ".misses.json", self._read_format_1), (self.file, self._read_lines)):
            if file.exists() and file.stat().st_size > MAX_BYTES:
                raise DigestError(f"the file is over the limit of {MAX_BYTES // 10**6} MB", _CURE, file)
            if file.exists():
                read(file)

    def tries(self, text_id: str, service: str) -> int:
        return len(self.days.get((text_id, service), ()))

    def is_due(self, text_id: str, service: str) -> bool:
        """After 1, 3, 9, 27 days and so on, since a paper may reach a service well after its abstract got about."""
        days = self.days.get((text_id, service))
        return not days or (self.today - max(days)).days >= min(3 ** min(len(days) - 1, 9), _LONGEST_GAP)

    def add(self, text_id: str, service: str) -> None:
        self.days[text_id, service].append(self.today)
        self.unsaved.append(f"{text_id} {service} {self.today}\n")

    def save(self) -> None:
        if self.unsaved:
            saving.append(self.file, "".join(["" if self.file.exists() else _HEADER, *self.unsaved]).encode())
            self.unsaved = []

    def _read_lines(self, file: Path) -> None:
        for number, line in enumerate(map(str.strip, decode(file.read_bytes(), file).split("\n")), start=1):
            if (stated := re.match(r"#.*format (\d{1,6})$", line)) and int(stated[1]) > VERSION:
                raise DigestError("a later version of Paper Digest wrote this file", "Upgrade.", file, number)
            try:
                if line and not line.startswith("#"):
                    text_id, service, day = line.split()
                    self.days[text_id, service].append(datetime.date.fromisoformat(day))
            except ValueError:
                raise DigestError("this line is damaged", "Delete it.", file, number) from None

    def _read_format_1(self, file: Path) -> None:
        try:
            stored: Any = json.loads(file.read_bytes())
            if stored["version"] > 1:
                raise DigestError("a later version of Paper Digest wrote this file", "Upgrade.", file)
            for key, value in stored["misses"].items():
                (text_id, service), (count, day) = key.split(), value.split()
                self.days[text_id, service] += [datetime.date.fromisoformat(day) for _ in range(min(int(count), 99))]
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise DigestError("this file is damaged", _CURE, file, getattr(error, "lineno", None)) from None
