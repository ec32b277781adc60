"""Whether a word is English, for telling a glued sentence from the end of an address."""

import gzip
import json
from functools import cache

from paperdigest import resources

# The shipped grammar holds only the open classes of words.
_FUNCTION_WORDS = (
    "a an the this these that those our its their all both each some any no we it they i you there here in on at to "
    "for from by with without through under over across after before as and but or yet so if when while where which "
    "although though since because despite unlike beyond however moreover further thus hence therefore also"
)


def is_english(word: str) -> bool:
    return word.lower() in _words()


@cache
def _words() -> frozenset[str]:
    grammar = json.loads(gzip.decompress((resources.PACKAGE / "analysis/models/grammar.json.gz").read_bytes()))
    return frozenset([*grammar["nouns"], *grammar["others"], *_FUNCTION_WORDS.split()])
