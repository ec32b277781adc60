"""Papers as people paste, mail and list them."""

import io
import re
import textwrap
import zipfile
from email.message import EmailMessage

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperdigest.errors import DigestError
from paperdigest.readers import read_dump
from paperdigest.readers.identity import own_id, text_id
from support import EXAMPLES, SHARED

TITLES = ["Kettles That Boil When Watched", "Counting Imaginary Sheep at Scale", "Why Do Socks Vanish?"]
ABSTRACTS = [
    f"{opening} We describe an invented study of it in a village that does not exist, and we find that careful "
    "counting by patient volunteers explains most of what was seen during two long and rainy summers there."
    for opening in ("Water seems slow to boil.", "Sleepers count many sheep.", "Laundry loses single socks.")
]
PEOPLE = ("Ada Fable", "Bo Mythwick")
LAYOUTS = {
    "headings": (
        "# List\n\n- [Kettles](#a)\n- [Sheep](#b)\n\n",
        "## {n}. [{title}]({url})\n\n**Authors**: {people}\n\n### Abstract\n\n{wrapped}\n\n",
    ),
    "items": (
        "Our list.\n\n",
        "{n}. **{title}**, 2026 [[pdf]({url})]\n   - Authors: {people}\n   - Upvotes: 3\n   - Abstract: {abstract}\n",
    ),
    "details": (
        "",
        "<details>\n<summary><b>{title}</b></summary>\n\n{people}\n\n{abstract}\n\n[Paper]({url})\n</details>\n\n",
    ),
    "table": ("| Paper | Authors | Abstract |\n|---|---|---|\n", "| [{title}]({url}) | {people} | {abstract} |\n"),
    "listing": (
        "New submissions\n",
        "[{n}] arXiv:{id} (cross-list from cs.AI) [pdf, other]\n{title}\n{people}\nSubjects: Sound (cs.SD)\n{abstract}\n\n",
    ),
    "search": (
        "Showing 1–3 of 3\n",
        "arXiv:{id}  [pdf, ps, other] \ncs.LG cs.AI\n{title}\nAuthors: {people}\nAbstract: {abstract} △ Less\nSubmitted 2 January, 2026; originally announced January 2026.\n\n",
    ),
    "page": (
        "",
        "Computer Science > Sound\n[Submitted on 2 Jan 2026]\n{title}\n{people}\nView PDF\n{abstract}\nCite as:\tarXiv:{id} [cs.SD]\nSubmission history\nFrom: Ada [view email]\n",
    ),
    "pdf": (
        "",
        "arXiv:{id}v1 [cs.SD] 2 Jan 2026\n{title}\nAda Fable1, Bo Mythwick2\n1University of Nowhere\nAbstract\n{broken}\n1 Introduction\n\n",
    ),
    "nested": (
        '{"summary": "A day of papers", "days": {"monday": {"found": [',
        '{{"paper_info": {{"title": "{title}", "creators": [{{"firstName": "Ada", "lastName": "Fable"}}, {{"name": "Bo Mythwick"}}], "site": "{url}", "abstract": "Abstract{abstract} Upvotes: 12"}}}},',
    ),
}


def laid_out(name):
    text, unit = LAYOUTS[name]
    for n, (title, abstract) in enumerate(zip(TITLES, ABSTRACTS, strict=True), start=1):
        wrapped, id = textwrap.fill(abstract, 70), f"2601.0000{n}"
        broken = wrapped.replace("volunteers", "volun-\nteers").replace("find", "ﬁnd")
        text += unit.format(
            n=n,
            title=title,
            id=id,
            url=f"https://arxiv.org/abs/{id}",
            people=", ".join(PEOPLE),
            abstract=abstract,
            wrapped=wrapped,
            broken=broken,
        )
    return text[:-1] + "]}}}" if name == "nested" else text


def as_mail(body):
    message = EmailMessage()
    for name, value in {
        "From": "list@example.org",
        "To": "Private Reader <private@example.org>",
        "Subject": "Secret",
    }.items():
        message[name] = value
    message.set_content(body, cte="base64")
    return message.as_bytes()


