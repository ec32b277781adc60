"""Flatten the records of services that nest their fields."""

from typing import Any

from paperdigest.model import Name
from paperdigest.readers import names, values

Item = dict[str, Any]
_FAMILY_NAME = "dropping-particle non-dropping-particle family familyname family_name lastname last_name last surname"
_GIVEN_NAMES = "given givenname given_name firstname first_name first forename middlename middle_name middle"
_GROUP_NAME = "literal collectivename"


def flattened(item: Item) -> Item:
    flat = dict(item)
    for holder in ("paper", "content"):  # Hugging Face, OpenReview
        if isinstance(flat.get(holder), dict):
            flat |= flat.pop(holder)
    if isinstance(item.get("content"), dict) and (forum := item.get("forum") or item.get("id")):
        flat |= {"url": f"https://openreview.net/forum?id={forum}", "id": ""}
        if flat.get("pdf"):
            flat["pdf"] = f"https://openreview.net/pdf?id={forum}"
    if isinstance(ids := flat.get("externalIds"), dict):  # Semantic Scholar
        flat = ids | flat
    for sign, shape in _SHAPES.items():
        if sign in flat:
            flat |= {name: value for name, value in shape(flat).items() if value}
    return {
        name: [_simple(each) for each in inner] if isinstance(inner := _simple(value), list) else inner
        for name, value in flat.items()
    }


def _openalex(work: Item) -> Item:
    index = work["abstract_inverted_index"]
    places = [
        (int(place), word)
        for word, found in (index.items() if isinstance(index, dict) else ())
        for place in map(values.count, values.texts(found))
        if place.isdecimal() and len(place) < 9
    ]
    place = _at(work, "primary_location")
    return {
        "abstract": " ".join(word for _, word in sorted(places)),
        "authors": [
            _at(each, "author", "display_name") or _at(each, "raw_author_name") for each in _list(work, "authorships")
        ],
        "venue": _at(place, "source", "display_name"),
        "kind": _at(place, "source", "type"),
        "url": _at(place, "landing_page_url"),
        "pdf": _at(place, "pdf_url"),
        **{name: _at(work, "biblio", name) for name in ("volume", "issue", "first_page", "last_page")},
    }


def _europe_pmc(result: Item) -> Item:
    return {
        "title": str(result.get("title") or "").removesuffix("."),
        "authors": _list(result, "authorList", "author") or str(result.get("authorString") or "").removesuffix("."),
        "date": result.get("firstPublicationDate") or result.get("pubYear"),
        "journal": _at(result, "journalInfo", "journal", "title"),
        "pages": result.get("pageInfo"),
        "keywords": _list(result, "keywordList", "keyword"),
        "url": values.pubmed_address(str(result.get("pmid", ""))),
        **{name: _at(result, "journalInfo", name) for name in ("volume", "issue")},
    }


def _arxiv_snapshot(paper: Item) -> Item:
    """Kaggle's. A parsed author is the family name, the given names and a suffix, and then any affiliations."""
    people = [values.texts(each)[:3] for each in _list(paper, "authors_parsed")]
    return {
        "authors": [names.from_parts(*parts) for parts in people if parts],
        "published": next((_at(version, "created") for version in _list(paper, "versions")), ""),
    }


def _zotero(item: Item) -> Item:
    creators = _list(item, "creators")
    return {
        "authors": [each for each in creators if _at(each, "creatorType") == "author"],
        "keywords": _list(item, "tags"),
    }


def _bibjson(item: Item) -> Item:
    """As DOAJ gives it."""
    dois = (_at(each, "id") for each in _list(item, "identifier") if str(_at(each, "type")).lower() == "doi")
    return {"listed doi": next(dois, None), "journal": _at(item, "journal", "title")}


_SHAPES = {
    "identifier": _bibjson,
    "abstract_inverted_index": _openalex,
    "abstractText": _europe_pmc,
    "versions": _arxiv_snapshot,
    "itemType": _zotero,
}


def _at(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _list(value: Any, *path: str) -> list[Any]:
    return found if isinstance(found := _at(value, *path), list) else []


def _simple(value: Any) -> Any:
    """The text inside a wrapped value, a person or a date."""
    if not isinstance(value, dict):
        return value
    value = {name.lower(): each for name, each in value.items()}
    if "value" in value:
        return value["value"]
    if isinstance(parts := value.get("date-parts"), list) and parts and isinstance(parts[0], list):
        return "-".join(map(str, parts[0]))
    return _name(value) or next(
        filter(None, map(value.get, ("name", "display_name", "fullname", "raw", "url", "tag"))), None
    )


def _name(person: Item) -> Name | None:
    """Where its parts are given, or it is said to be a group's."""

    def joined(keys: str) -> str:
        return " ".join(text for key in keys.split() for text in values.texts(person.get(key)) if text)

    if family := joined(_FAMILY_NAME):
        return names.from_parts(family, joined(_GIVEN_NAMES) or joined("initials"), joined("suffix"))
    whole = joined("name" if "creatortype" in person else _GROUP_NAME) or joined(_GIVEN_NAMES)
    return names.from_parts(whole) if whole else None
