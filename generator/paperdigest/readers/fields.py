"""Make a record from named fields, under any of their usual names."""

import re
from collections.abc import Mapping
from functools import lru_cache

from paperdigest.markup.prose import plain
from paperdigest.model import Notice, Record
from paperdigest.readers import limits, publisher_markup, values

# For each field, its names from the most to the least trusted.
NAMES = {
    "abstract": "abstract abstractnote abstracttext abstracts paperabstract abs ab notesabstract summary description "
    "contenttext contenthtml text",
    "title": "title documenttitle articletitle papertitle primarytitle itemtitle titles ti paper name",
    "authors": "authors author authorfullnames authornames authorname authorlist firstauthors creators creator af au",
    "arxiv": "arxivid arxiv eprint arxivnumber",
    "id": "id paperid identifier entryid",
    "doi": "doi doilink doiurl di",
    "categories": "categories category arxivcategories subjects primarycategory primaryclass",
    "keywords": "keywords authorkeywords keyword manualtags de",
    "published": "published publicationdate publishedat publisheddate date issued pdate year publicationyear py cdate",
    "venue": "venue journal journaltitle journalname booktitle containertitle publicationtitle sourcetitle conference "
    "secondarytitle howpublished journalref so",
    "url": "paperurl url link urls absurl",
    "pdf_url": "pdfurl pdflink pdf",
    "code_url": "codeurl githubrepo github code",
    "project_url": "projecturl projectpage",
    "derived": "titleisderived",
}
_NAMES = {field: names.split() for field, names in NAMES.items()}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names}
_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?(?: for this \w+)?|abstract (?:is )?(?:not |un)available"
    r"|(?:an )?abstract(?: missing)?|not available|n/?a|none|null|nan|tb[ad]|untitled|no title(?: available)?"
    r"|no authors?(?: name)?(?: available| listed)?|)\W*",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def normalised(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def field_named(name: str) -> str:
    return _FIELD_OF.get(normalised(name), "")


def record(raw: Mapping[str, object], line: int | None, has_markup: bool = True) -> Record | Notice:
    """Values are text, or lists of text where the source has already split them."""
    given = {normalised(name): value for name, value in raw.items() if value}

    def every(field: str) -> list[list[str]]:
        found = [_cleaned(given[name], has_markup, line) for name in _NAMES[field] if name in given]
        return [value for value in found if value]

    def one(field: str) -> str:
        return next((value[0] for value in every(field)), "")

    def many(field: str, is_people: bool = False) -> list[str]:
        name = next((name for name in _NAMES[field] if name in given), "")
        items = _cleaned(given.get(name, ""), has_markup, line)
        if items and not isinstance(given[name], list):
            items = values.split_authors(items[0]) if is_people else values.split_list(items[0])
        return list(filter(None, map(str.strip, items)))

    title = "" if one("derived").lower() in ("true", "yes", "1") else one("title")
    abstract = re.sub(r"^(?:Abstract|ABSTRACT)(?: ?[:.—–] ?| - )", "", " ".join(next(iter(every("abstract")), [])))
    if not abstract:
        return Notice("no abstract", line, (title or one("id") or one("doi") or one("url"))[:120])
    addresses = [value for field in ("url", "pdf_url", "doi", "venue") for found in every(field) for value in found]
    arxiv_ids = [values.arxiv_id(one(field), may_be_bare=True) for field in ("arxiv", "id")]
    arxiv_ids += [values.arxiv_id(address, may_be_bare=False) for address in addresses]
    dois = [one("doi"), *(value for value in (one("id"), one("url")) if re.match(r"10\.|doi:|\S*doi\.org/", value))]
    categories = many("categories")
    if len(categories) == 1 and re.fullmatch(r"([a-z-]+(\.[\w-]+)? )*[a-z-]+\.[\w-]+( [\w.-]+)*", categories[0]):
        categories = categories[0].split()
    return Record(
        abstract=abstract,
        line=line,
        title=title,
        authors=tuple(plain(values.person(name)) for name in many("authors", is_people=True)),
        arxiv_id=next(filter(None, arxiv_ids), ""),
        doi=next(filter(None, map(values.doi, dois)), ""),
        categories=tuple(dict.fromkeys(categories)),
        keywords=tuple(dict.fromkeys(many("keywords"))),
        published=next(filter(None, (values.iso_date(value[0]) for value in every("published"))), ""),
        venue=plain(one("venue"))[:300],
        url=values.web_address(one("url")),
        pdf_url=values.web_address(one("pdf_url")),
        code_url=values.web_address(one("code_url")),
        project_url=values.web_address(one("project_url")),
    )


def _cleaned(value: object, has_markup: bool, line: int | None) -> list[str]:
    items = [
        str(item) for item in (value if isinstance(value, list) else [value]) if isinstance(item, str | int | float)
    ]
    if sum(map(len, items)) > limits.MAX_RECORD_CHARACTERS:
        raise limits.too_long("a field", limits.MAX_RECORD_CHARACTERS, line)
    texts = [publisher_markup.strip(item) if has_markup and ("<" in item or "&" in item) else item for item in items]
    return [text for text in map(values.tidy, texts) if text and not (len(text) < 60 and _PLACEHOLDER.fullmatch(text))]
