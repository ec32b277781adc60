"""Addresses in running text."""

import re
from urllib.parse import urlsplit

from paperdigest.markup.vocabulary import is_english

_REST = r"(?:[^\s<>\"{}\\`|^$\u2014\u2018-\u201f\u2026\u3000-\u303f\uff00-\uffef]|\\[_%#&~])"
_BARE_HOSTS = (
    r"(?:www\.[\w-]{1,60}\.[a-z]{2}|[\w-]{1,60}\.github\.io\b"
    r"|(?:github\.com|gitlab\.com|huggingface\.co|hf\.co|arxiv\.org|doi\.org|anonymous\.4open\.science)/)"
)
ADDRESS = (
    r"(?i:(?:https?: ?// ?|(?<![\w./@-]))(?:github\. com|github \.com|huggingface\. co)/" + _REST + "{1,2000}"
    r"|https?: ?// ?(?=\w)" + _REST + "{1,2000}"
    r"|(?<![\w./@-])" + _BARE_HOSTS + _REST + "{0,2000}"
    r"|\barXiv: ?(?:\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?)"
)
# These hosts allow few signs in the name of an owner or a repository, so any other sign but `/`, `#` or `?` ends it.
_REPOSITORY = re.compile(r"(?a)(?:https?://)?(?:www\.)?(?:git(?:hub|lab)\.com|huggingface\.co)/[\w.\\-]+/[\w.+\\-]*")
_GLUED_WORD = re.compile(r"(?:[.:](?=[A-Z])|[,;])(?P<word>[A-Za-z][a-z]*)(?:['-][a-z-]+)?(?P<pause>[,:]?)$")


def find_all(text: str) -> list[str]:
    """Where each address in the text leads."""
    found = (target(trimmed(match[0], text[match.end() : match.end() + 1])) for match in re.finditer(ADDRESS, text))
    return list(filter(None, found))


def trimmed(address: str, following: str = "") -> str:
    """A match of `ADDRESS`, without the punctuation and the words that are glued to its end."""
    address = re.split(r"[,;](?=https?://)", address, maxsplit=1)[0]
    glued = _GLUED_WORD.search(address)
    goes_on = glued and (glued["pause"] or following.startswith(" "))  # so `Accord.Net.` is a name
    if glued and goes_on and is_english(glued["word"]):
        address = address[: glued.start()]
    repository = _REPOSITORY.match(address)
    if repository and not address.startswith(tuple("/#?@%"), repository.end()):
        address = repository[0]
    return _before_unpaired_bracket(address).rstrip(".,;:!?'*")


def _before_unpaired_bracket(address: str) -> str:
    opened = []
    for place, sign in enumerate(address):
        if sign in "([":
            opened.append(place)
        elif sign in ")]":
            if not opened:
                return address[:place]
            opened.pop()
    return address[: opened[0]] if opened else address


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
