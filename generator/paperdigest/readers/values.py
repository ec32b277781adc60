"""Identifiers and lists, as sources spell them."""

import re
import unicodedata
from urllib.parse import unquote

from paperdigest.model import Name

_ARXIV_ID = r"(\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_ARXIV_ALONE = re.compile(rf"(?:abs/)?{_ARXIV_ID}(?: ?\[.*\])?")
_ARXIV_NAMED = re.compile(
    rf"(?i:arxiv\.org/(?:abs|pdf|html)/|arxiv(?:\.org)?[:.] ?|(?:huggingface|hf)\.co/papers/){_ARXIV_ID}"
)
_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?(?: for this \w+)?|abstract (?:is )?(?:not |un)available"
    r"|(?:an )?abstract(?: missing)?|not available|n/?a|none|null|nan|tb[ad]|untitled|no title(?: available)?"
    r"|no authors?(?: name)?(?: available| listed)?|)\W*",
    re.IGNORECASE,
)
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff\ud800-\udfff]")
NAME_SUFFIX = re.compile(r"[JS]n?r\.?|III?|IV|2nd|3rd|4th")
INITIALS = re.compile(r"[A-ZÀ-Þ]\.(?:[ -]?[^\W\d_]{1,2}\.| (?:d[aeo]s?|v[ao]n)\b)*")
_CHINESE_SEPARATOR = re.compile(r"[；、]|(?<=[\u3400-\u9fff])[,，](?=[\u3400-\u9fff])")


def texts(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [
        item.shown if isinstance(item, Name) else str(item)
        for item in items
        if isinstance(item, str | int | float | Name)
    ]


def count(text: str) -> str:
    """A volume, a number or pages. Data frames save 12 as 12.0."""
    return re.sub(r" ?[-–]+ ?", "-", unicodedata.normalize("NFKC", text[:40])).removesuffix(".0").removesuffix("-")


def is_placeholder(text: str) -> bool:
    return len(text) < 60 and bool(_PLACEHOLDER.fullmatch(text))


def tidy(text: str) -> str:
    """One line, without control characters or half of a surrogate pair."""
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(_UNPRINTABLE.sub("", text).split())


def arxiv_id(value: str, may_be_bare: bool) -> str:
    match = (may_be_bare and _ARXIV_ALONE.fullmatch(value)) or _ARXIV_NAMED.search(value)
    return re.sub(r"\.[A-Z]{2}/", "/", match[1]) if match else ""


def unescaped(value: str) -> str:
    return unquote(value).replace("\\_", "_")


def doi(value: str) -> str:
    match = re.search(r"\b10\.\d{4,9}/[^\s{}]+", unescaped(value).replace("{\\_}", "_").replace("{_}", "_"))
    return match[0].rstrip(".,;").lower() if match else ""


def doi_in_link(address: str) -> str:
    """Only where the address says that the rest of it is a DOI, as those of many publishers do."""
    match = re.search(
        r"(?:/doi/(?:[a-z]+/)?|/(?:article|chapter|content(?:/pdf)?|articles)/|[?&](?:id|doi)=)(10\.\d{4,9}/[^?#&\s]+)",
        unquote(address),
    )
    found = doi(re.sub(r"(?:/(?:full|abstract|meta|e?pdf)|\.pdf)?/?$", "", match[1], count=1)) if match else ""
    if found.startswith("10.1093/"):  # Oxford's go on with a number of their own
        return re.sub(r"/\d{6,}$", "", found)
    return re.sub(r"v\d+(?:\.\w+)*$", "", found) if "rxiv.org" in address else found


def pubmed_address(pmid: str) -> str:
    return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid.isdecimal() else ""


def web_address(value: str) -> str:
    match = re.match(r"https?://[\w.:-]+(?:[/?#][^\s<>\"]*)?", value.replace("\\_", "_"), re.IGNORECASE)
    return match[0] if match else ""


def without_tracking(address: str) -> str:
    """Without the parameters that say which feed or mail a link came from. PubMed's are all of that kind."""
    page, _, query = address.partition("?")
    if "utm_" not in query:
        return address
    query, hash_sign, fragment = query.partition("#")
    kept = [each for each in query.split("&") if not each.startswith("utm_") and "//pubmed.ncbi." not in page]
    return page + ("?" if kept else "") + "&".join(kept) + hash_sign + fragment


def split_list(value: str) -> list[str]:
    if re.fullmatch(r"\[(['\"]).*['\"]\]", value):  # a list as pandas writes it
        return re.split(r"['\"], ?['\"]", value[2:-2])
    return re.split(r"[;|]" if ";" in value or "|" in value else ",", value)


def split_authors(value: str) -> list[str]:
    """`A B, C D and E F`, `B, A; D, C`, `B, A and D, C` and `B, A., D, C.` are all lists."""
    for _ in range(4):  # affiliations and numbers in brackets, which may nest
        value = re.sub(r" ?\([^()]*\)", "", value)
    value = _CHINESE_SEPARATOR.sub(";", value)
    if ";" in value or "|" in value or value.startswith("["):
        return split_list(value)
    names: list[str] = []
    for group in re.split(r",? (?:and|&) ", value):
        pieces = [piece.strip() for piece in group.split(",")]
        parts = [piece for piece in pieces if not NAME_SUFFIX.fullmatch(piece)]
        if len(parts) == 2 and (" " not in parts[0] or " " not in parts[1]):
            names.append(group)
            continue
        for piece in pieces:
            if names and (INITIALS.fullmatch(piece) or NAME_SUFFIX.fullmatch(piece)):
                names[-1] += ", " + piece
            else:
                names.append(piece)
    return names
