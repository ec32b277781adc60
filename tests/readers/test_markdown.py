"""Markdown as people and their tools write it."""

import json
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperdigest.errors import DigestError
from paperdigest.readers import read_dump
from support import SHARED, files_of

TITLES = ["Kettles That Boil When Watched", "Flock: Counting Imaginary Sheep at Scale", "Why Do Socks Vanish?"]
ABSTRACTS = [
    "Water seems slow to boil under a steady gaze. We watched four hundred kettles in a village that does not exist, "
    "and timed each with a sundial. Watched ones took $t_1 * t_2$ minutes, and so did all the <eos> others.",
    "Sleepers count many sheep, but nobody audits the totals. We present Flock, a tally that survives dozing off, and "
    "test it on ninety invented nights. It loses 3% fewer animals than counting on fingers does in the dark.",
    "Laundry loses single socks far more often than pairs. We tagged two thousand of them with bells and followed the "
    "ringing through drums and drains. Most turned up inside a duvet cover, and the rest remain at large today.",
]
PEOPLE = ("Ada Fable", "Bo Mythwick")
REMARK = "Worth a second look before the spring meeting, since the Zzyzx trick might also work for the teapot survey."
CHINESE = "我们在一个并不存在的村庄里观察了四百只水壶，并用日晷逐一计时。结果表明，被注视的水壶与其他水壶用时完全相同，这一发现令人意外。"
WELCOME = (
    "This page gathers new papers on household mysteries, and a small script rebuilds it early on every working day."
)
BADGE = "[![badge](https://img.shields.io/badge/a-b-red)](https://example.org/badge)"

