"""A paper as people lay it out: a title, and under it lines with or without labels."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from paperdigest.markup import links
from paperdigest.readers import values
from paperdigest.readers.markdown_inline import bare
from paperdigest.readers.text_pieces import size

MIN_PROSE_WORDS = 15
ADDRESS_FIELDS = ("pdf", "code", "project_url")
# Each field with its labels. `short` stands in for a missing abstract, and `other` is known but not kept.
_LABELS = {
    "title": "title, paper title, 标题",
    "abstract": "abstract, 摘要",
    "authors": "author, authors, author(s), by, 作者",
    "categories": "subjects, subject, categories, category, main category, primary category",
    "keywords": "keywords, key words, keyword, index terms, tags",
    "url": "url, link, links, paper, paper link, paper url, arxiv link, arxiv url, cite as",
    "arxiv": "arxiv, arxiv id, id",
    "pdf": "pdf, pdf link, pdf url",
    "doi": "doi, related doi",
    "code": "code, github, code link, code url, repo",
    "project_url": "project, project page, website",
    "published": "date, published, published on, publish date, publication date, submitted, year",
    "venue": "venue, journal, journal-ref, journal ref, journal reference, conference",
    "upvotes": "upvotes, votes, likes",
    "short": "summary, tl;dr, tldr, description, ai summary",
    "other": "comments, comment, affiliation, affiliations, institution, score, relevance, rating, citations, stars, "
    "msc class, msc classes, acm class, acm classes, report number, report-no, updated, submitted by, ccs concepts",
}
_FIELD_OF = {label: field for field, labels in _LABELS.items() for label in labels.split(", ")}
_ANY = "|".join(map(re.escape, sorted(_FIELD_OF, key=len, reverse=True)))
_LABELLED = re.compile(rf"[^\w\[]{{0,6}}({_ANY})[*_]{{0,2}}(?: ?[:：—][*_]{{0,2}}\s*(.*)|$)", re.IGNORECASE | re.DOTALL)
_OPENING_LABEL = re.compile(r"(?:Authors?|Upvotes|Votes|Title): ")
_GLUED_LABEL = re.compile(r"(?<=.) ?(?=(?:Authors?|Upvotes|Votes|Summary|Abstract|Categories|Comments|Published): )")
_CLOSING_COUNT = re.compile(r" (?=Upvotes: ?\d+$)|(?<=^Upvotes: \d) |(?<=^Upvotes: \d\d) |(?<=^Upvotes: \d{3}) ")
_PARTICLES = frozenset("de van von der den da di del la le al bin dos du el ter y".split())
_CATEGORY = re.compile(r"\b[a-z-]{2,8}\.[A-Za-z-]{2,10}\b|(?<=\()[a-z]+-[a-z]{2}(?=\))")


class Labelled(NamedTuple):
    field: str  # "" for a line without a label
    text: str


def labelled(line: str) -> Labelled:
    match = _LABELLED.match(line)
    return Labelled(_FIELD_OF[match[1].lower()], match[2] or "") if match else Labelled("", line)


def people(line: str, may_be_odd: float = 0) -> list[str]:
    """The names, if the line is nothing else. A share of them may be odd, as a single word or in small letters."""
    text = re.sub(r"^[Bb]y |,? et al\.?$|…$|[\d*∗†‡§]+", "", bare(line[:5000]))
    names = [name.strip() for name in values.split_authors(text.replace(" · ", ", ")) if name.strip()]
    words = [name.replace(",", " ").split() for name in names]
    odd = sum(len(each) < 2 or any(word[0].islower() and word not in _PARTICLES for word in each) for each in words)
    are_names = odd <= may_be_odd * len(names) and all(len(each) < 6 for each in words)
    return names if are_names and not re.search(r"[:?!/@]", text) else []


def is_prose(line: str) -> bool:
    """Of a line without markup."""
    if size(line) - line.count("://") >= MIN_PROSE_WORDS:
        return True
    return size(line) > 3 and line.endswith((".", "?", "。")) and not people(line)


def fields_of(title: str, lines: Iterable[str]) -> dict[str, object]:
    """For `fields.record`. A labelled abstract is all of it, and else the unlabelled prose is."""
    found: dict[str, str] = {}
    addresses, prose, abstract, open_field = list[str](), list[str](), list[str](), ""
    for line in filter(None, map(str.strip, lines)):
        field, text = labelled(line)
        is_sentence = is_prose(bare(text))
        if not field and open_field and (is_sentence or open_field != "abstract"):
            field = open_field
        if field == "abstract":
            abstract.append(text)
        elif field:
            found[field] = found.get(field) or text
        elif "authors" not in found and not prose and people(text):
            found["authors"] = "; ".join(people(text))
        elif is_sentence:
            prose.append(text)
        if field != "abstract" and (field or not is_sentence):
            addresses += links.find_all(text)
        open_field = field if field == "abstract" or not text else ""
    stated = {field: bare(text) for field, text in found.items()}
    stated |= {field: next(iter(links.find_all(found.get(field, ""))), "") for field in ADDRESS_FIELDS}
    unlabelled = " ".join(prose) if size(" ".join(prose)) >= MIN_PROSE_WORDS else ""
    return with_addresses(stated, addresses) | {
        "title": stated.get("title") or title,
        "abstract": " ".join(abstract).strip() or unlabelled or found.get("short", ""),
    }


def with_addresses(stated: dict[str, str], addresses: Iterable[str]) -> dict[str, object]:
    """The labelled fields, with their gaps filled from the paper's links."""
    named: dict[str, object] = {field: text for field, text in stated.items() if field != "url"}
    if codes := _CATEGORY.findall(stated.get("categories", "")):
        named["categories"] = codes
    for field, address in by_kind(addresses).items():
        named[field] = named.get(field) or address
    return named


def inside(text: str) -> dict[str, object]:
    """The fields with labels in an abstract whose paragraphs are lines, and the rest as `abstract`."""
    if ":" not in text:
        return {"abstract": text}
    if _OPENING_LABEL.match(text):  # its paragraphs may be lost
        text = _GLUED_LABEL.sub("\n", text[:1500]) + text[1500:]
    lines = [line for line in _CLOSING_COUNT.sub("\n", text).split("\n") if line.strip()]
    found = [labelled(line) for line in lines]
    if len(lines) < 2 or not any(
        field in ("authors", "upvotes", "abstract", "short") and rest for field, rest in found
    ):
        return {"abstract": text}
    has_abstract = any(field == "abstract" for field, _ in found)
    prose = [rest for field, rest in found if field in ("", "abstract") or (field == "short" and not has_abstract)]
    metadata = [line for line, (field, _) in zip(lines, found, strict=True) if field not in ("", "abstract", "short")]
    return fields_of("", metadata) | {"abstract": "\n".join(prose)}


def by_kind(addresses: Iterable[str]) -> dict[str, str]:
    """The first of each kind. One that holds an id is the paper's own."""
    found: dict[str, str] = {}
    for address in sorted(addresses, key=lambda each: not re.search(r"arxiv\.org/abs|doi\.org/", each)):
        if re.search(r"shields\.io|\.(?:png|svg|jpe?g|gif)\b", address):
            continue
        if re.search(r"//(?:www\.)?git(?:hub|lab)\.com/", address):
            found.setdefault("code", address)
        else:
            found.setdefault("pdf" if re.search(r"/pdf[/?]|\.pdf$", address) else "url", address)
    return found
