import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperdigest.readers import read_dump
from paperdigest.readers.identity import text_id
from support import EXAMPLES

A, B, C = THREE = EXAMPLES[2:4] + EXAMPLES[13:14]
TITLES = ["Short Riddles for Hungry Sphinxes", "Can Wizards Count?", "Detecting objects that are not there"]
PAIRS = list(zip(TITLES, THREE, strict=True))


def read(text):
    return read_dump("dump.txt", text.encode())


def wrapped(text, width=72):
    return textwrap.fill(text, width, break_on_hyphens=False, break_long_words=False)


def halved(text):
    return text.replace(". ", ".\n\n", 1)


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("\n\n".join(THREE), ""),
        ("Daily Papers\n\n" + "\n \n\n".join(THREE), ""),
        ("\n\n".join(map(wrapped, THREE)), ""),
        ("\n\n".join(text.replace(". ", ".\n") for text in THREE), "several paragraphs"),
        ("\n".join(THREE), "a line was read"),
        ("\n".join(f"{n}. {wrapped(text)}" for n, text in enumerate(THREE, 1)), "list numbers"),
        ("\n\n".join(f"[{n}] {text}" for n, text in enumerate(THREE, 1)), "list numbers"),
        ("\n".join(f"- {text}" for text in THREE), "bullets"),
        ("\n---\n".join(THREE), "rules"),
        ("\n\n---\n\n".join(map(halved, THREE)), "several paragraphs"),
        ("\n\n".join(f"Abstract: {text}" for text in THREE), ""),
    ],
)
def test_untitled_layouts(text, guess):
    dump = read(text)
    assert [(record.title, record.abstract) for record in dump.records] == [("", each) for each in THREE]
    notes = " ".join(notice.reason for notice in dump.notices if notice.kind == "note")
    assert guess in notes if guess else not notes


@pytest.mark.parametrize(
    "layout",
    [
        lambda title, text: f"{title}\n{text}",
        lambda title, text: f"{title}\n\n{text}",
        lambda title, text: f"{title}\n{wrapped(text)}",
        lambda title, text: f"## {title}\n\n{halved(text)}",
        lambda title, text: f"{title}\n=====\n{text}",
        lambda title, text: f"**{title}**\n> {text}",
        lambda title, text: f"Title: {title}\nAbstract: {wrapped(text)}",
        lambda title, text: f"**TITLE:** {title}\n\n**ABSTRACT:**\n{halved(text)}",
        lambda title, text: f"# {title}\n\n## Abstract\n\n{text}\n\n---",
    ],
)
@pytest.mark.parametrize("heading", ["", "# Papers for 3 March 2026\n\n"])
def test_titled_layouts(layout, heading):
    dump = read(heading + "\n\n".join(layout(*pair) for pair in PAIRS))
    assert [(record.title, record.abstract) for record in dump.records] == PAIRS


def test_authors_and_ids_are_read():
    labelled, listed = read(
        f"Title: One\nAuthors: Ada Fable, Bo Myth and Cy Tale\nDOI: 10.1234/X\nAbstract: {A}\n\n{TITLES[0]}\nAda Fable, Bo Myth\n{B}"
    ).records
    assert (labelled.authors, labelled.doi) == (("Ada Fable", "Bo Myth", "Cy Tale"), "10.1234/x")
    assert (listed.title, listed.authors) == (TITLES[0], ("Ada Fable", "Bo Myth"))


def test_every_block_is_accounted_for():
    dump = read(f"Daily Papers\n\n{A}\n\nThanks, all.\n\nTitle: A paper with nothing under it\n")
    assert [record.line for record in dump.records] == [3]
    assert [(notice.line, notice.reason) for notice in dump.set_aside] == [
        (1, "a heading, not a paper"),
        (5, "too short to be an abstract"),
        (7, "no abstract"),
    ]


def test_utf_8_is_never_taken_for_another_encoding():
    assert read(f"Zoë says: {A}\n\n番豹江脆").records[0].abstract.startswith("Zoë")


def test_a_structured_abstract_is_one_paper():
    assert len(read(f"Background: {A}\n\nMethods: {B}\n\nConclusions: It works.\n\n{C}").records) == 2


@given(
    st.lists(st.sampled_from(EXAMPLES), min_size=1, max_size=5),
    st.integers(40, 200),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_wrapping_line_ends_and_encoding_change_nothing(abstracts, width, line_end, encoding):
    abstracts = [text.replace("We ", "Zoë’s “team” and we ") for text in abstracts]
    data = "\n\n".join(wrapped(text, width) for text in abstracts).replace("\n", line_end).encode(encoding)
    assert [record.abstract for record in read_dump("dump.txt", data).records] == abstracts


@given(
    st.lists(
        st.sampled_from(
            [A, "", "---", "1.", "2. ", "# Some Heading", "Title:", "Abstract:", "Authors: X", "short", "- "]
        )
    )
)
def test_no_abstract_is_lost_in_any_layout(lines):
    dump = read("\n".join(lines))
    found = " ".join(f"{record.title} {record.abstract} {' '.join(record.authors)}" for record in dump.records)
    assert found.count(A[:60]) == lines.count(A)


@pytest.mark.parametrize("lead", ["\n", "\n\n", "\nAbstract: ", " Abstract: "])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_announcement_gives_its_id_to_the_abstract_under_it(lead, gap):
    blocks = [f"arXiv:2601.0000{n}v1 Announce Type: new{lead}{wrapped(text)}" for n, text in enumerate(THREE)]
    found = read(gap.join(blocks)).records
    assert [(each.arxiv_id, each.abstract) for each in found] == [(f"2601.0000{n}", THREE[n]) for n in range(3)]
    assert all(text_id(each.abstract) in each.former_ids for each in found)


def test_an_abstract_whose_first_line_was_once_its_title_keeps_that_address():
    title = "Short Riddles for Hungry Sphinxes: A Unified Benchmark and a Generative Model for Travellers at the Gates"
    first, rest = "Riddles have long been of some interest to Natural Language Processing", f"(NLP) scholars. {A}"
    (record,) = read(f"{title}\n{first}\n{wrapped(rest)}").records
    assert (record.title, record.abstract) == (title, f"{first} {rest}")
    assert text_id(rest) in record.former_ids
