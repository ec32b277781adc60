import csv
import datetime
import gzip
import html
import io
import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperdigest.errors import DigestError
from paperdigest.readers import dates, limits, read_dump
from support import EXAMPLES, SHARED

TITLE, AUTHORS = "Dragons, Caches & Café Talk", ("Zoë Fable", "Bo Myth")
TEXT = EXAMPLES[2]
FLAT = {"id": "2601.00010v2", "title": TITLE, "abstract": TEXT, "authors": list(AUTHORS)}
HUGGING_FACE = {"id": "2601.00010", "title": TITLE, "summary": TEXT, "authors": [{"name": name} for name in AUTHORS]}
SAMPLES = {
    "a.jsonl": json.dumps(FLAT) + "\n\n",
    "a.json": json.dumps({"papers": [{key.upper(): value for key, value in FLAT.items()}]}, indent=2),
    "pasted.json": f"```json\n{json.dumps([FLAT])}\n```\n",
    "hf.json": json.dumps([{"paper": HUGGING_FACE, "title": TITLE}]),
    "openreview1.json": json.dumps({"notes": [{"id": "x", "content": FLAT}]}),
    "openreview2.json": json.dumps({"notes": [{"id": "x", "content": {key: {"value": v} for key, v in FLAT.items()}}]}),
    "csl.json": json.dumps(
        [
            {
                "title": TITLE,
                "abstract": f"<jats:title>Abstract</jats:title><jats:p>{TEXT}</jats:p>",
                "author": [{"given": "Zoë", "family": "Fable"}, {"literal": "Bo Myth"}],
            }
        ]
    ),
    "a.bib": f'Scopus\nEXPORT DATE: today\n\n@ARTICLE{{k,\n Title = {{{{Dragons}}, Caches & Café Talk}},\n author = "Fable, Zo{{\\"e}} and Myth, Bo",\n abstract = {{{TEXT}}}\n}}\n',
    "a.ris": f"TY  - JOUR\nTI  - {TITLE}\nAU  - Fable, Zoë\nAU  - Myth, Bo\nAB  - {TEXT.replace('. ', '.' + chr(10))}\nER  - \n",
    "a.csv": f'Title,Authors,Abstract\n"{TITLE}",Zoë Fable; Bo Myth,"{TEXT}"\n',
    "semicolons.csv": f'My export;;\n;;\nDOCUMENT TITLE;author;abstract note\n{TITLE};"Fable, Zoë; Myth, Bo";{TEXT}\n;;\n',
    "a.tsv": f"title\tauthors\tabstract\n{TITLE}\tZoë Fable and Bo Myth\t{TEXT}\n",
    "a.rss": f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><item><title>{escape(TITLE)}</title>'
    f"<dc:creator>Zoë Fable, Bo Myth</dc:creator><description><![CDATA[<p>{TEXT}</p>]]></description></item></channel></rss>",
    "mail.txt": f"\\\\\narXiv:2601.00010\nTitle: Dragons, Caches\n  & Café Talk\nAuthors: Zoë Fable, Bo Myth\n\\\\\n  {TEXT}\n\\\\ ( https://arxiv.org/abs/2601.00010 , 1kb)\n",
}
SAVED = {
    "utf-8": str.encode,
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_the_same_paper_however_it_is_saved_or_named(name, saved):
    for each in (name, "renamed.txt"):
        [record] = read_dump(each, SAVED[saved](SAMPLES[name])).records
        assert (record.title, record.authors, record.abstract) == (TITLE, AUTHORS, TEXT)


@pytest.mark.shared
@pytest.mark.parametrize(
    ("name", "papers", "set_aside"),
    [
        ("arxiv-api-page-1.xml", 10, 0),
        ("arxiv-api-page-2.xml", 10, 0),
        ("arxiv-api-old-id.xml", 1, 0),
        ("arxiv-api-empty.xml", 0, 0),
        ("arxiv-api-error-400.xml", 0, 1),
        ("arxiv-daily-feed.xml", 7, 0),
        ("arxiv-mailing.txt", 4, 1),
        ("pmlr.bib", 56, 1),
        ("zotero.ris", 6, 0),
        ("embase.ris", 6, 0),
        ("ieee.csv", 10, 0),
    ],
)
def test_real_samples(name, papers, set_aside):
    data = (SHARED / "formats" / name).read_bytes()
    dump = read_dump(name, data)
    assert (len(dump.records), len(dump.set_aside)) == (papers, set_aside)
    letters = "".join(filter(str.isalnum, html.unescape(data.decode())))
    for record in dump.records:
        assert record.title and "".join(filter(str.isalnum, record.title)) in letters
        assert record.authors and all(", " not in name and " and " not in name for name in record.authors)
        assert "Announce Type" not in record.abstract
        assert bool(record.arxiv_id) == name.startswith("arxiv")


def test_metadata_and_the_stated_date():
    paper = HUGGING_FACE | {
        "githubRepo": "https://github.com/a/b",
        "projectPage": "javascript:x",
        "submittedOnDailyAt": "2026-01-05T03:00:00.000Z",
    }
    dump = read_dump("a.json", json.dumps([{"paper": paper}]).encode())
    [record] = dump.records
    assert (record.arxiv_id, record.code_url, record.project_url) == ("2601.00010", "https://github.com/a/b", "")
    assert dump.date == datetime.date(2026, 1, 5)


def test_an_id_that_looks_like_a_number_keeps_its_zeros():
    assert (
        read_dump("a.jsonl", f'{{"id": 2601.10000, "abstract": "{TEXT}"}}'.encode()).records[0].arxiv_id == "2601.10000"
    )


@pytest.mark.parametrize("nothing", ["", "[No abstract available]", "N/A", "<p></p>"])
def test_a_record_without_an_abstract_is_reported(nothing):
    dump = read_dump("a.csv", f"title,abstract\nLost,{nothing}\n".encode())
    assert [(notice.line, notice.reason, notice.excerpt) for notice in dump.set_aside] == [(2, "no abstract", "Lost")]


def test_publishers_markup_goes_and_lookalikes_stay():
    abstract = "<p>CO<sub>2</sub> &amp; <i>x</i> after <eos> if a<b.</p><p>See <a href='https://a.org'>this</a>.</p>"
    [record] = read_dump("a.json", json.dumps({"abstract": abstract}).encode()).records
    assert record.abstract == "CO₂ & x after <eos> if a<b. See this (https://a.org)."


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2019/10//undefined", "2019-10"),
        ("4 Feb 2014", "2014-02-04"),
        ("2025-04-03T10:00:00Z", "2025-04-03"),
        ("01/02/2024", "2024"),
        ("25/02/2024", "2024-02-25"),
        ("46044", "2026-01-22"),
        ("soon", ""),
    ],
)
def test_dates_are_as_precise_as_their_source(value, expected):
    assert dates.iso_date(value) == expected


