import json
import re
from xml.etree import ElementTree

import feedparser
import pytest
import yaml

from support import EXAMPLES, SHARED, Html, broken_links, made_up, run

HOSTILE = '</title><script>alert(1)</script> "q" {{ 7*7 }} *a* [b](c) <!-- /html --> ]]> --- #h: &amp;'


@pytest.mark.shared
def test_the_real_dumps(tmp_path):
    report = run("build", SHARED / "dumps", "--strict", cwd=tmp_path).stderr
    assert "4 dumps, 431 papers, 1 repeat, 2 blocks set aside" in report
    assert not broken_links(tmp_path / "site", base="/")
    papers = [json.loads(line) for line in run("export", SHARED / "dumps", cwd=tmp_path).stdout.splitlines()]
    assert len(list((tmp_path / "content/generated/papers").iterdir())) == len(papers) == 431
    for paper in papers:
        source = (tmp_path / "site" / paper["url"] / "index.html").read_text(encoding="utf-8")
        text = Html(re.sub(r'<code class="pd-tex">.*?</code>', "", source)).text
        assert paper["title"] in text
        assert not re.search(r"\\[A-Za-z]|\*\*", text)
        prose = re.sub(r"\$[^$]*\$|\\\[.*?\\\]|\\cite\{.*?\}|\\[A-Za-z]+|texttt|https?://\S+", " ", paper["abstract"])
        assert [word for word in re.findall(r"[A-Za-z]{4,}", prose) if word not in text] == []


def test_users_text_stays_text_everywhere(digest):
    record = {
        "title": HOSTILE,
        "authors": [HOSTILE],
        "keywords": ["<b>A*", "A*", "A"],
        "venue": HOSTILE,
        "url": "javascript:alert(1)",
    }
    digest.dump("2026-01-01 <i>&\"'.jsonl", [record | {"abstract": f"{text} {HOSTILE}"} for text in EXAMPLES[20:22]])
    digest.run("build", "--strict")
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


def test_issues_receipts_tags_and_trends(digest):
    digest.dump("2026-01-01.txt", ["Daily Papers", EXAMPLES[20], *EXAMPLES[:3]])
    digest.dump("2026-01-02-a.txt", [EXAMPLES[21]])
    digest.dump("2026-01-02-b.txt", [EXAMPLES[0], EXAMPLES[4]])
    for stray in (".DS_Store", "README.md", "Thumbs.db"):
        digest.write(f"content/dumps/{stray}", b"\0\1")
    digest.dump("undated.txt", [EXAMPLES[30]])
    digest.run("build")
    assert "2 January 2026 2 new 1 seen before 2 with code" in digest.page("").text
    receipt = digest.page("dumps/2026-01-01.txt").text
    assert "5 blocks read 4 new 0 repeats 1 set aside" in receipt and "line 1a heading, not a paper" in receipt
    assert "seen before in 2026-01-01.txt" in digest.page("dumps/2026-01-02-b.txt").text
    assert "Source: 2026-01-01.txt, line 5; 2026-01-02-b.txt, line 1" in digest.page(digest.export()[2]["url"]).text
    assert not (digest.site / "topics/federated-learning").exists()
    assert "Share of each issue" not in digest.page("topics/mixture-of-experts").text

    ids = [entry.id for entry in feedparser.parse(str(digest.site / "feed.xml")).entries]
    digest.dump("2026-01-03.txt", [EXAMPLES[5]])
    digest.run("build")
    assert 'aria-label="2 January 2026: 50.0%, 1 paper"' in digest.page("topics/mixture-of-experts").source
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


def test_old_issues_shrink_and_their_addresses_still_work(digest):
    digest.dump("2026-01-01.txt", made_up(30))
    digest.dump("2026-01-02.txt", EXAMPLES[:3])
    digest.configure(size_limit_mb=1)
    assert "full_issues" in digest.run("build").stderr
    old = digest.export()[0]
    full = len(digest.page(old["url"]).source)
    digest.configure(full_issues=1)
    digest.run("build", "--strict")
    page = digest.page(old["url"])
    assert old["title"] in page.text and old["summary"] in page.text and len(page.source) < full / 3
    assert "30 new papers" in digest.page("issues/2026-01-01").text
    assert not broken_links(digest.site)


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
