"""The date of a dump, which is never invented."""

import datetime
import re
from dataclasses import replace

from paperdigest.model import Dump, Notice

_MONTHS = "january february march april may june july august september october november december".split()
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in _MONTHS) + "|sept"
_GAP = r"[-_. ,]{0,2}"
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_SPELLINGS = [
    re.compile(rf"(?<!\d){pattern}(?!\d)", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[-_. /](?P<month>\d\d?)[-_. /]{_DAY}",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\d{{4}}|\d{{6}})?",
        rf"{_DAY}{_GAP}(?P<month>{_MONTH}){_GAP}{_YEAR}",
        rf"(?P<month>{_MONTH}){_GAP}{_DAY}[-_. ,]{{1,2}}{_YEAR}",
        rf"{_YEAR}{_GAP}(?P<month>{_MONTH}){_GAP}{_DAY}",
        rf"(?P<day>\d\d?)[-_. ](?P<month>\d\d?)[-_. ]{_YEAR}",
        rf"(?P<month>\d\d?)[-_. ](?P<day>\d\d?)[-_. ]{_YEAR}",
    )
]


def readings(name: str) -> list[datetime.date]:
    """Every date that the name could mean: two for `01-02-2026.txt`."""
    found = []
    for number, spelling in enumerate(_SPELLINGS):
        if match := spelling.search(name):
            month = match["month"].lower()[:3]
            month_number = int(month) if month.isdigit() else [each[:3] for each in _MONTHS].index(month) + 1
            try:
                found.append(datetime.date(int(match["year"]), month_number, int(match["day"])))
            except ValueError:
                continue
            if number < len(_SPELLINGS) - 2:
                break
    return sorted(set(found))


def dated(dump: Dump, committed: datetime.date | None) -> Dump:
    """The date in the name, else the one that the format states, else that of the commit."""
    in_name = readings(dump.name)
    if len(in_name) == 1:
        return replace(dump, date=in_name[0], date_source="the file's name")
    if in_name:
        reason = (
            f"the date in the name could be {in_name[0]} or {in_name[1]}, so it is not used. Write it as one of those."
        )
        dump = replace(dump, notices=(*dump.notices, Notice(reason, kind="warning")))
    return dump if dump.date or not committed else replace(dump, date=committed, date_source="the commit that added it")


def oldest_first(dump: Dump) -> tuple[datetime.date, list[str]]:
    """Undated dumps come first. Within a day, `x` comes before `x-2`, and that before `x-10`."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), dump.name)
    return dump.date or datetime.date.min, [*padded.split("."), dump.name]