@pytest.mark.parametrize("wrap", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16"), as_mail])
@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_papers(name, wrap):
    records = read_dump("a.txt", wrap(laid_out(name))).records
    assert [(r.title, r.abstract, r.authors, r.arxiv_id) for r in records] == [
        (title, abstract, PEOPLE, f"2601.0000{n}")
        for n, (title, abstract) in enumerate(zip(TITLES, ABSTRACTS, strict=True), start=1)
    ]


@pytest.mark.parametrize("name", [name for name, (_, unit) in LAYOUTS.items() if re.search(r"^[-#|*]", unit, re.M)])
def test_markdown_may_hold_no_break_spaces(name):
    records = read_dump("a.md", laid_out(name).replace(" ", "\xa0").encode()).records
    assert [(r.title, r.abstract, r.authors) for r in records] == [
        (title, abstract, PEOPLE) for title, abstract in zip(TITLES, ABSTRACTS, strict=True)
    ]


def test_a_title_above_wrapped_text_keeps_the_address_that_it_had_as_prose():
    title = "Kettles that boil when they get watched by patient volunteers over two long summers in a village"
    [record] = read_dump("a.txt", f"{title}\n{textwrap.fill(ABSTRACTS[0], 60)}".encode()).records
    assert (record.title, record.abstract, record.former_ids) == (title, ABSTRACTS[0], (text_id(title + ABSTRACTS[0]),))


@pytest.mark.parametrize(("order", "ids"), [("0a1b", "ab"), ("a0b1", "ab"), ("0a1", "  ")])
def test_links_that_stand_alone_lead_or_follow_by_the_whole_file(order, ids):
    links = {"a": "2601.00001", "b": "2601.00002", " ": ""}
    blocks = [ABSTRACTS[int(each)] if each.isdigit() else f"https://arxiv.org/abs/{links[each]}" for each in order]
    dump = read_dump("a.txt", "\n\n".join(blocks).encode())
    assert [(r.title, r.arxiv_id) for r in dump.records] == [("", links[each]) for each in ids]
    assert any(notice.kind == "caution" for notice in dump.notices) == (ids == "  ")
    assert all(text_id(r.abstract) in (own_id(r), *r.former_ids) for r in dump.records)


def test_an_unknown_layout_is_told_by_add_and_by_the_build(digest):
    file = digest.write(
        "odd.txt", "".join(f"Heading = {t}\nGist = {a}\n\n" for t, a in zip(TITLES, EXAMPLES, strict=False))
    )
    for report in (digest.run("add", file).stderr, digest.run("export").stderr):
        assert "layout that is not known" in report and "Heading = Kettles" in report and "`Abstract:`" in report


def test_a_workbook_of_empty_cells_is_refused_before_it_is_parsed():
    plain, padded = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(padded, "w") as target:
        for name in source.namelist():
            target.writestr(
                name, source.read(name).replace(b"<sheetData>", b"<sheetData><row>" + b"<c/>" * 300_000 + b"</row>")
            )
    with pytest.raises(DigestError, match="empty cells"):
        read_dump("a.xlsx", padded.getvalue())


@given(st.sampled_from(list(LAYOUTS)), st.booleans(), st.data())
def test_any_damage_to_a_layout_is_read_or_refused(name, is_mail, data):
    lines = laid_out(name).split("\n")
    text = "\n".join(
        data.draw(st.lists(st.sampled_from([*lines, "", "|", "- ", "#", "<details>", "Abstract"]), max_size=25))
    )
    try:
        records = read_dump("a.md", as_mail(text) if is_mail else text.encode()).records
    except DigestError as error:
        assert error.cure
    else:
        assert all(record.abstract.strip() for record in records)


@pytest.mark.shared
def test_the_shared_layouts():
    for file in (SHARED / "cases/layouts").iterdir():
        records = read_dump(file.name, file.read_bytes()).records
        starts = ["Harbour operators", "Light traps", "Small bakeries"][: 2 if "pdf" in file.name else 3]
        assert [" ".join(r.abstract.split()[:2]) for r in records] == starts and records[0].title.startswith(
            "Lantern"
        ), file
