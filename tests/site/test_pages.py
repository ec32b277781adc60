import re
from xml.etree import ElementTree

import feedparser
import pytest
import yaml

from support import EXAMPLES, Html, broken_links, made_up

HOSTILE = '</title><script>alert(1)</script> "q" {{ 7*7 }} *a* [b](c) <!-- /html --> ]]> --- #h: &amp;'
REPAIRED = "times|cdot|infty|alpha|beta|gamma|delta|epsilon|lambda|sigma|[tT]heta|Omega|math|tilde|sqrt"


@pytest.mark.shared
@pytest.mark.slow
def test_the_real_dumps(real_dumps):
    assert "4 dumps, 431 papers, 1 repeat, 2 blocks set aside" in real_dumps.report
    assert not broken_links(real_dumps.site)
    assert len(list((real_dumps.folder / "content/generated/papers").iterdir())) == len(real_dumps.papers) == 431
    for paper in real_dumps.papers:
        source = (real_dumps.site / paper["url"] / "index.html").read_text(encoding="utf-8")
        text = Html(re.sub(r'<code class="pd-tex">.*?</code>', "", source)).text
        assert paper["title"] in text
        assert not re.search(r"\\[A-Za-z]|\*\*", text)
        prose = re.sub(r"\$[^$]*\$|\\\[.*?\\\]|\\cite\{.*?\}|\\[A-Za-z]+|texttt|https?://\S+", " ", paper["abstract"])
        assert [
            word for word in re.findall(r"[A-Za-z]{4,}", prose) if word not in text and not re.search(REPAIRED, word)
        ] == []
        assert "Find this paper" in text


@pytest.mark.parametrize("engine", ["mkdocs", "zensical"])
def test_users_text_stays_text_everywhere(digest, engine):
    record = {
        "title": HOSTILE,
        "authors": [HOSTILE],
        "keywords": ["<b>A*", "A*", "A"],
        "venue": HOSTILE,
        "url": "javascript:alert(1)",
    }
    digest.dump("2026-01-01 <i>&\"'.jsonl", [record | {"abstract": f"{text} {HOSTILE}"} for text in EXAMPLES[20:22]])
    digest.run("build", "--strict", "--engine", engine)
    paper = digest.export()[0]
    assert "<script>alert(1)</script>" in paper["title"] and "{{ 7*7 }}" in paper["title"]
    for file in digest.site.rglob("*.html"):
        page = Html(file.read_text(encoding="utf-8"))
        assert "<script>alert" not in page.source and "i" not in page.tags
        assert not [link for link in page.links if link.startswith("javascript")]
    assert all(paper["title"] in digest.page(url).text for url in ("", paper["url"]))
    assert f"Related papers {paper['title']} Shares" in digest.page(paper["url"]).text
    front_matter = (digest.folder / f"content/generated/papers/{paper['id']}.md").read_text().split("\n---\n")[0]
    assert yaml.safe_load(front_matter)["title"] == paper["title"]
    assert feedparser.parse(str(digest.site / "topics/mixture-of-experts/feed.xml")).entries[-1].title == paper["title"]
    assert not broken_links(digest.site)


@pytest.mark.slow
def test_issues_receipts_tags_and_trends(digest):
    digest.dump("2026-01-01.txt", ["Daily Papers", EXAMPLES[20], *EXAMPLES[:3]])
    digest.dump("2026-01-02-a.txt", [EXAMPLES[21]])
    digest.dump("2026-01-02-b.txt", [EXAMPLES[0], EXAMPLES[4]])
    for stray in (".DS_Store", "README.md", "Thumbs.db"):
        digest.write(f"content/dumps/{stray}", b"\0\1")
    digest.dump("undated.txt", [EXAMPLES[30]])
    digest.run("build")
    assert "2 January 2026 2 new papers" in digest.page("").text
    receipt = digest.page("dumps/2026-01-01.txt").text
    assert "5 blocks read · 4 new · 0 repeats · 1 set aside" in receipt and "line 1 a heading, not a paper" in receipt
    assert "seen before in 2026-01-01.txt" in digest.page("dumps/2026-01-02-b.txt").text
    assert "Appeared in 1 January 2026, 2 January 2026" in digest.page(digest.export()[2]["url"]).text
    assert "Share of new papers" not in digest.page("topics/mixture-of-experts").text

    ids = [entry.id for entry in feedparser.parse(str(digest.site / "feed.xml")).entries]
    digest.dump("2026-01-03.txt", [EXAMPLES[5]])
    digest.run("build")
    assert "25.0% over the last 3 issues" in digest.page("topics/mixture-of-experts").text
    feed = feedparser.parse(str(digest.site / "feed.xml"))
    assert not feed.bozo and feed.version == "atom10" and len(ids) == 2
    assert [entry.id for entry in feed.entries][1:] == ids
    assert feed.entries[0].link == "https://example.org/digest/issues/2026-01-03/"
    listed = {node.text for node in ElementTree.parse(digest.site / "sitemap.xml").iterfind(".//{*}loc")}
    assert {f"https://example.org/digest/{paper['url']}" for paper in digest.export()} < listed
    assert not broken_links(digest.site)


