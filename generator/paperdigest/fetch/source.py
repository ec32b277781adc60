"""What every service offers to `fetch`."""

import datetime
import hashlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from paperdigest.model import Notice, Record
from paperdigest.progress import say

Items = list[Record | Notice]
Batches = Iterator[tuple[datetime.date, Items]]


class Source(NamedTuple):
    label: str
    name: str  # in its dumps' names, after the date
    family: str  # the start of the names of all sources whose papers it must not repeat
    fetch: Callable[[list[datetime.date]], Batches]  # given the dates of its dumps so far


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def within_reach(start: datetime.date, today: datetime.date, days: int) -> datetime.date:
    earliest = today - datetime.timedelta(days)
    if start < earliest:
        say(f"note: looking back only to {earliest}. Raise `catch_up_days` to go further.")
    return min(max(start, earliest), today)
