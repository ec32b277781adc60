"""A name comes out of every export as it went in."""

import json

import pybtex.database
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exports import TEXT, TITLE
from paperdigest.fetch.source import as_dump
from paperdigest.model import Record
from paperdigest.readers import names, read_dump
from paperdigest.render import citations

BIBTEX = "{Harbour Tea Board} and Ruiz Peña, Inés and D'Arcy, Jr., Tom and others"
SHOWN = ["Harbour Tea Board", "Inés Ruiz Peña", "Tom D'Arcy Jr."]
RIS = ["Harbour Tea Board,", "Ruiz Peña, Inés", "D'Arcy, Tom, Jr."]


def bibtex_dump(authors):
    return f"@article{{a,\n title = {{{TITLE}}},\n author = {{{authors}}},\n abstract = {{{TEXT}}}\n}}\n"


def json_dump(authors, **more):
    return json.dumps({"title": TITLE, "abstract": TEXT, "authors": authors} | more)


def ris_dump(*authors):
    return "TY  - JOUR\n" + "".join(f"AU  - {name}\n" for name in authors) + f"AB  - {TEXT}\nER  - \n"


def only_record(text):
    [record] = read_dump("a", text.encode()).records
    return record


def ris_authors(digest, *dumps):
    lines = digest.run("export", *dumps, "--format", "ris").stdout.splitlines()
    return [line.removeprefix("AU  - ") for line in lines if line.startswith("AU  - ")]


@pytest.mark.parametrize("form", ["bibtex", "ris", "csv", "jsonl"])
def test_names_survive_each_export(digest, form):
    digest.write("in.bib", bibtex_dump(BIBTEX))
    digest.write("again.txt", digest.run("export", "in.bib", "--format", form).stdout)
    [paper] = digest.export("again.txt")
    assert (paper["authors"], paper["bibtex_authors"]) == (SHOWN, BIBTEX)


def test_bibtex_and_ris_have_each_name_in_their_own_form(digest):
    digest.write("in.bib", bibtex_dump(BIBTEX))
    exported = digest.run("export", "in.bib", "--format", "bibtex").stdout
    [entry] = pybtex.database.parse_string(exported, "bibtex").entries.values()
    assert " and ".join(map(str, entry.persons["author"])) == BIBTEX
    assert ris_authors(digest, "in.bib") == RIS


@pytest.mark.slow
def test_a_page_has_its_authors_as_ris_needs_them(digest):
    digest.write("content/dumps/a.bib", bibtex_dump(BIBTEX))
    digest.dump(
        "b.jsonl", [{"abstract": "Nobody gave this short abstract a title.", "authors": ["Ruiz Peña, Ana Sol"]}]
    )
    digest.run("build")
    titled, untitled = (digest.page(paper["url"]).source for paper in digest.export())
    assert '<meta name="citation_author" content="Harbour Tea Board,">' in titled
    assert '<meta name="citation_author" content="Ruiz Peña, Inés">' in titled
    assert '<meta name="citation_author" content="Ruiz\u00a0Peña, Ana Sol">' in untitled


PARTS = [
    {"literal": "Harbour Tea Board"},
    {"family": "Ruiz Peña", "given": "Inés"},
    {"family": "D'Arcy", "given": "Tom", "suffix": "Jr."},
]
SOURCES = {
    "one cell": f'abstract,authors\n{TEXT},"{BIBTEX}"\n',
    "semicolons": json_dump("Harbour Tea Board; Ruiz Peña, Inés; D'Arcy, Tom, Jr.; et al."),
    "RIS with no mark": ris_dump("Harbour Tea Board", "Ruiz Peña,Inés", "D'Arcy, Tom Jr.", "et al."),
    "CSL": json_dump([*PARTS, "others"]),
    "Kaggle": json_dump(
        "",
        versions=[],
        authors_parsed=[["Harbour Tea Board", "", ""], ["Ruiz Peña", "Inés", "", "Here"], ["D'Arcy", "Tom", "Jr."]],
        has_more_authors=True,
    ),
    "PubMed": f"""<PubmedArticle><MedlineCitation><Article><Abstract><AbstractText>{TEXT}</AbstractText></Abstract>
<AuthorList CompleteYN="N"><Author><CollectiveName>Harbour Tea Board</CollectiveName></Author>
<Author><LastName>Ruiz Peña</LastName><ForeName>Inés</ForeName><Initials>I</Initials></Author>
<Author><LastName>D'Arcy</LastName><ForeName>Tom</ForeName><Suffix>Jr.</Suffix></Author>
</AuthorList></Article></MedlineCitation></PubmedArticle>""",
}


@pytest.mark.parametrize("source", SOURCES)
def test_each_source_gives_the_same_names_and_a_fetched_dump_keeps_them(source):
    record = only_record(SOURCES[source])
    for each in (record, only_record(as_dump([record]).decode())):
        assert (list(each.authors), citations.bibtex_authors(each)) == (SHOWN, BIBTEX)


