"""How releases came to a record's id, which may have been published. Like `identity.py`, none of it may change."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from paperdigest.model import Notice, Record
from paperdigest.readers import publisher_markup, values
from paperdigest.readers.identity import own_id

_ABSTRACTS = (
    "abstract abstractnote abstracttext abstracts paperabstract abs ab notesabstract summary description contenttext "
    "contenthtml text"
)


# Fields that a release did not read, so that an id in one was not the paper's then.
NEWER_LINKS = frozenset(
    "site forumurl paperlink arxivurl arxivlink htmlurl landingpageurl href openaccesspdf urlpdf".split()
)
# The only fields in which any release up to 6265020 looked for an id.
ID_FIELDS = NEWER_LINKS | frozenset(
    "arxivid arxiv eprint arxivnumber id paperid identifier entryid doi doilink doiurl di paperurl url link urls "
    "absurl pdfurl pdflink pdf otherlinks venue journal journaltitle journalname booktitle containertitle "
    "publicationtitle sourcetitle conference secondarytitle howpublished journalref so".split()
)


def with_ids(record: Record, ids: Iterable[str]) -> Record:
    wanted = tuple(id for id in dict.fromkeys((*record.former_ids, *ids)) if id and id != own_id(record))
    return record if wanted == record.former_ids else replace(record, former_ids=wanted)


def with_ids_of(record: Record, readings: Iterable[Record | Notice]) -> Record:
    earlier = [each for each in readings if isinstance(each, Record)]
    return with_ids(record, [id for each in earlier for id in (own_id(each), *each.former_ids)])


def without_label(text: str) -> str:
    """All the cleaning that format 1 did, and that plain text got up to 6265020."""
    return re.sub(r"^(?:Abstract|ABSTRACT)(?: ?[:.—–] ?| - )", "", text)


def id_of(given: Mapping[str, object], has_markup: bool) -> str:
    """That of format 1. `given` is by normalised name. "" for what was no paper."""

    def first(names: str) -> list[str]:
        for name in filter(given.__contains__, names.split()):
            texts = values.texts(given[name])
            texts = [publisher_markup.strip_as_format_1(text) for text in texts] if has_markup else texts
            if found := [text for text in map(values.tidy, texts) if not values.is_placeholder(text)]:
                return found
        return [""]

    abstract = without_label(" ".join(first(_ABSTRACTS)))
    others = first("id paperid identifier entryid")[0], first("paperurl url link urls absurl")[0]
    dois = [first("doi doilink doiurl di")[0], *(each for each in others if re.match(r"10\.|doi:|\S*doi\.org/", each))]
    found = (re.search(r"\b10\.\d{4,9}/\S+", values.unescaped(each)) for each in dois)
    return own_id(Record(abstract, doi=next((doi[0].rstrip(".,;") for doi in found if doi), ""))) if abstract else ""


def has_id_in_link(raw: Mapping[str, object]) -> bool:
    links = (text for name, value in raw.items() if name.lower() in ("url", "link") for text in values.texts(value))
    return any(values.arxiv_id(link, may_be_bare=False) or values.doi(link) for link in links)
