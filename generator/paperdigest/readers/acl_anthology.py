"""The ACL Anthology's XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from paperdigest.model import Name, Notice, Record
from paperdigest.readers import dates, fields, names
from paperdigest.readers.xml_records import elements, root_of, text_of, texts_at


def recognises(text: str) -> bool:
    return root_of(text) in ("collection", "volume") and "<paper " in text[:100_000]


def read(text: str) -> Iterator[Record | Notice]:
    volume: dict[str, str] = {}
    for element, line in elements(text, "meta", "paper"):
        stated = {child.tag: text_of(child) for child in reversed(element)}
        if element.tag == "meta":
            volume = {tag: value for tag, value in stated.items() if tag not in ("url", "doi")}
        else:
            yield fields.record(_fields(element, volume | stated), line)


def _fields(paper: Element, stated: dict[str, str]) -> dict[str, object]:
    """`stated` has the paper's own elements, and those of its volume that it lacks."""
    address = stated.get("url", "").strip()
    if address and "://" not in address:
        address = f"https://aclanthology.org/{address}/"
    return {
        "title": stated.get("title"),
        "abstract": texts_at(paper, "abstract")[:1],
        "authors": list(map(_name, paper.iterfind("author"))),
        "date": dates.in_year(stated.get("month", ""), stated.get("year", "")),
        "venue": stated.get("journal-title") or stated.get("booktitle"),
        "type": "article" if "journal-volume" in stated else "inproceedings",
        "volume": stated.get("journal-volume"),
        "issue": stated.get("journal-issue"),
        "pages": stated.get("pages"),
        "doi": stated.get("doi"),
        "url": address,
        "code": [code.get("url") for code in paper.iterfind("pwccode")],
    }


def _name(author: Element) -> Name:
    return names.from_parts(author.findtext("last", ""), author.findtext("first", ""))