# What stands above the papers, each paper, and what stands below. All give a title, an abstract, authors and an id.
LISTS = {
    "reference links": ("", "## [{title}][{n}]\n\n**Authors:** {people}\n\n{abstract}\n\n", "{definitions}"),
    "badges": ("", "- **{title}** [[paper]({url})] " + BADGE * 30 + "\n  - {people}\n  - {abstract}\n", ""),
    "badge as link": ("", "### {title} [![arXiv](https://img.shields.io/b.svg)]({url})\n{people}\n\n{abstract}\n\n", ""),
    "awesome": (
        f"# Awesome Mysteries {BADGE}\n\n{WELCOME}\n\n## Contents\n\n- [Kitchen things](#a)\n\n## Kitchen things\n\n",
        "* [ICLR 2026] **{title}** \\\n  *{people}* \\\n  [[Paper]({url})] [[Code](https://github.com/a/b)]\n  > {abstract}\n\n",
        f"## Contributing\n\n{REMARK}\n\n## Citation\n\n```\nFable, 2026\n```\n",
    ),
    "ticks": ("", "- [x] [{title}]({url})\n\t- by {people}\n\t- {abstract}\n\t- Note: {remark}\n", f"\n{WELCOME}\n"),
    "unindented": ("", "{n}. **{title}**\n\nAuthors: {people}\n\n<{url}>\n\n{wrapped}\n\n", ""),
    "bilingual": (
        "",
        "# {title}\n\n**Title (ZH)**: 水壶\n\n**Authors**: {people}  \n\n**Link**: [PDF]({pdf})\n\n"
        "**Abstract**: {abstract}\n\n**Abstract (ZH)**: {chinese}\n\n---\n",
        "",
    ),
    "translation first": (
        "",
        "## [{title}]({url})\n- **作者**: {people}\n- **摘要**: {chinese}\n- **Abstract (EN)**: {abstract}\n\n",
        "",
    ),
    "unlabelled translation": ("", "### [{title}]({url})\n*{people}*\n\n{abstract}\n\n> {chinese}\n\n", ""),
    "scores": (
        "# Picks for the kitchen table\nTotal: 3\n\n",
        '## {n}. [{title}]({url}) <a id="l{n}"></a>\n**Authors:** {people}\n\n**Abstract:** {abstract}\n**Novelty:** 5\n\n'
        "**Why it was picked:** {remark}\n\n---\n\n",
        f"## How the picks were made\n1. Kettles\n2. Sheep\n\n{REMARK} {WELCOME}\n",
    ),
    "closing word": (
        "",
        "## [{title}]({url})\n\n{people}\n\n{abstract}\n\n",
        f"## Until the next time\n\nThanks for reading, and send me your finds. {REMARK} {WELCOME}\n",
    ),
    "closing paragraph": ("", "## [{title}]({url})\n\n{people}\n\n{abstract}\n\n", f"---\n\n{REMARK}\n"),
    "sections": (
        "",
        "## {title}\n\n### Authors\n- Ada Fable\n- Bo Mythwick\n\n### Abstract\n{wrapped}\n\n### Links\n- {url}\n\n"
        "### What could be better\n{remark}\n\n### Related work\n- [Another paper on teapots](https://arxiv.org/abs/2501.99999)\n\n",
        "",
    ),
    "notes as siblings": ("", "## {title}\n\n{people}\n\n{url}\n\n{abstract}\n\n## My notes\n\n{remark}\n\n", ""),
    "bold titles": ("", "**[{title}]({url})**\n{people}\n\n**Abstract.** {abstract}\n\n**My take:** {remark}\n\n", ""),
    "pictures": (
        "",
        "### 📄 {title}\n\n👥 **Authors:** {people}\n🔗 **Source:** [arXiv]({url})\n\n![figure](a.png)\n\n📝 **Summary:**\n{abstract}\n\n",
        "",
    ),
    "html": (
        "<!--\n\n## Old and hidden paper\n\n" + WELCOME + "\n\n-->\n",
        '<h3><a href="{url}">{title}</a></h3>\n<p><i>{people}</i></p>\n<details><summary>Abstract</summary>\n{abstract}\n</details>\n'
        "<details><summary>中文翻译</summary>{chinese}</details>\n\n",
        "",
    ),
    "details": ("", "<details>\n<summary>{title}</summary>\n\n- **Authors**: {people}\n- {url}\n\n{abstract}\n</details>\n\n", REMARK),
    "fenced": ("", "## {title}\n- Authors: {people}\n- arXiv: {id}\n\nAbstract:\n```\n{wrapped}\n```\n", ""),
    "admonitions": ("", '## [{title}]({url})\n\n{people}\n\n!!! abstract "Abstract"\n\n    {abstract}\n\n!!! note\n\n    {remark}\n\n', ""),
    "underlined": ("", "[{title}]({url})\n---\n{people}\n\n{wrapped}\n---\n\n", ""),
    "short rule": ("Title | Authors | Link | Abstract\n:-:|:-|-|-\n", "{title} | {people} | [{id}]({url}) | {abstract}\n", ""),
    "table with notes": (
        f"# Kitchen arXiv daily\n\n{WELCOME}\n\n|Date|Paper|Abstract|My notes|\n|-|-|-|-|\n",
        "|**2026-01-02**|[**{title}**][{n}]<br>{people}|<details><summary>Show</summary>{abstract}</details>|{remark}|\n",
        "\n{definitions}",
    ),
    "title under its label": ("## Keyword: kettle\n", "### Title:\n          {title}\n - **Authors:** {people}\n - **Arxiv link:** {url}\n - **Abstract**\n {abstract}\n", ""),
    "links in brackets": ("| Title | Authors | Summary |\n|-|-|-|\n", "| {title} (more on [arXiv]({url}) or [here](https://example.org)) | {people} | {abstract} |\n", ""),
    "summaries": ("", "### {n}. **{title}**\n- **Authors**: {people}\n- **Summary**: {abstract}\n- [Read more]({url})\n\n", WELCOME),
    "outliner": ("", "- [[{title}]]\n  authors:: [[Ada Fable]], [[Bo Mythwick]]\n  url:: {url}\n\t- [[Abstract]]\n\t\t- {abstract}\n\t- [[Notes]]\n\t\t- {remark}\n", ""),
    "plain labels": ("", "## {title}\nAuthors: {people}\nURL: {url}\nAbstract: {abstract}\nNotes: {remark}\n\n", ""),
    "translated heading": ("", "## {title}\n### 被注视的水壶会沸腾\n{people}\n\n{url}\n\n{abstract}\n\n{chinese}\n\n", ""),
    "joined notes": ("", '---\ntitle: "{title}"\nauthors: {people}\nurl: {url}\n---\n## Abstract\n{abstract}\n\n## My notes\n{remark}\n', ""),
    "blog post": (
        "---\ntitle: Three things from the kitchen\nauthor: Cy Blogger\ndate: 2026-03-04\n---\n\n" + WELCOME + "\n\n",
        "## [{title}]({url})\n\n{people}\n\n{abstract}\n\n",
        "",
    ),
}  # fmt: skip
NOTES = {
    "plain": '---\ntitle: "{title}"\nauthors: {people}\ndate: 2026-01-02\npdf: {pdf}\n---\n\n## Abstract\n{abstract}\n\n## My notes\n{remark}\n',
    "two languages": '---\ntitle: "{title}"\ntitle_zh: 水壶\nauthors: [{people}]\ndate: 2026-01-02\narxiv: {id}\n---\n## 摘要\n{chinese}\n\n## Abstract\n{abstract}\n',
    "hugo": "---\n# Made by a theme\ntitle: '{title}'\nauthors:\n- admin\n- Ada Fable\n- Bo Mythwick\ndate: '2026-01-02T00:00:00Z'\ndoi: ''\n"
    "abstract: >\n  {abstract}\nsummary: Short.\nlinks:\n- name: Preprint\n  url: {url}\n---\n{{{{% callout note %}}}}\n{remark}\n",
    "toml": "+++\ntitle = '{title}'\nauthors = ['Ada Fable', 'Bo Mythwick']\ndate = 2026-01-02\nabstract = '{abstract}'\nurl_pdf = '{pdf}'\n+++\n",
    "jekyll": '---\ntitle: "{title}"\npermalink: /p/{n}\nauthor:\n  - family: Fable\n    given: Ada\n  - name: Bo Mythwick\ndate: 2026-01-02\n'
    "paperurl: '{url}'\n...\n{wrapped}\n\n## Strong and weak points\n{remark}\n\n## Things for later on\n{remark}\n",
    "obsidian": '---\ntags: [paper]\nauthors:\n  - "[[Ada Fable]]"\n  - [[Bo Mythwick]]\npublished: 2026-01-02\nsource: {url}\n---\n# {title}\n\n'
    "> [!abstract]-\n> {abstract}\n\n{remark}\n\n%%\n{remark}\n%%\n## Notes\n- **An idea for later** {remark}\n- **One more idea here** {remark}\n",
    "zotero": "---\ncitekey: fable2026\n---\n> [!Cite]\n> Fable, A., and Mythwick, B. (2026). A long citation that goes on for well over fifteen words in all.\n\n"
    ">[!md]\n> **FirstAuthor**:: Fable, Ada\n> **Author**:: Mythwick, Bo\n~\n> **Title**:: {title}\n> **Date**:: 2026-01-02\n> **URL**:: {url}\n\n"
    "> [!Abstract]\n>\n> {abstract}\n\n# Annotations\n> {remark}\n",
    "no front matter": "# {title}\n\n## Metadata\n- Authors:: {people}\n- Date:: 2026-01-02\n- URL:: {url}\n\n## Abstract\n{abstract}\n\n"
    "## What it is good for\n{remark}\n\n## Where it falls short\n{remark}\n",
    "unquoted colon": "---\ntitle: {title}\nauthors: {people}\ndate: 2026-01-02\nurl: {url}\n---\n\n## Abstract\n{abstract}\n\n## Thoughts\n{remark}\n",
    "fields in a table": "# {title}\n\n| | |\n|-|-|\n| **Authors** | {people} |\n| **Date** | 2026-01-02 |\n| **Link** | {url} |\n"
    "| **Abstract** | {abstract} |\n| Verdict | {remark} |\n",
    "annotated relatives": "# {title}\nAuthors: {people}\nDate: 2026-01-02\n{url}\n\n## Why this one\n{remark}\n\n## Abstract\n{abstract}\n\n## Related work\n"
    + "- [Another paper on teapots](https://arxiv.org/abs/2501.99999)\n  - {remark}\n" * 4,
}  # fmt: skip


