"""Identifiers, names and dates, as sources spell them."""

import datetime
import re
from functools import lru_cache
from urllib.parse import unquote

_ARXIV_ID = r"(\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_ARXIV_ALONE = re.compile(rf"(?:abs/)?{_ARXIV_ID}(?: ?\[.*\])?")
_ARXIV_NAMED = re.compile(
    rf"(?i:arxiv\.org/(?:abs|pdf|html)/|arxiv(?:\.org)?[:.] ?|(?:huggingface|hf)\.co/papers/){_ARXIV_ID}"
)


def tidy(text: str) -> str:
    """One line, without control characters or half of a surrogate pair."""
    return " ".join(
        re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff\ud800-\udfff]", "", text).split()
    )


def arxiv_id(value: str, may_be_bare: bool) -> str:
    match = (may_be_bare and _ARXIV_ALONE.fullmatch(value)) or _ARXIV_NAMED.search(value)
    return re.sub(r"\.[A-Z]{2}/", "/", match[1]) if match else ""


def doi(value: str) -> str:
    match = re.search(r"\b10\.\d{4,9}/\S+", unquote(value).replace("\\_", "_"))
    return match[0].rstrip(".,;").lower() if match else ""


def web_address(value: str) -> str:
    match = re.match(r"https?://[\w.:-]+(?:[/?#][^\s<>\"]*)?", value.replace("\\_", "_"), re.IGNORECASE)
    return match[0] if match else ""


def split_list(value: str) -> list[str]:
    if re.fullmatch(r"\[(['\"]).*['\"]\]", value):  # a list as pandas writes it
        return re.split(r"['\"], ?['\"]", value[2:-2])
    return re.split(r"[;|]" if ";" in value or "|" in value else ",", value)


def split_authors(value: str) -> list[str]:
    """`A B, C D and E F`, `B, A; D, C`, `B, A and D, C` and `B, A., D, C.` are all lists."""
    if ";" in value or "|" in value or value.startswith("["):
        return split_list(value)
    names: list[str] = []
    for group in re.split(r",? (?:and|&) ", re.sub(r" ?\([^()]*\)", "", value)):
        pieces = [piece.strip() for piece in group.split(",")]
        if len(pieces) == 2 and (" " not in pieces[0] or " " not in pieces[1]):
            names.append(group)
            continue
        for piece in pieces:
            if names and re.fullmatch(r"(?:[A-Z]\.[ -]?)+|Jr\.?", piece):
                names[-1] += ", " + piece
            else:
                names.append(piece)
    return names


def person(name: str) -> str:
    """`Given Family`, from either order."""
    family, _, given = name.partition(",")
    is_inverted = given.strip() and "," not in given and not re.fullmatch(r" ?(Jr|Sr|Inc|Ltd|I+)\.?", given)
    return f"{given.strip()} {family.strip()}" if is_inverted else name.strip(" ,")


@lru_cache(maxsize=4096)
def iso_date(value: str) -> str:
    """As precise as the value is. Of an ambiguous date such as 01/02/2024, only the year is kept."""
    if re.fullmatch(r"1\d{9}(\d{3})?", value):
        return datetime.datetime.fromtimestamp(int(value[:10]), datetime.UTC).date().isoformat()
    if re.fullmatch(r"[2-5]\d{4}", value):  # a spreadsheet's day number
        return (datetime.date(1899, 12, 30) + datetime.timedelta(int(value))).isoformat()
    year = re.search(r"(?<!\d)(1[5-9]|20)\d\d(?=\D|$|\d{4}$)", value)
    if not year or len(value) > 60:
        return ""
    if numeric := re.match(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?!\d)", value):
        value = "-".join(filter(None, numeric.groups()))
    from dateutil import parser as dates  # slow to import

    try:
        one = dates.parse(value, default=datetime.datetime(2000, 1, 1), ignoretz=True)
        other = dates.parse(
            value, default=datetime.datetime(2004, 3, 3), ignoretz=True, dayfirst=not value[:4].isdigit()
        )
    except (ValueError, OverflowError):
        return year[0]
    return one.isoformat()[: 4 if one.month != other.month else 7 if one.day != other.day else 10]


def day(value: str) -> datetime.date | None:
    exact = iso_date(value)
    return datetime.date.fromisoformat(exact) if len(exact) == 10 else None
