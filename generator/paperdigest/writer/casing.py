"""Sentence case for a written headline. Names keep the abstract's own case."""

import re
from collections.abc import Sequence
from functools import cache

from paperdigest.analysis import models
from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import Text

_CAPITALISED_RUN = re.compile(r"(?<=[a-z,] )[A-Z][\w-]*(?: (?:of )?[A-Z][\w-]*)+")


@cache
def _proper() -> frozenset[str]:
    return frozenset(models.table("proper"))


def cased(words: Sequence[str], text: Text) -> str:
    written = " ".join("-".join(map(_lowered, word.split("-"))) if not _is_coined(word) else word for word in words)
    for run in _CAPITALISED_RUN.findall(text.plain):
        # `Large Language Models` is a term, but `Cumulative Consensus Score` is what its authors call something.
        is_name = key_of(run) not in models.table("keywords")["phrases"] and run.lower() not in text.plain
        if is_name and all(part[1:].islower() or part.isupper() for part in re.split(r"[ -]", run)):
            written = re.sub(rf"(?<!\S){re.escape(run)}(?!\S)", run, written, flags=re.IGNORECASE)
    written = re.sub(r"\b(an?) (?=(\S+))", lambda found: "an " if _opens_with_vowel(found[2]) else "a ", written)
    first = written.partition(" ")[0].partition("-")[0]
    return written[0].upper() + written[1:] if first.islower() and (len(first) > 1 or first == "a") else written


def _is_coined(word: str) -> bool:
    """Such as `Mask-RCNN`, in which an ordinary word is part of a name."""
    parts = word.split("-")
    return (
        len(parts) > 1
        and not any(map(str.islower, parts))
        and not all(grammar.is_known(p.lower()) and p.istitle() for p in parts)
    )


def _lowered(part: str) -> str:
    """Also `REcognition`, whose capitals only spell an acronym."""
    is_ordinary = grammar.is_known(part.lower()) and part.lower() not in _proper()
    return part.lower() if is_ordinary and not part.removesuffix("s").isupper() else part


def _opens_with_vowel(word: str) -> bool:
    is_spelled_out = re.match(r"[A-Z]{2,3}(?![A-Za-z])|[A-Z][^AEIOUa-z]{2}|[A-Z]-", word)
    if is_spelled_out:
        return word[0] in "AEFHILMNORSX"
    return bool(
        re.match(r"(?!uni(?!nf|nt|de|mp)|us[aeu]|uti|ubi|one|eu)[aeiou]|hour|honest|8|1[18](?!\d)", word, re.IGNORECASE)
    )
