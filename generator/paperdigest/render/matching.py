"""The publisher's named queries, in the language of the site's word filter. `words.js` is its twin."""

import re
import unicodedata
from collections.abc import Callable

_TERM = re.compile(r'(-?)(?:author:)?(?:"([^"]*)"?|(\S+))')


def matcher(query: str) -> Callable[[str], bool]:
    """For text that went through `searchable`. A word matches the start of any word."""
    alternatives = [
        [
            (not minus, _start(phrase or word))
            for minus, phrase, word in _TERM.findall(each)
            if _start(phrase or word).strip()
        ]
        for each in re.split(r"\sOR\s", re.sub("[“”„]", '"', query))
    ]
    return lambda text: any(
        terms and all((start in text) == is_wanted for is_wanted, start in terms) for terms in alternatives
    )


def searchable(text: str) -> str:
    bare = text if text.isascii() else re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " " + re.sub(r"(?:[^\w+#]|_|(?<![\w+])[+#]|[+#](?=\w))+", " ", bare.lower())


def _start(term: str) -> str:
    words = searchable(term).strip()
    return f" {words}" if words[:1].isascii() else words
