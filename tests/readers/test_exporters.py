"""What exporters put in and around a record, and the addresses that a release gave such records."""

import csv
import io
import json
import re
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exports import DOI, END, EXPORTS, START, TEXT, TITLE
from paperdigest.errors import DigestError
from paperdigest.readers import read_dump, residue
from paperdigest.readers.identity import own_id, text_id
from support import SHARED


def read(text, name="a"):
    return read_dump(name, text.encode())


def table(**row):
    out = io.StringIO()
    csv.writer(out).writerows([row, row.values()])
    return out.getvalue()


FIGURE = 'O_FIG O_LINKSMALLFIG WIDTH=9 SRC="FIGDIR/small/1.gif" ALT="Figure 1"> org.highwire.dtl.DTLVardef@1 M_FIG Tea. C_FIG'
UNCLEAN = {
    "a figure": (f"{TEXT} Graphical Abstract {FIGURE}", TEXT),
    "a figure within": (f"{START} {FIGURE} {END}", TEXT),
    "a figure cut short": (f"{TEXT} {FIGURE[:40]}", TEXT),
    "a table": (f"{TEXT} O_TBL View this table: org.highwire.dtl.DTLVardef@2 M_TBL C_TBL", TEXT),
    "a list": (
        f"{TEXT} HighlightsO_LITea is wet C_LIO_LISo are tides. C_LI",
        f"{TEXT} Highlights: Tea is wet. So are tides.",
    ),
    "headings": (
        f"AO_SCPLOWBSTRACTC_SCPLOWO_ST_ABSAimC_ST_ABS{START} ResultsLeaves sink.",
        f"Aim: {START} Results: Leaves sink.",
    ),
    "glued headings": (f"Background{START} Results{END}", f"Background: {START} Results: {END}"),
    "arXiv's lead-in": (f"arXiv:1903.00001v1 Announce Type: cross Abstract: {TEXT}", TEXT),
    "a copyright element": (f"{TEXT} <CopyrightInformation>© 2019. The Author(s).</CopyrightInformation>", TEXT),
    "a copyright line": (f"{TEXT} © 2019 Kettle Press.", TEXT),
}
FORMS = {
    "JSON": lambda text: json.dumps({"title": TITLE, "abstract": text}),
    "CSV": lambda text: table(title=TITLE, abstract=text),
    "RIS": lambda text: f"TY  - JOUR\nTI  - {TITLE}\nAB  - {text}\nER  - \n",
    "BibTeX": lambda text: f"@misc{{a,\n title = {{{TITLE}}},\n abstract = {{{text}}}\n}}\n",
    "feed": lambda text: (
        f"<rss><channel><item><title>{TITLE}</title><description>{escape(text)}</description></item></channel></rss>"
    ),
    "text": lambda text: f"Title: {TITLE}\nAbstract: {text}\n",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", UNCLEAN)
def test_an_abstract_is_cleaned_alike_in_every_format(kind, form):
    stated, clean = UNCLEAN[kind]
    assert [record.abstract for record in read(FORMS[form](stated)).records] == [clean]


@pytest.mark.parametrize(
    "text",
    [
        f"DesignBench is a set of kettles. {TEXT}",
        f"We set MICRO_LITRES and IO_FIGURES, and C_MAX is their sum. {TEXT}",
        f"{TITLE} is a survey from 2019, with doi:{DOI}, whose findings about heavier leaves nobody has repeated.",
        "我们在三十个港口称量茶叶，并将其重量与潮水的高度相比较，发现高潮时的茶叶比低潮时重十分之一。 (2019, 3: 5)",
        f"{TEXT} THE RATIO IN 2019 WAS 11:10.".upper(),
    ],
)
def test_what_only_looks_like_residue_or_a_citation_stays(text):
    assert read(FORMS["JSON"](text)).records[0].abstract == text


@pytest.mark.parametrize(
    "citation",
    [
        f"<div>{TITLE}</div><div>Zoë Fable, Bo Myth</div><div>teaRxiv 7; doi: {DOI}</div><div>Add to my folder</div>",
        f"{TITLE} Zoë Fable, Bo van Myth teaRxiv 7; doi: https://doi.org/{DOI} Add to my folder",
        f"Fable Z, Myth B (2019) {TITLE}. Harbour Letters.",
        "Harb Lett. 2019 Mar 4;3(2):5-9.",
    ],
)
def test_a_citation_is_no_abstract_but_may_stand_beside_one(citation):
    assert [notice.reason for notice in read(FORMS["JSON"](citation)).set_aside] == ["only a citation, and no abstract"]
    beside = json.dumps({"title": TITLE, "summary": citation, "content_text": TEXT})
    assert read(beside).records[0].abstract == TEXT


@pytest.mark.parametrize(
    ("dump", "expected"),
    [
        (EXPORTS["biosis.txt"], {"published": "2019-03", "pages": "5-9"}),
        (EXPORTS["refworks.txt"], {"published": "2019-03-04", "pages": "5-9", "keywords": ("tea", "tides")}),
        (EXPORTS["anthology.xml"], {"published": "2019-03", "url": "https://aclanthology.org/2019.tea-1.7/"}),
        (EXPORTS["anthology.xml"].replace(f"<doi>{DOI}</doi>", ""), {"doi": "", "kind": "inproceedings"}),
        (EXPORTS["anthology.xml"].replace(END, "<tex-math>x^2</tex-math>"), {"abstract": f"{START} $x^2$"}),
        (EXPORTS["lens.csv"], {"published": "2019-03-04", "url": f"http://dx.doi.org/{DOI}"}),
        (EXPORTS["pubmed.rss"], {"url": "https://pubmed.ncbi.nlm.nih.gov/99000001/"}),
        (EXPORTS["zotero.rdf"], {"keywords": ("tea", "tides")}),
        (EXPORTS["zotero.csv"], {"keywords": ("tea", "tides")}),
        (
            table(abstract=TEXT, url="https://a.example/?utm_medium=rss&id=7#top"),
            {"url": "https://a.example/?id=7#top"},
        ),
        (table(abstract=TEXT, date="2019-03-04", published="10.5555/tea.2020.01.02"), {"published": "2019-03-04"}),
        (
            FORMS["JSON"](f"arXiv:1903.00001v2 Announce Type: replace Abstract: {TEXT}"),
            {"arxiv_id": "1903.00001", "is_revision": True},
        ),
        (
            f"RT Thesis\nA1 茶叶;潮水;\nT1 茶\nvo 3\nOP 5-\nAB {START}\nUK tea.\n",
            {"authors": ("茶叶", "潮水"), "volume": "3", "pages": "5", "abstract": f"{START} UK tea."},
        ),
        (f"TY  - JOUR\nER  - \nDO  - {DOI}\n\nTY  - JOUR\nAB  - {TEXT}\nER  - \n", {"doi": ""}),
    ],
    ids=lambda value: "" if isinstance(value, str) else " ".join(value),
)
def test_each_exporters_own_fields(dump, expected):
    [record] = read(dump).records
    assert {name: getattr(record, name) for name in expected} == expected


def test_add_names_each_column_that_looks_useful_and_is_unused(digest):
    unused = {
        "Writers": "Bo Myth",
        "Released on": "2019-03-04",
        "Published in": "Harbour Letters",
        "Index Terms": "tea",
    }
    others = {"Year": "2019", "Author Affiliations": "Kettles", "Date Added": "2019-05-06", "Conference": "n/a"}
    digest.write("a.csv", table(abstract=TEXT, **unused, **others) + "N/A,x\n" * 30)
    said = re.findall(r"a.csv:2: `(.+?)` looks like (.+?), but is not used", digest.run("add", "a.csv").stderr)
    assert set(said) == set(zip(unused, ["authors", "a date", "a venue", "keywords"], strict=True))


def test_an_unreadable_field_is_named_and_a_spare_one_is_not():
    row = {"abstract": TEXT, "date": "last spring", "authors": ["Bo Myth"], "firstAuthor": "Bo Myth"}
    [notice] = read(json.dumps(row)).notices
    assert notice.reason == "`date` looks like a date, but is not used. Write its values as year-month-day."
    assert not [name for name in EXPORTS for notice in read(EXPORTS[name]).notices if "looks like" in notice.reason]


@pytest.mark.parametrize("form", FORMS)
def test_conflict_marks_are_refused_with_their_line(digest, form):
    text = FORMS[form](TEXT).strip()
    digest.write("a.txt", f"\n<<<<<<< HEAD\n{text}\n=======\n{text}\n>>>>>>> theirs\n".replace("\n", "\r\n"))
    assert "a.txt:2: git left the marks of a merge conflict" in digest.run("export", "a.txt", status=1).stderr


def test_a_half_mended_conflict_is_refused_but_an_underline_is_not():
    assert read(f"Tea day\n=======\n\n{TEXT}\n").records
    with pytest.raises(DigestError, match="conflict"):
        read(f"{START}\n=======\n{END}\n>>>>>>> theirs\n")


# Each dump, and the text whose id 6265020 gave it.
PUBLISHED = [
    *((FORMS[form](UNCLEAN[kind][0]), UNCLEAN[kind][0]) for form in ("JSON", "text") for kind in UNCLEAN),
    (EXPORTS["lens.csv"], TEXT),
    (EXPORTS["sorted-tags.ris"], TEXT),
    (table(title=TITLE, abstract=TEXT, **{"Conference Name": "arXiv:1903.00001"}), TEXT),
    (FORMS["feed"](UNCLEAN["arXiv's lead-in"][0]), TEXT),
]


@pytest.mark.parametrize(("dump", "text"), PUBLISHED, ids=range(len(PUBLISHED)))
def test_a_record_keeps_the_id_that_it_was_published_under(dump, text):
    [record] = read(dump).records
    assert text_id(text) in (own_id(record), *record.former_ids)


@pytest.mark.slow
def test_the_address_of_an_unclean_abstract_leads_to_an_earlier_clean_one(digest):
    stated = UNCLEAN["a figure"][0]
    digest.write("content/dumps/2026-01-01.json", FORMS["JSON"](TEXT))
    digest.write("content/dumps/2026-01-02.json", FORMS["JSON"](stated))
    digest.run("build")
    assert f"{text_id(TEXT)}/" in digest.page(f"papers/{text_id(stated)}/").source


MARKS = ["O_LI", "C_LI", "O_ST_ABS", "C_ST_ABS", "O_SCPLOW", "C_SCPLOW", FIGURE, "Tea is wet. ", "Aim", " ", "\n"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(MARKS), max_size=10).map("".join))
def test_no_mark_is_left_and_no_sentence_is_lost(text):
    cleaned = residue.removed(f"O_LI{START}C_LI{text}", TITLE)
    assert not re.search("[OC]_|highwire", cleaned) and START in cleaned
    assert cleaned.count("Tea is wet.") == text.count("Tea is wet.")


