"""The English words of the shipped grammar, for mending text that was broken or glued."""

import gzip
import json
from functools import cache

from paperdigest.store import resources

# The shipped grammar holds only the open classes of words.
_FUNCTION_WORDS = frozenset(
    "a an the this these that those our its their all both each some any no we it they i you there here in on at to "
    "for from by with without through under over across after before as and but or yet so if when while where which "
    "although though since because despite unlike beyond however moreover further thus hence therefore also".split()
)


@cache
def _table(name: str) -> frozenset[str]:
    stored = json.loads(gzip.decompress((resources.PACKAGE / f"analysis/models/{name}.json.gz").read_bytes()))
    return frozenset([*stored["nouns"], *stored["others"]] if name == "grammar" else stored)


def is_known(word: str) -> bool:
    return word in _table("grammar")


def is_english(word: str) -> bool:
    """In any letter case, and with the function words."""
    return is_known(word.lower()) or word.lower() in _FUNCTION_WORDS


def is_common(word: str) -> bool:
    """Known, and written with a capital only where a sentence starts."""
    return is_known(word) and word not in _table("proper")


def is_one_word(start: str, end: str, is_typeset: bool = False) -> bool:
    """Whether a hyphen at the end of a line only broke a word. Typesetting breaks many, and wrapping none."""
    whole, are_words = (start + end).lower(), is_known(start.lower()) and is_known(end)
    if not (end.islower() and start[1:].islower() and whole.isalpha()):
        return False
    if is_known(whole) or is_known(whole.removesuffix("s")):
        return is_typeset or not are_words
    return is_typeset and not is_known(end) and start.lower() not in ("self", "non", "multi", "cross", "well", "semi")
