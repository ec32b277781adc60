"""A paper as BibTeX, as RIS, and as the meta tags that Zotero reads."""

import re

from paperdigest.catalogue.published import PublishedPaper
from paperdigest.markup.prose import plain
from paperdigest.model import BRACE_NAMES, DERIVED_TITLE_NOTE, MORE_AUTHORS_NOTE, Name, Record

_VENUE_FIELDS = {"article": "journal", "inproceedings": "booktitle", "": "howpublished"}
_RIS_TYPES = {"article": "JOUR", "inproceedings": "CONF", "": "GEN"}
_GIVEN_NAMES_FIRST = re.compile(
    r"(?P<given>[^,]+?) (?P<family>(?:(?:v[ao]n|de[lnr]?|d[aiu]|dos|l[ae]|ter|bin|al) ){0,3}[^\s,]+)"
    r"(?:,? (?P<suffix>[JS]r\.?|I{2,3}|IV))?"
)


def is_real(record: Record) -> bool:
    """Whether there is enough real metadata to cite."""
    return bool(record.title and (record.authors or record.arxiv_id or record.doi))


def address(record: Record) -> str:
    return record.url or (record.arxiv_id and f"https://arxiv.org/abs/{record.arxiv_id}")


def pdf_address(record: Record) -> str:
    return record.pdf_url or (record.arxiv_id and f"https://arxiv.org/pdf/{record.arxiv_id}")


def bibtex(paper: PublishedPaper, whole: bool = False) -> str:
    record = paper.record
    fields = {
        "title": _tex(record.title or paper.title),
        "author": bibtex_authors(record),
        "year": record.published[:4],
        _VENUE_FIELDS[record.kind]: _tex(record.venue),
        "volume": _tex(record.volume),
        "number": _tex(record.number),
        "pages": _tex(record.pages.replace("-", "--")),
        "doi": _balanced(record.doi),
        "eprint": record.arxiv_id,
        "archiveprefix": "arXiv" if record.arxiv_id else "",
        "eprinttype": "arxiv" if record.arxiv_id else "",  # the only one that Zotero reads
        "url": _balanced(record.url),
    }
    if paper.title_is_derived:
        fields |= {"title_is_derived": "true", "note": DERIVED_TITLE_NOTE}
    if whole:
        keywords = _tex("; ".join(record.keywords))
        fields |= {"date": record.published, "keywords": keywords, "abstract": _balanced(record.abstract)}
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{record.kind or 'misc'}{{{paper.id.replace('/', ':')},\n{lines}}}"


def bibtex_authors(record: Record) -> str:
    others = ["others"] if record.has_more_authors else []
    return " and ".join([*map(_as_bibtex, _names(record)), *others])


def ris(paper: PublishedPaper) -> str:
    record = paper.record
    first_page, _, last_page = record.pages.partition("-")
    fields = [
        ("TY", _RIS_TYPES[record.kind]),
        ("TI", paper.title),
        *(("AU", _as_ris(name)) for name in _names(record)),
        ("PY", record.published[:4]),
        ("DA", record.published.replace("-", "/") if len(record.published) > 4 else ""),
        ("T2", record.venue),
        ("VL", record.volume),
        ("IS", record.number),
        ("SP", first_page),
        ("EP", last_page),
        ("DO", record.doi),
        *(
            ("UR", url)
            for url in dict.fromkeys([record.arxiv_id and f"https://arxiv.org/abs/{record.arxiv_id}", record.url])
        ),
        ("AB", record.abstract),
        *(("KW", plain(keyword)) for keyword in record.keywords),
        ("N1", DERIVED_TITLE_NOTE if paper.title_is_derived else ""),
        ("N1", MORE_AUTHORS_NOTE if record.has_more_authors else ""),
    ]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in fields if value) + "ER  - \r\n"


