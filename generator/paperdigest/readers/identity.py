"""Permanent ids. Published addresses depend on every detail here, so none of it may ever change."""

import hashlib
import re
import unicodedata

from paperdigest.model import Record


def own_id(record: Record) -> str:
    if record.arxiv_id:
        return record.arxiv_id
    return _hashed("doi:" + record.doi.lower()) if record.doi else text_id(record.abstract)


def text_id(abstract: str) -> str:
    folded = unicodedata.normalize("NFKC", abstract).casefold()
    return _hashed(re.sub(r"[\W_]+", "", folded))


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