MOSS = "Moss cover slows the thaw of roadside permafrost"
JOURNAL, PEOPLE = "Journal of Field Trials", ["Ilka Varnum", "Teo Brask"]


@pytest.mark.shared
@pytest.mark.parametrize(
    ("name", "papers", "first"),
    [
        ("announce-type.json", 3, {}),
        ("biorxiv-feed.xml", 3, {"authors": ["I. Varnum", "T. J. Brask"]}),
        ("biorxiv-api.json", 3, {}),
        ("citation-only-feed.xml", 0, {}),
        ("openalex-web.csv", 3, {"authors": PEOPLE, "venue": JOURNAL}),
        ("lens.csv", 3, {"published": "2025-03-10", "paper_url": "https://example.org/paper/0"}),
        ("lens-copyright.ris", 2, {}),
        ("zotero-tags.csv", 3, {"keywords": ["permafrost", "moss"]}),
        ("type-not-first.ris", 3, {"authors": PEOPLE, "published": "2025"}),
        ("initial-i.ris", 1, {"authors": ["I. Varnum", "V. Brask", "X. Orlu", "T. Wendt", "I. V. Molnar", "I Tarrow"]}),
        ("pubmed-feed.xml", 3, {"venue": JOURNAL, "paper_url": "https://pubmed.ncbi.nlm.nih.gov/99000000/"}),
        ("zoological-record.txt", 1, {"title": MOSS, "authors": PEOPLE}),
        ("refworks-cnki.txt", 3, {"authors": ["甲一", "乙二"], "venue": "示例学报", "published": "2025"}),
        ("anthology.xml", 3, {"title": MOSS, "doi": "10.5555/2025.demo-1.1", "published": "2025-07"}),
    ],
)
@pytest.mark.slow
def test_the_shared_cases(digest, name, papers, first):
    found = digest.export(SHARED / "cases/exporters" / name)
    assert len(found) == papers and not re.search("O_FIG|[OC]_LI|highwire|©|Announce", json.dumps(found))
    for paper in found[:1]:
        assert paper == paper | first
        assert re.fullmatch(r"Roads warm.*(protect roads|bare gravel)\.|道路.*", paper["abstract"])


def test_doaj_gives_its_doi_and_journal_and_keeps_the_released_address():
    ids = [{"type": "eissn", "id": "0000-0000"}, {"type": "doi", "id": DOI}]
    paper = {"title": TITLE, "abstract": TEXT, "journal": {"title": "Tea Letters"}, "identifier": ids}
    (record,) = read(json.dumps({"results": [{"bibjson": paper}]})).records
    assert (record.doi, record.venue) == (DOI, "Tea Letters")
    assert text_id(TEXT) in record.former_ids