@pytest.mark.parametrize(
    ("name", "data", "line", "cause"),
    [
        ("a.txt", b"%PDF-1.7", None, "PDF"),
        ("a.txt", b"PK\x03\x04word/document.xml", None, "Word"),
        ("a.xlsx", b"PK\x03\x04", None, "Excel"),
        ("a.txt", bytes(range(256)) * 4, None, "binary"),
        ("a.gz", gzip.compress(b"x" * 999)[:-9], None, "cut short"),
        ("a.jsonl", b'{"abstract": "a"}\n{"abstract": oops}\n', 2, "not valid JSON"),
        ("a.json", b'[{"abstract": "a"},\n', 2, "cut short"),
        ("a.xml", b"<feed>\n<entry>", 2, "cut short"),
        ("a.bib", b"@misc{a, abstract={x}}\n@misc{b, title={open\n", 2, "cannot be read"),
        ("a.csv", b'title,abstract\na,b\nc,"open\n', 3, "quote"),
        ("a.csv", b"title,abstract\na,b,c\n", 2, "3 cells"),
        ("a.csv", b"title,year\na,2020\n", 1, "column of abstracts"),
        ("a.json", b'{"a":' * 100_000, 1, "nested"),
        ("a.xml", b"<feed>" + b"<a>" * 100_000 + b"</feed>", 1, "nested"),
        ("a.bib", b"@misc{a, title=" + b"{" * 100_000, 1, "nested"),
        ("a.txt", b"\n" + b"word " * 20_000, 2, "50,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_their_cause(name, data, line, cause):
    with pytest.raises(DigestError) as refusal:
        read_dump(name, data)
    assert (refusal.value.file, refusal.value.line) == (name, line)
    assert cause in refusal.value.problem


@pytest.mark.slow
def test_the_size_limit_holds_before_and_after_decompression(digest):
    digest.write("bomb.gz", gzip.compress(bytes(10**7)) * (limits.MAX_FILE_BYTES // 10**7 + 1))
    with digest.write("large.txt", "").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert "decompressed file is over the limit" in digest.run("export", "bomb.gz", status=1).stderr
    assert "large.txt: the file is over the limit" in digest.run("export", "large.txt", status=1).stderr


@given(st.lists(st.text('xy ,;"\t\n', max_size=12), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_cell_survives_a_table(cells, separator):
    abstracts = [f"Some {cell} text" for cell in cells]
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("title", "abstract"), *(("T", each) for each in abstracts)])
    assert [record.abstract for record in read_dump("a.csv", out.getvalue().encode()).records] == [
        " ".join(each.split()) for each in abstracts
    ]


@settings(max_examples=600)
@given(st.sampled_from(sorted(SAMPLES)), st.integers(0, 700), st.integers(0, 40), st.text('{}[]"\\<>@,:\n', max_size=3))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(name, start, length, noise):
    text = SAMPLES[name]
    try:
        dump = read_dump(name, (text[:start] + noise + text[start + length :]).encode())
    except DigestError as error:
        assert error.cure and error.file == name
    else:
        assert dump.records or dump.notices