def filled(unit, n):
    id, abstract = f"2601.0000{n}", ABSTRACTS[n - 1]
    links = {"url": f"https://arxiv.org/abs/{id}", "pdf": f"https://arxiv.org/pdf/{id}v1"}
    prose = {"abstract": abstract, "wrapped": textwrap.fill(abstract, 72), "remark": REMARK, "chinese": CHINESE}
    return unit.format(n=n, id=id, title=TITLES[n - 1], people=", ".join(PEOPLE), **links, **prose)


def listed(name, count=3):
    above, unit, below = LISTS[name]
    definitions = "".join(filled("[{n}]: {url}\n", n) for n in (1, 2, 3))
    return above + "".join(filled(unit, n + 1) for n in range(count)) + below.replace("{definitions}", definitions)


def read(text):
    return read_dump("a.md", text.encode())


def papers(text):
    return [(each.title, each.abstract, each.authors, each.arxiv_id) for each in read(text).records]


def expected(count=3):
    return [(TITLES[n], ABSTRACTS[n], PEOPLE, f"2601.0000{n + 1}") for n in range(count)]


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("name", LISTS)
def test_each_list_gives_its_papers_and_nothing_else(name, count):
    assert papers(listed(name, count)) == expected(count)


@pytest.mark.parametrize("name", NOTES)
def test_a_folder_of_notes_gives_a_paper_each(digest, name):
    for n in (1, 2, 3):
        digest.write(f"notes/{n}.md", filled(NOTES[name], n))
    found = digest.export("notes")
    assert [(each["title"], each["abstract"], tuple(each["authors"]), each["arxiv_id"]) for each in found] == expected()
    assert {each["published"] for each in found} == {"2026-01-02"}