def test_publishers_override_templates_and_add_pages(digest):
    digest.dump("a.txt", EXAMPLES[:1])
    digest.write("site_templates/pages/paper.md.j2", "# Ours: {{ paper.title|md }}\n")
    digest.write("site_templates/theme/partials/footer.html", "<footer>Our footer</footer>")
    digest.write("content/pages/team.md", "# The team\n\nSee [the tags](tags/index.md).")
    digest.run("build", "--strict")
    page = digest.page(digest.export()[0]["url"])
    assert "Ours: DragonCache" in page.text and "Our footer" in page.text and "../../team/" in page.links
    assert "../tags/" in digest.page("team").links


@pytest.mark.slow
def test_old_issues_shrink_and_their_addresses_still_work(digest):
    digest.dump("2026-01-01.txt", made_up(30))
    digest.dump("2026-01-02.txt", EXAMPLES[:3])
    digest.configure(size_limit_mb=0.5)
    assert "full_issues" in digest.run("build").stderr
    old = digest.export()[0]
    full = len(digest.page(old["url"]).source)
    digest.configure(full_issues=1)
    digest.run("build", "--strict")
    page = digest.page(old["url"])
    assert old["title"] in page.text and old["summary"] in page.text and len(page.source) < full / 3
    assert "30 new papers" in digest.page("issues/2026-01-01").text
    assert not broken_links(digest.site)


@pytest.mark.slow
def test_pathological_abstracts_build(digest):
    odd = [
        "$" * 9001,
        "$x " * 9000,
        "{" * 20_000,
        "\\emph{" * 5000,
        "$" + "{" * 400 + "}" * 400 + "$",
        "a" * 45_000,
        "\\(" * 9000,
    ]
    odd += [
        "a-" * 20_000,
        "(A " * 9000,
        "We propose A, " * 3000,
        "**a " * 9000,
        "https://a.b/" + ")" * 40_000,
        "\\relax " * 9,
        "<p " * 9000,
    ]
    digest.dump(
        "a.jsonl",
        [{"abstract": f"Case{number} {text}"} for number, text in enumerate(odd)]
        + [{"abstract": "\\relax"}, {"abstract": "x"}],
    )
    assert f"{len(odd) + 2} papers" in digest.run("build").stderr
    assert max(file.stat().st_size for file in digest.site.rglob("*.html")) < 500_000


def test_a_bare_paper_can_be_looked_for_and_a_real_one_can_be_cited(digest):
    real = {
        "id": "2601.00001",
        "title": "Cows",
        "authors": ["Ada Fable", "Bo Myth"],
        "date": "2026-01-02",
        "abstract": EXAMPLES[1],
    }
    digest.dump(
        "a.jsonl",
        [
            {"abstract": r"At $x^2$ we go. The \emph{bold} plan lets forty small lanterns drift down the old canal."},
            real,
        ],
    )
    digest.run("build")
    bare, titled = (digest.page(paper["url"]) for paper in digest.export())
    phrase = "%22plan+lets+forty+small+lanterns+drift+down+the+old+canal%22"
    searches = {
        f"https://arxiv.org/search/?query={phrase}&searchtype=abstract",
        f"https://scholar.google.com/scholar?q={phrase}",
    }
    assert searches <= set(bare.links) and "citation_" not in bare.source
    assert {"https://arxiv.org/abs/2601.00001", "https://arxiv.org/pdf/2601.00001"} <= set(digest.page("").links)
    tags = re.findall(r'name="citation_(title|author|publication_date|pdf_url)" content="(.*?)"', titled.source)
    assert [value for _, value in tags] == [
        "Cows",
        "Fable, Ada",
        "Myth, Bo",
        "2026/01/02",
        "https://arxiv.org/pdf/2601.00001",
    ]
    assert "Find this paper" not in titled.text


def test_links_of_one_kind_are_told_apart_and_the_receipts_add_up(digest):
    links = "See https://huggingface.co/fable/scones and https://huggingface.co/fable/crumbs."
    digest.dump(
        "a.jsonl", [{"title": "تعلم التنانين", "abstract": f"{EXAMPLES[2]} {links}"}, {"abstract": EXAMPLES[0]}]
    )
    digest.configure(leave_out={"words": ["dragon"]})
    digest.run("build")
    page = digest.page(digest.export()[0]["url"])
    assert "Data and models: scones Data and models: crumbs" in page.text and '<h1 dir="auto"' in page.source
    assert "2 blocks: 1 new, 0 repeats, 0 set aside, 1 left out" in digest.page("dumps").text


def test_no_folder_has_a_name_that_windows_refuses(digest):
    digest.dump("aux.jsonl", [{"abstract": f"{text} The con is a con.", "keywords": ["con"]} for text in EXAMPLES[:2]])
    digest.run("build")
    assert list(digest.site.glob("tags/con-*"))
    assert not [
        path
        for path in digest.folder.rglob("*")
        if path.name.partition(".")[0] in ("con", "aux") and path.parent != digest.folder / "content/dumps"
    ]


def test_feed_ids_outlive_a_move_and_an_issue_that_grows_is_updated(digest):
    def entry():
        digest.run("build")
        return feedparser.parse(str(digest.site / "feed.xml")).entries[0]

    digest.dump("2026-01-01.txt", EXAMPLES[:2])
    first = entry()
    digest.write("mkdocs.yml", (digest.folder / "mkdocs.yml").read_text().replace("example.org", "example.net"))
    moved = entry()
    assert (moved.id, moved.updated) == (first.id, first.updated) and moved.link != first.link
    digest.dump("2026-01-01.txt", EXAMPLES[:3])
    assert entry().updated > first.updated and "draft model finishes" in first.content[0].value
