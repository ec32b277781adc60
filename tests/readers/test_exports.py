import datetime
import io
import json
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exports import AUTHORS, DOI, EXPORTS, PUBMED_TEXT, TEXT, TITLE, workbook
from paperdigest.errors import DigestError
from paperdigest.readers import read_dump
from support import SHARED

ROWS = [
    ["Search results"],
    [],
    ["Title", "Authors", "Date", "DOI", "Abstract", "arXiv id"],
    [TITLE, "Fable, Zoë; Myth, Bo", datetime.date(2019, 3, 4), DOI, TEXT, 1903.1],
]


def read(name, text):
    return read_dump(name, text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize("name", EXPORTS)
def test_each_vendors_export_gives_the_same_paper(name):
    for each, data in (
        (name, EXPORTS[name].encode()),
        ("renamed.txt", EXPORTS[name].replace("\n", "\r\n").encode("utf-16")),
    ):
        [record] = read(each, data).records
        assert (record.title, record.authors, record.abstract, record.doi) == (TITLE, AUTHORS, TEXT, DOI)
        assert (record.venue, record.published[:4]) == ("Harbour Letters", "2019")


def test_pubmeds_abstract_text():
    dump = read("abstract-set.txt", PUBMED_TEXT)
    [record] = dump.records
    assert (record.title, record.authors, record.abstract, record.doi) == (TITLE, ("Fable Z", "Myth B"), TEXT, DOI)
    assert (record.published, record.volume, record.pages) == ("2019-03-04", "3", "5-9")
    assert [notice.excerpt for notice in dump.set_aside] == ["A letter with no abstract"]


def test_a_workbook():
    [record] = read("a.xlsx", workbook(*ROWS)).records
    assert (record.title, record.authors, record.abstract, record.line) == (TITLE, AUTHORS, TEXT, 4)
    assert (record.published, record.arxiv_id) == ("2019-03-04", "1903.10000")


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        ("https://example.org/abs/1", "only a web address"),
        ("Harbour Letters, Ahead of Print.", "only a citation"),
        (
            "<p>Publication date: May 2019</p><p><b>Source:</b> Harbour Letters</p><p>Author(s): Bo Myth</p>",
            "only a citation",
        ),
    ],
)
def test_what_only_stands_in_an_abstracts_place_is_set_aside(field, reason):
    dump = read("a.json", json.dumps({"title": TITLE, "abstract": field}))
    assert not dump.records and dump.set_aside[0].reason.startswith(reason)


@pytest.mark.parametrize(
    ("other", "published"), [("25/03/2026", "2026-03-02"), ("03/25/2026", "2026-02-03"), ("04/05/2026", "2026")]
)
def test_the_column_says_whether_day_or_month_comes_first(other, published):
    dump = read("a.csv", f"abstract,date\n{TEXT},02/03/2026\n{TEXT},{other}\n")
    assert dump.records[0].published == published
    assert any("ambiguous" in notice.reason for notice in dump.notices) == (published == "2026")


@pytest.mark.slow
def test_a_replacement_in_arxivs_feed_is_no_new_paper(digest):
    item = "<item><link>https://arxiv.org/abs/1903.00001</link><pubDate>Mon, 02 Mar 2026 00:00:00 -0500</pubDate>"
    digest.write(
        "content/dumps/2026-03-02.xml",
        f"<rss><channel>{item}<description>arXiv:1903.00001v3 Announce Type: replace\nAbstract: {TEXT}</description></item></channel></rss>",
    )
    digest.run("build")
    assert digest.export()[0]["published"] == "2019-03"
    assert "0 new papers" in digest.page("").text and "Revised" in digest.page("").text


def test_kaggles_snapshot_and_initials_with_particles():
    snapshot = {
        "abstract": TEXT,
        "authors": "Ada Fable (1), Bo Myth (2) ((1) Here, (2) There)",
        "update_date": "2024-01-01",
        "versions": [{"created": "Mon, 4 Mar 2019 10:00:00 GMT"}],
    }
    one, other = read(
        "a.json", json.dumps([snapshot, {"abstract": TEXT, "authors": "Fen, A. d. S., Myth, B."}])
    ).records
    assert (one.authors, one.published, other.authors) == (
        ("Ada Fable", "Bo Myth"),
        "2019-03-04",
        ("A. d. S. Fen", "B. Myth"),
    )


def test_tags_that_the_prose_speaks_of_stay():
    text = "We ask the model to wrap answers in <code> and </code> before it stops."
    assert read("a.json", json.dumps({"abstract": text})).records[0].abstract == text


def test_one_stray_byte_is_warned_of_with_file_line_and_encoding(digest):
    digest.write("a.txt", f"Zoë says: {TEXT}\n\n".encode() + f"Café: {TEXT}".encode("cp1252"))
    assert re.search(r"warning: a.txt:3: .* read as windows-1252", digest.run("export", "a.txt").stderr)