def test_a_site_holds_nothing_of_the_notes_beside_its_papers(digest):
    for name in ("plain", "obsidian", "zotero", "no front matter", "jekyll"):
        digest.write(f"content/dumps/2026-01-02-{name}.md", filled(NOTES[name], 1))
    for name in ("ticks", "sections", "notes as siblings", "table with notes", "awesome"):
        digest.write(f"content/dumps/2026-01-03-{name}.md", listed(name))
    digest.run("build", "--strict")
    assert [name for name, content in files_of(digest.site).items() if b"Zzyzx" in content] == []
    assert "beside an abstract" in digest.page(next(digest.site.glob("dumps/*plain*"))).text


@pytest.mark.parametrize("link", ["[{title}]({doi})", "[{title}](<{doi}> 'A paper')", "[{title}](#a) {doi}", "{title} (<{doi}>)"])  # fmt: skip
def test_dois_keep_their_brackets(digest, link):
    dois = [f"10.5555/s0140-6736(20)3018{n}-5" for n in range(3)]
    heads = [link.format(title=title, doi=f"https://doi.org/{doi}") for title, doi in zip(TITLES, dois, strict=True)]
    file = digest.write(
        "a.md", "".join(f"## {head}\n\n{text}\n\n" for head, text in zip(heads, ABSTRACTS, strict=True))
    )
    assert [(each["title"], each["doi"]) for each in digest.export(file)] == list(zip(TITLES, dois, strict=True))


@pytest.mark.parametrize("unit", ["- [{title}]({url}) - {abstract}\n", "{n}. **{title}** (2026) [[pdf]({pdf})]: {abstract}\n"])  # fmt: skip
def test_a_paper_may_stand_on_one_line(unit):
    found = papers("".join(filled(unit, n) for n in (1, 2, 3)))
    assert found == [(title, abstract, (), id) for title, abstract, _, id in expected()]


@pytest.mark.parametrize("heading", ["My notes", "Closing thoughts", "中文翻译", "Acknowledgements"])
def test_a_known_section_is_no_paper_even_among_bare_headings(heading):
    text = "".join(filled("## {title}\n\n{abstract}\n\n", n) for n in (1, 2, 3)) + f"## {heading}\n\n{REMARK}"
    assert [paper[:2] for paper in papers(text)] == list(zip(TITLES, ABSTRACTS, strict=True))


@pytest.mark.parametrize(
    ("last", "is_paper"),
    [
        ("Thanks for reading. If you know of a paper on kettles that belongs here, do send it to me soon.", False),
        (
            "I study why teapots drip. Using spouts from nine invented potteries, I show that my sharpest rims drip least.",
            True,
        ),
    ],
)
def test_a_closing_word_is_told_from_the_abstract_of_a_sole_author(last, is_paper):
    text = "".join(filled("## {title}\n\n{abstract}\n\n", n) for n in (1, 2, 3)) + f"## The Very Last Drop\n\n{last}"
    assert [paper[1] for paper in papers(text)] == ([*ABSTRACTS, last] if is_paper else ABSTRACTS)


@pytest.mark.parametrize("line", ["{people}. **{title}**. *Teapot Letters of the Old World*, 2026. [doi]({url})", "{title} **Best Paper Award** \\[[pdf]({pdf})\\]"])  # fmt: skip
def test_the_title_is_found_among_the_rest_of_its_line(line):
    [(title, *_)] = papers(filled(f"- {line}\n  - {{abstract}}", 2))
    assert title.removesuffix(" Best Paper Award") == TITLES[1]


@pytest.mark.parametrize("name", ["bilingual", "joined notes"])
def test_colour_codes_and_no_break_spaces_hide_no_mark(name):
    assert papers(re.sub(r"(?m)^.+", "\x1b[1m\\g<0>\x1b[0m", listed(name)).replace(" ", "\xa0")) == expected()


