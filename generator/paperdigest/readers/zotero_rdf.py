"""Zotero's RDF."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from paperdigest.model import Name, Notice, Record
from paperdigest.readers import fields, names, values
from paperdigest.readers.xml_records import elements, root_of, texts_at

_RDF, _DC = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}", "{http://purl.org/dc/elements/1.1/}"


def recognises(text: str) -> bool:
    return root_of(text) == "RDF" and "zotero.org/namespaces/export" in text[:5000]


def read(text: str) -> Iterator[Record | Notice]:
    for root, _ in elements(text, f"{_RDF}RDF"):
        by_address = {item.get(f"{_RDF}about"): item for item in root}
        for item in root:
            if item.findtext("{*}itemType", "attachment") not in ("attachment", "note"):
                yield fields.record(_fields(item, by_address), None)


def _fields(item: Element, by_address: dict[str | None, Element]) -> dict[str, object]:
    """A subject that is neither text nor an automatic tag is a call number."""
    parts = _linked(item, "isPartOf", by_address)
    holders = [each for each in (*parts, *_linked(item, "presentedAt", by_address)) if not each.tag.endswith("}Series")]
    ids = [text for each in (item, *parts) for text in texts_at(each, f".//{_DC}identifier")]
    people = item.iterfind("{*}authors//{*}Person")
    return {
        "title": texts_at(item, f"{_DC}title"),
        "abstract": texts_at(item, "{*}abstract"),
        "authors": list(map(_name, people)),
        "date": texts_at(item, f"{_DC}date"),
        "keywords": [
            *(each.text for each in item.iterfind(f"{_DC}subject")),
            *texts_at(item, f"{_DC}subject/{{*}}AutomaticTag"),
        ],
        "type": texts_at(item, "{*}itemType"),
        "pages": texts_at(item, "{*}pages"),
        "venue": [text for each in holders for text in texts_at(each, f"{_DC}title")],
        "volume": [text for each in holders for text in texts_at(each, "{*}volume")],
        "issue": [text for each in holders for text in texts_at(each, "{*}number")],
        "doi": [values.doi(each) for each in ids if re.match(r"\s*DOI ", each)],
        "url": [*filter(values.web_address, (*map(str.strip, ids), item.get(f"{_RDF}about", "")))],
    }


def _linked(item: Element, relation: str, by_address: dict[str | None, Element]) -> list[Element]:
    """A journal stands inside its article, or beside it under an address."""
    found = []
    for link in item.iterfind(f"{{*}}{relation}"):
        address = link.get(f"{_RDF}resource", "")
        found += [by_address[address]] if address in by_address else list(link)
    return found


def _name(person: Element) -> Name:
    given = " ".join(texts_at(person, "{*}givenName", "{*}givenname"))
    return names.from_parts(person.findtext("{*}surname", ""), given)