def test_an_odd_row_gets_a_note_and_unknown_tags_are_refused():
    assert [(notice.kind, notice.line) for notice in read("a.csv", EXPORTS["scopus.csv"]).notices] == [("note", 2)]
    with pytest.raises(DigestError, match="mostly tags of a format that is not known"):
        read("a.txt", f"KIND Article\nWHO Fable, Zoë\nNAME {TITLE}\nYEAR 2019\nTEXT {TEXT}\n")


def inflated(part, filling):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(*ROWS))) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, filling if name == part else source.read(name))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda: (
                f'<!DOCTYPE rss [<!ENTITY a "{"x" * 4000}">]><rss><channel><title>{"&a;" * 300_000}</title></channel></rss>'
            ),
            "entities",
        ),
        (lambda: '<!DOCTYPE xml [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><xml><records>&b;</records></xml>', "entities"),
        (lambda: f"<rss><channel><item><author>{'x' * 1_000_000}</author></item></channel></rss>", "a word in a name"),
        (lambda: inflated("xl/worksheets/sheet2.xml", bytes(101_000_000)), "100 MB once unpacked"),
        (lambda: inflated("xl/worksheets/sheet2.xml", b"<x/>" * 7_000_000), "XML tags"),
        (lambda: inflated("xl/styles.xml", b" " * 6_000_000), "styles"),
        (lambda: inflated("xl/worksheets/sheet2.xml", b"<worksheet"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_input_past_a_limit_is_refused(make, cause):
    with pytest.raises(DigestError, match=cause):
        read("a", make())


@settings(max_examples=700)
@given(
    st.sampled_from([*EXPORTS.values(), PUBMED_TEXT]),
    st.integers(0, 900),
    st.integers(0, 60),
    st.text('{}["<>%&-:\t\n ', max_size=3),
)
def test_a_damaged_export_is_read_or_refused_but_never_crashes(text, start, length, noise):
    try:
        dump = read("a", text[:start] + noise + text[start + length :])
    except DigestError as error:
        assert error.cure and error.file == "a"
    else:
        assert dump.records or dump.notices


@settings(max_examples=40)
@given(st.lists(st.text("xy ,;é<&\n", max_size=12), min_size=1, max_size=3))
def test_any_cell_survives_a_workbook(cells):
    abstracts = [f"Some {cell} text" for cell in cells]
    records = read("a.xlsx", workbook(["Abstract"], *([each] for each in abstracts))).records
    assert [record.abstract for record in records] == [" ".join(each.split()) for each in abstracts]


@pytest.mark.shared
@pytest.mark.parametrize(
    ("name", "papers", "first"),
    [
        ("abs-is-a-link.jsonl", 1, {}),
        ("date-range.ris", 1, {"published": "2018-07"}),
        ("doi-in-l3.ris", 1, {"doi": "10.5555/moth.1"}),
        ("double-braces.bib", 1, {"doi": "10.5555/moth.1", "keywords": ["moths", "street lamps"]}),
        ("extra-cell.csv", 2, {}),
        ("inverted-abstract.json", 1, {"authors": ["Ines Quillfeather"]}),
        ("journal-feed.xml", 2, {"doi": "10.5555/moth.1"}),
        ("no-pmid.nbib", 1, {"title": "Lamp colour and lantern moths"}),
        ("numbered-records.ris", 2, {}),
        ("numeric-dates.csv", 2, {"published": "2026-03-02"}),
        ("pubmed-abstract-format.txt", 2, {"published": "2018-07"}),
        ("replaced-in-feed.xml", 1, {"published": "2018-07"}),
        ("revised-ending.txt", 1, {}),
        ("snapshot-date.jsonl", 1, {"published": "2018-07-02", "authors": ["Inès Quillfeather", "Oren Brindlewick"]}),
        ("tagged-title-first.txt", 1, {"title": "Lamp colour and lantern moths"}),
        ("venue-in-c3.ris", 1, {"venue": "Ninth Conference on Canal Ecology"}),
    ],
)
@pytest.mark.slow
def test_the_shared_cases(digest, name, papers, first):
    found = digest.export(SHARED / "cases" / name)
    assert len(found) == papers and found[0] == found[0] | first
    is_whole = re.fullmatch(r"We count lantern moths[^{}]*(white ones|\[per night\] are given)\.", found[0]["abstract"])
    assert is_whole or name.startswith(("revised", "pubmed"))


def test_whole_numbers_as_a_data_frame_saves_them():
    index = {
        word: [float(place)] for place, word in enumerate("We count lantern moths along forty canal banks.".split())
    }
    [record] = read(
        "a.json",
        json.dumps({"title": "Moths", "abstract_inverted_index": index, "biblio": {"volume": 3.0, "issue": "１２"}}),
    ).records
    assert (record.abstract, record.volume, record.number) == (
        "We count lantern moths along forty canal banks.",
        "3",
        "12",
    )