def meta_tags(paper: PublishedPaper) -> list[tuple[str, str]]:
    """Each name without its `citation_`. The browser copies the authors into its RIS, so every paper has those."""
    record = paper.record
    authors = [("author", name) for name in _for_zotero(list(map(_as_ris, _names(record))))]
    if not is_real(record):  # so its page has no BibTeX to take them from
        return [*authors, ("bibtex_authors", bibtex_authors(record))] if authors else []
    first_page, _, last_page = record.pages.partition("-")
    tags = [
        ("title", paper.title),
        *authors,
        ("publication_date", record.published.replace("-", "/")),
        ({"article": "journal_title", "inproceedings": "conference_title"}.get(record.kind, "publisher"), record.venue),
        ("volume", record.volume),
        ("issue", record.number),
        ("firstpage", first_page),
        ("lastpage", last_page),
        ("doi", record.doi),
        ("arxiv_id", record.arxiv_id),
        ("abstract_html_url", address(record)),
        ("public_url", address(record)),  # or Zotero saves our page's address
        ("pdf_url", pdf_address(record)),
        ("keywords", "; ".join(record.keywords[:20])),
        ("abstract", "" if paper.is_archived else paper.prose.text),
    ]
    return [(name, value) for name, value in tags if value]


def _names(record: Record) -> list[Name]:
    known = {name.shown: name for name in record.name_parts}
    return [known.get(shown) or Name(shown) for shown in record.authors]


def _guessed(shown: str) -> Name:
    """The last word, with its particles, is taken for the family name."""
    match = _GIVEN_NAMES_FIRST.fullmatch(shown)
    return Name(shown, match["family"], match["given"], match["suffix"] or "") if match else Name(shown, shown)


def _as_ris(name: Name) -> str:
    """`O'Neil, Mary, Jr.` The comma after a group's name keeps Zotero and EndNote from turning it round."""
    if not name.family:
        name = _guessed(name.shown)
    if name.given:
        return ", ".join(filter(None, (name.family, name.given, name.suffix)))
    return f"{name.family}," if " " in name.family else name.family


def _as_bibtex(name: Name) -> str:
    """`O'Neil, Jr., Mary`, and a group in braces. BibTeX guesses unknown parts as we would, but for a suffix."""
    if not name.family:
        if not (guess := _guessed(name.shown)).suffix:
            return _as_one_part(name.shown)
        name = guess
    if name.given:
        return ", ".join(_as_one_part(part) for part in (name.family, name.suffix, name.given) if part)
    return f"{{{_tex(name.family)}}}"


def _as_one_part(text: str) -> str:
    return f"{{{_tex(text)}}}" if "," in text or " and " in f" {text.lower()} " else _tex(text)


def _for_zotero(authors: list[str]) -> list[str]:
    """It takes a sole author with a space on each side of the comma for two people, but not with a no-break space."""
    if len(authors) != 1:
        return authors
    family, comma, given = authors[0].partition(", ")
    return [family.replace(" ", "\u00a0") + comma + given] if " " in given else authors


def _tex(text: str) -> str:
    """Formulas and commands stay; the signs that would break LaTeX outside them are escaped."""
    pieces = re.split(r"(\$(?:\\.|[^$&%\\])*?(?<! )\$(?!\d))", _balanced(text))
    return "".join(
        piece if number % 2 else re.sub(r"(?<!\\)[&%#_$]", r"\\\g<0>", piece) for number, piece in enumerate(pieces)
    )


def _balanced(text: str) -> str:
    """Spell out each brace that has no partner. BibTeX counts a brace even after a backslash."""
    opened: dict[int, list[int]] = {1: [], 2: []}  # by length, since `\\{` pairs only with `\\}`
    lone = set()
    for brace in re.finditer(r"\\?[{}]", text):
        waiting = opened[len(brace[0])]
        if brace[0].endswith("{"):
            waiting.append(brace.start())
        elif waiting:
            waiting.pop()
        else:
            lone.add(brace.start())
    lone.update(*opened.values())
    spelled = re.sub(r"\\?[{}]", lambda brace: BRACE_NAMES[brace[0]] if brace.start() in lone else brace[0], text)
    return spelled + " " if spelled.endswith("\\") else spelled