@pytest.mark.parametrize("name", ["awesome", "joined notes"])
def test_a_quoted_citation_does_not_make_it_bibtex(name):
    assert papers(listed(name) + "\n```bibtex\n@misc{list,\n  title = {Our list}\n}\n```\n") == expected()


def test_a_table_without_outer_bars_keeps_its_links():
    text = "Title | Abstract | Authors\n-|-|-\n" + "".join(
        filled("[{title}]({url}) | {abstract} | {people}\n", n) for n in (1, 2, 3)
    )
    assert papers(text) == expected()


def test_an_address_outlasts_the_mending_of_its_title(digest):
    digest.write("content/dumps/a.md", f"## [A Garbled Line of Marks](https://example.org)\n\n{ABSTRACTS[0]}")
    digest.run("build")
    [old] = digest.export()
    digest.write("content/dumps/a.md", filled("## [{title}]({url})\n\n{abstract}", 1))
    digest.run("build")
    assert "2601.00001" in digest.page(old["url"]).source


def test_joined_notes_keep_their_lines():
    assert [record.line for record in read(listed("joined notes")).records] == [1, 11, 21]


@pytest.mark.parametrize("unlinked", [1, 2, 3])
def test_a_paper_without_a_link_is_still_a_paper(unlinked):
    units = [
        filled("## {title}\n{abstract}\n" if n == unlinked else "## [{title}]({url})\n{abstract}\n", n)
        for n in (1, 2, 3)
    ]
    assert [paper[0] for paper in papers("".join(units))] == TITLES


def test_parts_of_a_list_may_be_set_differently():
    text = filled(LISTS["closing word"][1], 1) + "## Others\n\n" + "".join(filled(LISTS["ticks"][1], n) for n in (2, 3))
    assert papers(text) == expected()


def test_a_list_without_abstracts_has_no_papers():
    lines = [filled("- **{title}**, {people}, in Teapot Letters [[paper]({url})]\n", n) for n in (1, 2, 3)]
    dump = read(f"# Awesome kitchen mysteries {BADGE}\n\n{WELCOME}\n\n" + "".join(lines))
    assert not dump.records
    assert [notice.excerpt for notice in dump.set_aside if notice.reason == "no abstract"] == TITLES


@pytest.mark.parametrize("part", ["**{}:** ", "{}: ", "### {}\n"])
def test_a_structured_abstract_stays_whole(part):
    parts = [
        part.format(name) + text for name, text in zip(("Background", "Methods", "Results"), ABSTRACTS, strict=True)
    ]
    [record] = read(f"# {TITLES[0]}\n\n## Abstract\n\n" + "\n\n".join(parts) + f"\n\n## Discussion\n\n{REMARK}").records
    assert record.abstract.replace("**", "") == "Background: {} Methods: {} Results: {}".format(*ABSTRACTS)


def test_an_abstract_keeps_its_tex_and_its_links():
    abstract = ABSTRACTS[0] + r" Then $|f[x](y)| \le \{1\}_*$ holds, as [our page](https://example.org/a_(b)) says."
    for text in (
        f"| Title | Abstract | Year |\n|-|-|-|\n| {TITLES[0]} | {abstract} | 2026 |",
        f"- **{TITLES[0]}**\n  - {abstract}",
    ):
        assert [(each.abstract, each.url) for each in read(text).records] == [(abstract, "")]


def test_an_address_that_wraps_to_its_own_line_stays_in_the_abstract():
    text = filled("## [{title}]({url})\n{wrapped} Code is at\nhttps://github.com/a/b.\n", 1)
    assert papers(text)[0][1] == f"{ABSTRACTS[0]} Code is at https://github.com/a/b."


def test_a_long_list_of_authors_may_hold_an_odd_name():
    names = (*(f"Ada Fable{letter}" for letter in "abcdefgh"), "Mononym")
    assert papers(f"## **{TITLES[0]}**\n{', '.join(names)}\n\n{ABSTRACTS[0]}") == [(TITLES[0], ABSTRACTS[0], names, "")]


def test_titles_that_start_alike_are_no_labels():
    titles = ["Mind the Gap: Kettles and Their Lids", "Mind the Gap: Sheep and Their Gates"]
    text = "".join(f"- **{title}**\n  - {abstract}\n" for title, abstract in zip(titles, ABSTRACTS, strict=False))
    assert [paper[0] for paper in papers(text)] == titles


