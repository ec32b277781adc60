"""Make a record from named fields, under any of their usual names."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from paperdigest.markup.prose import plain
from paperdigest.model import Notice, Record
from paperdigest.readers import boilerplate, dates, former, labels, limits, names, publisher_markup, residue, values
from paperdigest.readers.identity import own_id, text_id

# For each field, its names from the most to the least trusted.
NAMES = {
    "abstract": "abstract abstractnote abstracttext abstracts paperabstract abs ab notesabstract summary description "
    "contenttext contenthtml text",
    "title": "title documenttitle articletitle papertitle primarytitle itemtitle titles ti paper name displayname",
    "authors": "authors author authorfullnames authornames authorname authorlist firstauthors creators creator af au "
    "authorshipsauthordisplayname authorshipsrawauthorname",
    "bibtex_authors": "bibtexauthors",
    "more_authors": "hasmoreauthors",
    "arxiv": "arxivid arxiv eprint arxivnumber announcedid",
    "id": "id paperid identifier entryid",
    "doi": "doi doilink doiurl di listeddoi",
    "categories": "categories category arxivcategories subjects primarycategory primaryclass",
    "keywords": "keywords authorkeywords keyword manualtags de indexkeywords keywordsplus keywordsdisplayname "
    "meshterms ieeeterms",
    "more_keywords": "automatictags",
    "published": "published publicationdate publishedat publisheddate date issued pdate cdate datepublished "
    "dateofpublication pubdate publishdate pubtime coverdate",
    "year": "year publicationyear py pubyear",
    "venue": "venue journal journaltitle journalname booktitle containertitle publicationtitle sourcetitle conference "
    "secondarytitle howpublished journalref so publicationname primarylocationsourcedisplayname hostvenuedisplayname "
    "sourcetitleanthology journalbook pubtitle proceedingstitle conferencetitle conferencename",
    "kind": "kind itemtype documenttype documentidentifier publicationtype type dt",
    "volume": "volume vl bibliovolume",
    "number": "number issue is issuenumber biblioissue",
    "pages": "pages page",
    "first_page": "pagestart startpage firstpage bp bibliofirstpage",
    "last_page": "pageend endpage lastpage ep bibliolastpage",
    "url": "paperurl url link urls absurl site forumurl paperlink arxivurl arxivlink htmlurl landingpageurl href "
    "externalurl sourceurls primarylocationlandingpageurl",
    "pdf_url": "pdfurl pdflink pdf openaccesspdf urlpdf primarylocationpdfurl bestoalocationpdfurl",
    "other_links": "otherlinks",
    "code_url": "codeurl githubrepo github code",
    "project_url": "projecturl projectpage",
    "upvotes": "upvotes",
    "derived": "titleisderived",
    "revision": "isrevision",
}
_NAMES = {field: listed.split() for field, listed in NAMES.items()}
_FIELD_OF = {name: field for field, listed in _NAMES.items() for name in listed}
_CONFERENCE = re.compile(r"conf|cpaper|inproceedings|proceedings.(?:article|paper)", re.IGNORECASE)
_MEETING = re.compile(r"\b(?:conference|workshop|symposium|annual meeting)\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def normalised(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def field_named(name: str) -> str:
    return _FIELD_OF.get(normalised(name), "")


@lru_cache(maxsize=256)  # the rows of a file mostly have the same names
def _by_field(given: tuple[str, ...]) -> dict[str, list[str]]:
    return {field: [name for name in listed if name in given] for field, listed in _NAMES.items()}


class _Given:
    """Values are text, or lists of text where the source has already split them."""

    def __init__(self, raw: Mapping[str, object], line: int | None, has_markup: bool) -> None:
        self.values = {normalised(name): value for name, value in raw.items() if value and field_named(name)}
        self.names = _by_field(tuple(self.values))
        self.line, self.has_markup = line, has_markup

    def every(self, field: str) -> list[list[str]]:
        return [texts for name in self.names[field] if (texts := self._cleaned(self.values[name]))]

    def flat(self, *fields: str) -> list[str]:
        return [
            text
            for field in fields
            if self.names[field]
            for texts in self.every(field)
            for text in map(values.tidy, texts)
        ]

    def one(self, field: str) -> str:
        return next(iter(self.flat(field)), "") if self.names[field] else ""

    def many(self, field: str) -> list[str]:
        for value in (self.values[name] for name in self.names[field]):
            if items := list(map(values.tidy, self._cleaned(value))):
                listed = items if isinstance(value, list) else values.split_list(items[0])
                return list(filter(None, map(str.strip, listed)))
        return []

    def address(self, field: str) -> str:
        return values.without_tracking(values.web_address(self.one(field)))

    def filled_from(self, more: Mapping[str, object]) -> "_Given":
        return _Given({**more, **self.values}, self.line, self.has_markup) if more else self

    def only(self, wanted: frozenset[str]) -> "_Given":
        return _Given({name: self.values[name] for name in self.values if name in wanted}, self.line, self.has_markup)

    def byline(self) -> names.Byline:
        stated = [self.values[name] for name in self.names["authors"]]
        for value in stated:
            self._check_length(list(value.authors) if isinstance(value, names.Byline) else values.texts(value))
        if stated and (cited := self.one("bibtex_authors")):
            return names.from_export(stated[0], cited)
        return next((found for found in map(names.byline, stated) if found.authors), names.Byline())

    def flag(self, field: str) -> bool:
        return self.one(field).lower() in ("true", "yes", "1")

    def _cleaned(self, value: object) -> list[str]:
        """Each paragraph of the markup is a line."""
        items = values.texts(value)
        self._check_length(items)
        texts = [values.tidy(item) for item in items]
        if self.has_markup:
            texts = [publisher_markup.strip(text) if "<" in text or "&" in text else text for text in texts]
        return [text for text in texts if not values.is_placeholder(text)]

    def _check_length(self, texts: list[str]) -> None:
        if sum(map(len, texts)) > limits.MAX_RECORD_CHARACTERS:
            raise limits.too_long("a field", limits.MAX_RECORD_CHARACTERS, self.line)


def record(
    raw: Mapping[str, object],
    line: int | None,
    has_markup: bool = True,
    as_format_1: Mapping[str, object] | None = None,
) -> Record | Notice:
    """`as_format_1` is for a reader that has come to make other fields of the same text than it first did."""
    given = _Given(raw, line, has_markup)
    title = "" if given.flag("derived") else given.one("title")
    if given.names["title"] == ["ti"]:  # Web of Science's tag; several of its databases end a title with a full stop
        title = title.removesuffix(".")
    stated = [" ".join(value) for value in given.every("abstract")]
    if stated and (announced := residue.ANNOUNCEMENT.match(stated[0])):
        is_revision = announced["type"].startswith("replace")
        given = given.filled_from({"announced id": announced["id"], "is_revision": is_revision})
    texts, labelled = _without_labels([residue.removed(text, title) for text in stated])
    given = given.filled_from(labelled)
    if labelled.get("authors") and len(given.byline().authors) < 2:  # a feed may name itself as the author
        given.values["authors"] = labelled["authors"]
    prose = [text for text in texts if not boilerplate.is_citation(text, title)]
    abstract = boilerplate.without_buttons(boilerplate.abstract_among(prose))
    if not abstract:
        reason = boilerplate.why_none(texts[0]) if texts and texts[0].strip() else "no abstract"
        return Notice(reason, line, (title or given.one("id") or given.one("doi") or given.one("url"))[:120])
    categories = given.many("categories")
    if len(categories) == 1 and re.fullmatch(r"([a-z-]+(\.[\w-]+)? )*[a-z-]+\.[\w-]+( [\w.-]+)*", categories[0]):
        categories = categories[0].split()
    venue = plain(given.one("venue"))[:300]
    pages = given.one("pages") or "-".join(dict.fromkeys(filter(None, map(given.one, ("first_page", "last_page")))))
    byline = given.byline()
    found = Record(
        abstract=abstract,
        line=line,
        title=title,
        authors=byline.authors,
        name_parts=byline.name_parts,
        has_more_authors=bool(byline.authors) and (byline.has_more_authors or given.flag("more_authors")),
        arxiv_id=_arxiv_id(given),
        doi=_doi(given, texts[0], abstract),
        categories=tuple(dict.fromkeys(categories)),
        keywords=tuple(dict.fromkeys([*given.many("keywords"), *given.many("more_keywords")])),
        published=dates.published(given.flat("published"), given.flat("year")),
        venue=venue,
        url=given.address("url"),
        pdf_url=given.address("pdf_url"),
        code_url=given.address("code_url"),
        project_url=given.address("project_url"),
        kind=_kind(given, venue),
        volume=values.count(given.one("volume")),
        number=values.count(given.one("number")),
        pages=values.count(pages),
        is_revision=given.flag("revision"),
        upvotes=int(votes[0]) if (votes := re.match(r"\d{1,7}", given.one("upvotes"))) else 0,
    )
    return former.with_ids(found, _former_ids(found, given, stated, raw, as_format_1))


def _without_labels(texts: list[str]) -> tuple[list[str], dict[str, object]]:
    """The texts, and the fields that stood under labels in the first."""
    if not texts:
        return [], {}
    labelled = labels.inside(texts[0])
    return [str(labelled.pop("abstract")), *texts[1:]], labelled


def _former_ids(
    found: Record, given: _Given, stated: list[str], raw: Mapping[str, object], as_format_1: Mapping[str, object] | None
) -> Iterator[str]:
    """Those of the releases, newest first. None took out residue or read more than `former.ID_FIELDS`."""

    def prose_in(texts: list[str]) -> str:
        return boilerplate.abstract_among(texts) if given.has_markup else former.without_label(texts[0])

    known, (texts, _) = given.only(former.ID_FIELDS), _without_labels(stated)
    abstract, arxiv_id = boilerplate.without_buttons(prose_in(texts)), _arxiv_id(known)
    if abstract:
        yield own_id(Record(abstract, arxiv_id=arxiv_id, doi=_doi(known, texts[0], abstract)))
    had_id = (
        any(map(known.one, ("arxiv", "doi"))) or former.has_id_in_link(raw) or values.arxiv_id(known.one("id"), True)
    )
    with_labels = prose_in(stated)
    if not had_id and with_labels and (with_labels != abstract or former.NEWER_LINKS & known.values.keys()):
        yield text_id(with_labels)
    if given.has_markup and not arxiv_id:
        yield former.id_of(_Given(as_format_1, given.line, True).values if as_format_1 else given.values, True)
    if not given.has_markup and abstract != found.abstract:
        yield text_id(abstract)  # a link beside plain text gave no id at first
    if given.one("arxiv") and not arxiv_id:
        yield text_id(found.abstract)  # a feed lost arXiv's lead-in, and the id with it


def _arxiv_id(given: _Given) -> str:
    named = (values.arxiv_id(given.one(field), may_be_bare=True) for field in ("arxiv", "id"))
    linked = (values.arxiv_id(each, may_be_bare=False) for each in given.flat("url", "pdf_url", "doi", "venue"))
    return next(filter(None, named), "") or next(filter(None, linked), "")


def _doi(given: _Given, text: str, abstract: str) -> str:
    links = given.flat("id", "url", "pdf_url", "other_links")
    named = [given.one("doi"), *(each for each in links if re.match(r"10\.|doi:|\S*doi\.org/", each))]
    beside = boilerplate.doi_beside(text, abstract) if text != abstract else ""
    return next(filter(None, (*map(values.doi, named), *map(values.doi_in_link, links), values.doi(beside))), "")


def _kind(given: _Given, venue: str) -> str:
    """The type of its BibTeX entry, where that is known."""
    stated = given.one("kind").lower()
    if not venue or stated == "misc" or re.match(r"(?i)(arxiv|corr|\w+rxiv)\b", venue):
        return ""
    if _CONFERENCE.search(stated) or _MEETING.search(venue) or (not stated and "booktitle" in given.values):
        return "inproceedings"
    is_journal = re.search(r"jour|article|review", stated) or (
        not stated and (given.one("volume") or {"journal", "journaltitle", "journalname"} & given.values.keys())
    )
    return "article" if is_journal else ""
