"""Dates as sources spell them, no more precise than they are sure."""

import datetime
import re
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from paperdigest.model import Notice, Record
from paperdigest.readers import values

Item = TypeVar("Item")

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_EITHER_ORDER = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?((?:1[5-9]|20)?\d\d)(?:[ T,]+\d\d?:.*)?")
_RANGE = re.compile(
    r"(?<![\d:])\d\d? ?[-–] ?\d\d?,? (?![+-])|[a-z]\.?(?: \d{1,4})? ?[-–/] ?(?:\d\d? )?[a-z]{3}", re.IGNORECASE
)


def published(dates: list[str], years: list[str]) -> str:
    """The first date that agrees with the record's year. `02/03/2026` stays as it is, for `in_one_order`."""
    stated = next(filter(None, map(iso_date, years)), "")
    for value in dates:
        if numeric := _EITHER_ORDER.fullmatch(value):
            if not stated or stated[:4].endswith(numeric[4]):
                return numeric.expand(r"\1\2\3\2") + (stated[:4] or numeric[4])
        elif (found := iso_date(value)) and found.startswith(stated[:4]):
            return found
    return stated


def in_year(date: str, year: str) -> str:
    """For a date such as `Mar 4` or `3`, whose year may stand in another field."""
    if re.search(r"\d{4}", date):
        return date
    return f"{year}-{date}" if date.isdecimal() else f"{date} {year}".strip()


def in_one_order(items: list[Item]) -> list[Item | Record | Notice]:
    """A file writes all of its dates day first or all month first, and one such as 25/03 says which."""
    numeric = {
        number: (item, match)
        for number, item in enumerate(items)
        if isinstance(item, Record) and (match := _EITHER_ORDER.fullmatch(item.published))
    }
    orders = {int(match[1]) > 12 for _, match in numeric.values() if (int(match[1]) > 12) != (int(match[3]) > 12)}
    settled: list[Item | Record | Notice] = list(items)
    unsure = []
    for number, (record, match) in numeric.items():
        one, other, year = int(match[1]), int(match[3]), int(match[4])
        if year < 100:
            year += 2000 if year < 70 else 1900
        is_sure = max(one, other) > 12 or one == other or len(orders) == 1 or (match[2] == "." and not orders)
        is_day_first = one > 12 or (other <= 12 and False not in orders)
        month, day_of_month = (other, one) if is_day_first else (one, other)
        settled[number] = replace(
            record, published=iso_date(f"{year}-{month}-{day_of_month}" if is_sure else str(year))
        )
        unsure += [] if is_sure else [record]
    if unsure:
        reason = (
            f"the date {unsure[0].published} is ambiguous, since the day or the month could come first, so only the "
            f"year is kept of {len(unsure)} such. Write them as year-month-day."
        )
        settled.append(Notice(reason, unsure[0].line, kind="caution"))
    return settled


@lru_cache(maxsize=4096)
def iso_date(value: str) -> str:
    """Of a range only the first month is kept, and of an ambiguous date such as 01/02/2024 only the year."""
    if re.fullmatch(r"1\d{9}(\d{3})?", value):
        return datetime.datetime.fromtimestamp(int(value[:10]), datetime.UTC).date().isoformat()
    if re.fullmatch(r"[2-5]\d{4}", value):  # a spreadsheet's day number
        return (datetime.date(1899, 12, 30) + datetime.timedelta(int(value))).isoformat()
    year = re.search(r"(?<!\d)(1[5-9]|20)\d\d(?=\D|$|\d{4}$)", value)
    if not year or len(value) > 60 or values.doi(value):  # bioRxiv's `published` is the DOI of the article
        return ""
    month = re.search("|".join(_MONTHS), value.lower())
    roughly = year[0] + (f"-{_MONTHS.index(month[0]) + 1:02}" if month else "")
    if numeric := re.match(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?!\d)", value):
        value = "-".join(filter(None, numeric.groups()))
    elif _RANGE.search(value + " "):
        return roughly
    from dateutil import parser  # slow to import

    try:
        one = parser.parse(value, default=datetime.datetime(2000, 1, 1), ignoretz=True)
        other = parser.parse(
            value, default=datetime.datetime(2004, 3, 3), ignoretz=True, dayfirst=not value[:4].isdigit()
        )
    except (ValueError, OverflowError):
        return roughly
    precise = one.isoformat()[: 4 if one.month != other.month else 7 if one.day != other.day else 10]
    return precise if precise.startswith(year[0]) else roughly


def day(value: str) -> datetime.date | None:
    exact = iso_date(value)
    return datetime.date.fromisoformat(exact) if len(exact) == 10 else None
