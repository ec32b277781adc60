"""Addresses in running text."""

import re
from urllib.parse import urlsplit

_REST = r"(?:[^\s<>\"{}\\`|^$\u2018-\u201f\u3000-\u303f\uff00-\uffef]|\\[_%#&~])"
_BARE_HOSTS = (
    r"(?:www\.[\w-]{1,60}\.[a-z]{2}|[\w-]{1,60}\.github\.io\b"
    r"|(?:github\.com|gitlab\.com|huggingface\.co|hf\.co|arxiv\.org|doi\.org|anonymous\.4open\.science)/)"
)
ADDRESS = (
    r"(?i:(?:https?: ?// ?|(?<![\w./@-]))(?:github\. com|github \.com|huggingface\. co)/" + _REST + "+"
    r"|https?: ?// ?(?=\w)" + _REST + "+"
    r"|(?<![\w./@-])" + _BARE_HOSTS + _REST + "*"
    r"|\barXiv: ?(?:\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?)"
)


_OPENS_SENTENCE = (
    "A|An|The|This|These|Our|We|It|Its|In|To|For|All|Codes?|Data|Datasets?|Models?|Project|Experiments|Experimental|"
    "Extensive|Results|Further|Furthermore|Moreover|However|Finally|Additionally|Overall|Keywords|Index|Please|See"
)


def without_trailing_punctuation(address: str) -> str:
    address = re.split(r"[,;](?=https?://)|\]\(", address, maxsplit=1)[0]
    address = re.sub(rf"(?<=[\w/])\.(?:{_OPENS_SENTENCE})[,:]?$", "", address)  # the space after a full stop was lost
    surplus = {")": address.count(")") - address.count("("), "]": address.count("]") - address.count("[")}
    end = len(address)
    while end and (address[end - 1] in ".,;:!?'*" or surplus.get(address[end - 1], 0) > 0):
        end -= 1
        surplus[address[end]] = surplus.get(address[end], 0) - 1
    return address[:end]


def mended(address: str) -> str:
    """Without TeX's escapes and the spaces that line wrapping put in."""
    return re.sub(r"\\(?=[_%#&~])|\s", "", address)


def target(address: str) -> str:
    """Where a link should lead, or "" for anything but the web."""
    address = mended(address)
    if address.lower().startswith("arxiv:"):
        return "https://arxiv.org/abs/" + address[6:]
    if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", address):
        address = "https://" + address
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    return address if parts.scheme in ("http", "https") and "." in parts.netloc else ""