@pytest.mark.parametrize(
    ("dump", "shown", "cited"),
    [
        (
            ris_dump("Fable, I.", "Myth, I", "Lore, II"),
            "I. Fable; I Myth; II Lore",
            "Fable, I. and Myth, I and Lore, II",
        ),
        (ris_dump("Fable Z.Q.", "van Myth B Jr"), "Fable Z.Q.; van Myth B Jr", "Fable, Z.Q. and van Myth, Jr, B"),
        (ris_dump("University of Tea,, Porttown"), "University of Tea, Porttown", "{University of Tea, Porttown}"),
        (ris_dump("Kettles, Inc."), "Kettles, Inc.", "{Kettles, Inc.}"),
        (ris_dump("茶, 叶"), "茶叶", "茶, 叶"),
        (ris_dump("Fable, Zoë (zoe@tea.example)", "[Anonymous]"), "Zoë Fable", "Fable, Zoë"),
        (json_dump("Tea and Tide Administration"), "Tea and Tide Administration", "{Tea and Tide Administration}"),
        (json_dump("Bo Myth and the Tea Team"), "Bo Myth; the Tea Team", "Bo Myth and {the Tea Team}"),
        (
            json_dump("Bo Myth, Jr., Zoë Fable et al."),
            "Bo Myth, Jr.; Zoë Fable",
            "Myth, Jr., Bo and Zoë Fable and others",
        ),
        (json_dump("D'Arcy, Jr., Tom and Myth, Bo"), "Tom D'Arcy Jr.; Bo Myth", "D'Arcy, Jr., Tom and Myth, Bo"),
        (
            json_dump(["Bo Myth", "Zoë Fable", "Wei LU"]),
            "Bo Myth; Zoë Fable; Wei LU",
            "Bo Myth and Zoë Fable and Wei LU",
        ),
        (json_dump([{"given": "Li", "family": "Na"}]), "Li Na", "Na, Li"),
        (json_dump(["Bo Myth", "and Zoë Fable"]), "Bo Myth; Zoë Fable", "Bo Myth and Zoë Fable"),
        (bibtex_dump(r"Myth, Bo and \.{Z}ak, I\~{n}aki"), "Bo Myth; Iñaki Żak", "Myth, Bo and Żak, Iñaki"),
        (ris_dump("Fable, Z., Myth, B."), "Z. Fable; B. Myth", "Fable, Z. and Myth, B."),
        (json_dump("茶叶,潮水"), "茶叶; 潮水", "茶叶 and 潮水"),
        (
            bibtex_dump(r"In{\'e}s {Ruiz Pe{\~n}a} AND Bo Myth"),
            "Inés Ruiz Peña; Bo Myth",
            "Ruiz Peña, Inés and Bo Myth",
        ),
        (bibtex_dump(r"{Tea and {Tide} \& Co}"), "Tea and Tide & Co", r"{Tea and Tide \& Co}"),
        (
            bibtex_dump("Lima, Neto, Rui and Myth, Bo, Jr."),
            "Rui Lima Neto; Bo Myth Jr.",
            "Lima, Neto, Rui and Myth, Jr., Bo",
        ),
        (
            json_dump(["Bo Myth", "Ann Other"], bibtex_authors="Myth, Bo and others"),
            "Bo Myth; Ann Other",
            "Myth, Bo and Ann Other",
        ),
    ],
    ids=lambda value: "" if TEXT in value else value,
)
def test_a_name_is_parted_only_where_the_dump_shows_how(dump, shown, cited):
    record = only_record(dump)
    assert ("; ".join(record.authors), citations.bibtex_authors(record)) == (shown, cited)


def test_a_later_record_without_parts_keeps_them_and_completes_the_list(digest):
    digest.write("content/dumps/2026-01-01.bib", bibtex_dump(BIBTEX))
    digest.write("content/dumps/2026-01-02.json", json_dump([*SHOWN, "Bo van Myth"]))
    digest.write("content/dumps/2026-01-03.json", json_dump("Harbour Tea Board et al."))
    assert ris_authors(digest) == [*RIS, "van Myth, Bo"]
    assert "others" not in digest.export()[0]["bibtex_authors"]


def test_a_correction_gives_parts_too(digest):
    digest.write("content/dumps/a.json", json_dump("Myth, Bo", id="2601.00001"))
    digest.write("content/corrections.yml", f'2601.00001:\n  authors: "{BIBTEX}"\n')
    assert digest.export()[0]["bibtex_authors"] == BIBTEX


WORDS = st.lists(st.sampled_from("Ruiz Peña van D'Arcy and of I. Tea-Leaf R&D Team".split()), min_size=1, max_size=3)
PART = WORDS.map(" ".join)


@settings(max_examples=200)
@given(st.lists(st.builds(names.from_parts, PART, PART | st.just("")), min_size=1, max_size=4), st.booleans())
def test_any_parts_survive_bibtex(people, has_more):
    record = Record(
        TEXT, authors=tuple(name.shown for name in people), name_parts=tuple(people), has_more_authors=has_more
    )
    cited = citations.bibtex_authors(record)
    again = only_record(bibtex_dump(cited))
    assert (again.authors, citations.bibtex_authors(again)) == (record.authors, cited)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"{},;\\~@. ", " and ", "Jr.", "Bo", "Z", "others"]), max_size=12).map("".join))
def test_any_text_gives_names_that_are_not_empty(text):
    for byline in (names.byline(text), names.byline([text]), names.from_bibtex(text)):
        assert all(name and name == name.strip() for name in byline.authors)