def test_labelled_papers_between_rules_are_no_front_matter():
    text = "".join(
        filled("---\nTitle: {title}\nAuthors: {people}\nURL: {url}\nAbstract: {abstract}\n", n) for n in (1, 2, 3)
    )
    assert papers(text) == expected()


def test_front_matter_above_bare_abstracts_is_no_title():
    text = "---\ntitle: Daily papers\nauthor: Cy Blogger\n---\n" + "\n\n".join(ABSTRACTS)
    assert papers(text) == [("", abstract, (), "") for abstract in ABSTRACTS]


def test_an_id_in_front_matter_keeps_its_zeros():
    assert papers(f"---\ntitle: Kettles\narxiv: 2601.10000\n---\n{ABSTRACTS[0]}")[0][3] == "2601.10000"


@pytest.mark.parametrize(
    ("line", "cause"), [("note: a: b", "not valid YAML"), ("deep: " + "[" * 30 + "]" * 30, "nested over 20")]
)
def test_front_matter_that_is_not_yaml_is_named_with_its_line(digest, line, cause):
    file = digest.write("a.md", f"---\ntitle: {TITLES[0]}\n{line}\n---\n## Abstract\n{ABSTRACTS[0]}")
    done = digest.run("export", file)
    assert json.loads(done.stdout)["title"] == TITLES[0]
    assert "a.md:3" in done.stderr and cause in " ".join(done.stderr.split())


def test_lists_nested_past_the_limit_are_refused_with_their_line(digest):
    file = digest.write("a.md", listed("ticks") + "\n" + "- " * 60 + "deep")
    assert re.search(r"a\.md:16: .*limit\s+of\s+50", digest.run("export", file, status=1).stderr, re.DOTALL)


PIECES = sorted({line for name in LISTS for line in listed(name, 1).split("\n")})
PIECES += sorted({line for unit in NOTES.values() for line in filled(unit, 2).split("\n")})
SIGNS = [
    *"[]()<>|#*-!:\\ \n",
    "**",
    "\n\n",
    "<a href=x>",
    "</a>",
    "<b>",
    "&amp;",
    "Abstract",
    "](http://a.org)",
    "---\n",
]


@given(st.lists(st.sampled_from([f"{line}\n" for line in PIECES]) | st.sampled_from(SIGNS), max_size=30))
def test_any_mix_of_lines_is_read_or_refused(pieces):
    try:
        assert all(record.abstract for record in read("".join(pieces)).records)
    except DigestError as error:
        assert error.cure


@given(st.sampled_from(list(LISTS)), st.sampled_from(["\n", "\r\n", " \n"]), st.sampled_from(["utf-8-sig", "utf-16"]))
def test_line_ends_and_encodings_change_nothing(name, line_end, encoding):
    records = read_dump("a.md", listed(name).replace("\n", line_end).encode(encoding)).records
    assert [(each.title, each.abstract, each.authors, each.arxiv_id) for each in records] == expected()


@pytest.mark.shared
@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("markdown/badges.md", [None]),
        ("markdown/brackets-in-doi.md", [f"10.1016/s0140-6736(20)3018{n}-5" for n in range(3)]),
        ("markdown/reference-links.md", [f"2601.0000{n}" for n in (1, 2, 3)]),
        ("markdown/short-rule.md", [None] * 3),
        ("exporters/front-matter-english", ["2601.90001", "2601.90002"]),
        ("exporters/one-note-each", [None] * 3),
        ("exporters/bilingual-labels.md", [f"2601.9000{n}" for n in (1, 2, 3)]),
        ("exporters/closing-section.md", [f"2601.9000{n}" for n in (1, 2, 3)]),
    ],
)
def test_the_shared_cases(digest, name, ids):
    found = digest.export(SHARED / "cases" / name)
    assert [each["arxiv_id"] or each["doi"] or None for each in found] == ids
    assert all(each["abstract"].isascii() and not re.search(r"[|*]", each["abstract"]) for each in found)
    assert all(each["title"].isascii() and not each["title_is_derived"] for each in found)


def test_an_outliners_page_is_one_note():
    page = "title:: {title}\nauthors:: [[Ada Fable]], [[Bo Mythwick]]\nurl:: {url}\n\n"
    page += "- [[Abstract]]\n\t- {abstract}\n- [[Notes]]\n\t- {remark}\n"
    assert papers(filled(page, 1)) == expected(1)
