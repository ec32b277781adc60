"""`content/identified/.misses.json`: which service has failed to find which abstract, how often, and when last."""

import datetime
import json
from pathlib import Path
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.store import saving

NAME, VERSION, MAX_BYTES = ".misses.json", 1, 20_000_000
_LONGEST_GAP = 365


class Misses:
    def __init__(self, folder: Path, today: datetime.date) -> None:
        self.file, self.today = folder / NAME, today
        self.known: dict[str, tuple[int, datetime.date]] = {}
        cure = "Delete it, and every paper is looked up again."
        if self.file.exists() and self.file.stat().st_size > MAX_BYTES:
            raise DigestError(f"the file is over the limit of {MAX_BYTES // 10**6} MB", cure, self.file)
        try:
            stored: Any = (
                json.loads(self.file.read_bytes()) if self.file.exists() else {"version": VERSION, "misses": {}}
            )
            if stored["version"] > VERSION:
                raise DigestError("a later version of Paper Digest wrote this file", "Upgrade.", self.file)
            for key, value in stored["misses"].items():
                count, day = value.split()
                self.known[key] = int(count), datetime.date.fromisoformat(day)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise DigestError("this file is damaged", cure, self.file, getattr(error, "lineno", None)) from None

    def tries(self, text_id: str, service: str) -> int:
        return self.known.get(f"{text_id} {service}", (0,))[0]

    def is_due(self, text_id: str, service: str) -> bool:
        """After 1, 3, 9, 27 days and so on, since a paper may reach a service well after its abstract got about."""
        count, day = self.known.get(f"{text_id} {service}", (0, self.today))
        return not count or (self.today - day).days >= min(3 ** min(count - 1, 9), _LONGEST_GAP)

    def add(self, text_id: str, service: str) -> None:
        self.known[f"{text_id} {service}"] = self.tries(text_id, service) + 1, self.today

    def save(self) -> None:
        if self.known:
            rows = {key: f"{count} {day}" for key, (count, day) in sorted(self.known.items())}
            saving.replace(self.file, json.dumps({"version": VERSION, "misses": rows}, indent=0).encode() + b"\n")
