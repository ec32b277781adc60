"""A paper as BibTeX, as RIS, and as the meta tags that Zotero reads."""

import re

from paperdigest.markup.prose import plain
from paperdigest.model import BRACE_NAMES, DERIVED_TITLE_NOTE, Entry, Record

_VENUE_FIELDS = {"article": "journal", "inproceedings": "booktitle", "": "howpublished"}
_RIS_TYPES = {"article": "JOUR", "inproceedings": "CONF", "": "GEN"}


def is_real(record: Record) -> bool:
    """Whether there is enough real metadata to cite."""
    return bool(record.title and (record.authors or record.arxiv_id or record.doi))


def address(record: Record) -> str:
    return record.url or (record.arxiv_id and f"https://arxiv.org/abs/{record.arxiv_id}")


def pdf_address(record: Record) -> str:
    return record.pdf_url or (record.arxiv_id and f"https://arxiv.org/pdf/{record.arxiv_id}")


def bibtex(entry: Entry, whole: bool = False) -> str:
    record = entry.paper.record
    names = map(_tex, record.authors)
    fields = {
        "title": _tex(record.title or entry.title),
        "author": " and ".join(f"{{{name}}}" if " and " in name or "," in name else name for name in names),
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
    if entry.title_is_derived:
        fields |= {"title_is_derived": "true", "note": DERIVED_TITLE_NOTE}
    if whole:
        keywords = _tex("; ".join(record.keywords))
        fields |= {"date": record.published, "keywords": keywords, "abstract": _balanced(record.abstract)}
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{record.kind or 'misc'}{{{entry.id.replace('/', ':')},\n{lines}}}"


def ris(entry: Entry) -> str:
    record = entry.paper.record
    first_page, _, last_page = record.pages.partition("-")
    fields = [
        ("TY", _RIS_TYPES[record.kind]),
        ("TI", entry.title),
        *(("AU", _family_first(name)) for name in record.authors),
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
        ("N1", DERIVED_TITLE_NOTE if entry.title_is_derived else ""),
    ]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in fields if value) + "ER  - \r\n"


def meta_tags(entry: Entry) -> list[tuple[str, str]]:
    """Each name without its `citation_`."""
    record = entry.paper.record
    first_page, _, last_page = record.pages.partition("-")
    tags = [
        ("title", entry.title),
        *(("author", name) for name in record.authors[:100]),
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
        ("abstract", "" if entry.is_archived else entry.prose.text),
    ]
    return [(name, value) for name, value in tags if value and is_real(record)]


def _family_first(name: str) -> str:
    """`van Fable, Ada`. A group's name stays as it is. `formats.js` does the same."""
    person = re.fullmatch(
        r"([^,]+?) ((?:(?:v[ao]n|de[lnr]?|d[aiu]|dos|l[ae]|ter|bin|al) )*[^\s,]+)(?:,? ([JS]r\.?|I{2,3}))?", name
    )
    is_group = re.search(r"\b(?:and|of|for|[Tt]he|Team|Group|Consortium|Collaboration|Committee|Inc)\b", name)
    return ", ".join(filter(None, (person[2], person[1], person[3]))) if person and not is_group else name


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
