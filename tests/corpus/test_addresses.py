"""Whatever the publisher does, an address that was published answers, and what was hidden stays so."""

import json
import os
import random
import re
from urllib.parse import urljoin

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperdigest.errors import DigestError
from paperdigest.store import ledger
from support import EXAMPLES, ROOT, broken_links, git, run


def addresses(digest):
    files = [*digest.site.rglob("index.html"), *digest.site.rglob("feed.xml")]
    return {file.relative_to(digest.site).as_posix().removesuffix("index.html") for file in files}


def target(digest, url):
    """Where an address ends up."""
    moved = re.search(r'content="0; url=([^"]*)"', digest.page(url).source)
    return urljoin(url, moved[1]) if moved else url


def titled(numbers):
    return [{"id": f"2601.{n:05}", "title": f"Title {n}", "abstract": EXAMPLES[n]} for n in numbers]


def test_a_mended_typo_keeps_the_address_the_corrections_and_the_secret(digest):
    digest.dump("2026-01-01.txt", [text.replace(" the ", " teh ", 1) for text in EXAMPLES[:3]])
    kept, hidden, _ = digest.export()
    digest.write("content/corrections.yml", f"{kept['id']}: {{title: Ours}}\n{hidden['id']}: {{hide: true}}\n")
    digest.run("build")
    digest.dump("2026-01-01.txt", EXAMPLES[:3])
    digest.run("build", "--strict")
    mended, other = digest.export()
    assert mended["title"] == "Ours" and target(digest, kept["url"]) == mended["url"]
    assert other["abstract"] == EXAMPLES[2]


def test_deleting_a_bare_dump_keeps_its_addresses(digest):
    bare = digest.dump("2026-01-01.txt", EXAMPLES[:4])
    digest.dump("2026-01-02.jsonl", titled(range(4)))
    digest.run("build")
    before = digest.export()
    bare.unlink()
    digest.run("build")
    assert [target(digest, paper["url"]) for paper in before] == [f"papers/2601.0000{n}/" for n in range(4)]
    assert target(digest, "issues/2026-01-01/") == "issues/2026-01-02/"


def test_a_topic_keeps_its_page_and_feed_when_it_empties_or_is_renamed(digest):
    digest.dump("2026-01-01.jsonl", titled([20, 21, 0]))
    digest.run("build")
    topics = (ROOT / "content/topics.yml").read_text()
    digest.write(
        "content/topics.yml", topics.replace("    mixture of experts: [", "    committees: [mixture of experts, ")
    )
    digest.run("build")
    assert target(digest, "topics/mixture-of-experts/") == "topics/committees/"
    assert len(feedparser.parse(str(digest.site / "topics/mixture-of-experts/feed.xml")).entries) == 2
    digest.write("content/corrections.yml", "2601.00020: {hide: true}\n2601.00021: {hide: true}\n")
    digest.run("build", "--strict")
    assert "No paper is on this topic" in digest.page("topics/committees").text
    assert feedparser.parse(str(digest.site / "topics/committees/feed.xml")).version == "atom10"


@pytest.mark.slow
def test_two_branches_that_both_added_lines_merge(digest):
    def publish(name, texts):
        digest.dump(name, texts)
        digest.run("build")
        git(digest.folder, "add", "content/dumps", "content/ledger.jsonl", "content/.gitattributes")
        git(digest.folder, "commit", "-m", name)

    git(digest.folder, "init", "-b", "main")
    publish("2026-01-01.txt", EXAMPLES[:2])
    git(digest.folder, "branch", "other")
    publish("2026-01-02.txt", EXAMPLES[2:4])
    git(digest.folder, "switch", "other")
    publish("2026-01-03.txt", EXAMPLES[4:6])
    git(digest.folder, "merge", "main", "-m", "Merge")
    assert "6 papers" in digest.run("build", "--strict").stderr


def test_a_build_outside_a_digest_keeps_no_ledger(tmp_path):
    run("build", ROOT / "content/examples/fictional-1.txt", cwd=tmp_path)
    assert not list(tmp_path.rglob("ledger.jsonl"))


