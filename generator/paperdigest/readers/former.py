"""The id that format 1 gave a record, which may have been published. Like `identity.py`, it never changes."""

import re
from collections.abc import Mapping

from paperdigest.identity import own_id
from paperdigest.model import Record
from paperdigest.readers import publisher_markup, values

_ABSTRACTS = (
    "abstract abstractnote abstracttext abstracts paperabstract abs ab notesabstract summary description contenttext "
    "contenthtml text"
)


# Fields that a release did not read, so that an id in one was not the paper's then.
NEWER_LINKS = frozenset(
    "site forumurl paperlink arxivurl arxivlink htmlurl landingpageurl href openaccesspdf urlpdf".split()
)


def id_of(given: Mapping[str, object], has_markup: bool) -> str:
    """`given` is by normalised name. "" for what was no paper."""

    def first(names: str) -> list[str]:
        for name in filter(given.__contains__, names.split()):
            texts = values.texts(given[name])
            texts = [publisher_markup.strip_as_format_1(text) for text in texts] if has_markup else texts
            if found := [text for text in map(values.tidy, texts) if not values.is_placeholder(text)]:
                return found
        return [""]

    abstract = re.sub(r"^(?:Abstract|ABSTRACT)(?: ?[:.—–] ?| - )", "", " ".join(first(_ABSTRACTS)))
    others = first("id paperid identifier entryid")[0], first("paperurl url link urls absurl")[0]
    dois = [first("doi doilink doiurl di")[0], *(each for each in others if re.match(r"10\.|doi:|\S*doi\.org/", each))]
    found = (re.search(r"\b10\.\d{4,9}/\S+", values.unescaped(each)) for each in dois)
    return own_id(Record(abstract, doi=next((doi[0].rstrip(".,;") for doi in found if doi), ""))) if abstract else ""


def has_id_in_link(raw: Mapping[str, object]) -> bool:
    links = (text for name, value in raw.items() if name.lower() in ("url", "link") for text in values.texts(value))
    return any(values.arxiv_id(link, may_be_bare=False) or values.doi(link) for link in links)