@given(
    st.dictionaries(
        st.sampled_from([*ledger.PaperLine._fields, *ledger.PageLine._fields, "issue", "size", "ledger"]),
        st.sampled_from([None, 2, True, [], "", "../x/", "tags/a/", "2601.00001"]),
    )
)
def test_any_line_of_a_ledger_is_read_or_refused_with_its_number(row):
    try:
        found = ledger.parse(f'{{"ledger": 1}}\r\n\r\n{json.dumps(row)}'.encode(), "ledger")
    except DigestError as error:
        assert error.line == 3
    else:
        assert {*found.papers, *found.pages} <= {"2601.00001", "tags/a/"}


class Publisher:
    """Edits that remove no paper wholly."""

    def __init__(self, digest, chooser):
        self.digest, self.chooser, self.hidden, self.settings = digest, chooser, {}, {}
        self.dumps = {"2026-01-10.txt": EXAMPLES[:8], "undated.txt": EXAMPLES[18:24]}

    def save(self):
        for file in (self.digest.folder / "content/dumps").iterdir():
            file.unlink()
        for name, papers in self.dumps.items():
            self.digest.dump(name, papers)
        self.digest.write("content/corrections.yml", "".join(f"{id}: {{hide: true}}\n" for id in self.hidden))
        self.digest.configure(**self.settings)

    def some_day(self):
        return f"2026-{self.chooser.randint(1, 12):02}-{self.chooser.randint(1, 28):02}-{self.chooser.randrange(999)}"

    def mend_typos(self):
        for name, papers in self.dumps.items():
            self.dumps[name] = [
                each + self.chooser.choice(["", " Indeed."]) if isinstance(each, str) else each for each in papers
            ]

    def add_earlier_titles(self):
        self.dumps["2025-12-01.jsonl"] = titled([1, 2, 20, 30, 31])

    def replace_bare_dump(self):
        del self.dumps[next(name for name, papers in self.dumps.items() if str(papers[0]).startswith(EXAMPLES[0]))]
        self.dumps[f"{self.some_day()}.jsonl"] = titled(range(8))

    def change_a_date(self):
        name = self.chooser.choice(sorted(self.dumps))
        self.dumps[f"{self.some_day()}.{name.partition('.')[2]}"] = self.dumps.pop(name)

    def hide(self):
        paper = self.chooser.choice(self.digest.export())
        self.hidden[paper["id"]] = paper["abstract"][:50]

    def shorten_the_site(self):
        self.settings["full_issues"] = self.chooser.randint(1, 2)

    def leave_out(self):
        self.settings["leave_out"] = {"words": [self.chooser.choice(["agent", "experts"])]}

    def rename_topics(self):
        self.digest.write("content/topics.yml", "groups: {All: {talkers: [language model], helpers: [agent]}}")


@pytest.mark.parametrize("seed", range(int(os.environ.get("ADDRESS_SEEDS", "2"))))
@pytest.mark.slow
def test_after_any_edits_every_address_answers_and_nothing_hidden_is_back(digest, seed):
    publisher, published, texts = Publisher(digest, random.Random(seed)), set(), {}
    edits = "hide mend_typos add_earlier_titles replace_bare_dump change_a_date shorten_the_site leave_out rename_topics".split()
    for edit in ["save", *publisher.chooser.sample(edits, len(edits)), "mend_typos"]:
        getattr(publisher, edit)()
        publisher.save()
        digest.run("build", "--strict")
        shown = {paper["url"]: paper["abstract"][:50] for paper in digest.export()}
        assert not set(shown.values()) & set(publisher.hidden.values()), edit
        now = addresses(digest)
        texts |= {url: shown[to] for url in now if url.startswith("papers/") and (to := target(digest, url)) in shown}
        assert {url for url in published - now if texts.get(url) not in publisher.hidden.values()} == set(), edit
        published |= now
    assert not broken_links(digest.site)
