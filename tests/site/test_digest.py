"""What makes the site a digest: picks, the publisher's voice, named queries, weeks and the newsletter."""

import json
import re

import feedparser
import pytest

from support import EXAMPLES, Digest, Html, broken_links, files_of, made_up

OURS = [
    "Long prompts fill the KV cache of large language models. We compress the KV cache, and LLM inference latency falls for secret gnomes.",
    "Speculative decoding with a draft model gives a speedup in LLM inference. We make the verifier cheaper for secret gnomes.",
]
ROBOTS = "A robot learns manipulation of towels from demonstrations, by imitation learning with two arms in simulation."


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    digest = Digest(tmp_path_factory.mktemp("lab"))
    digest.dump("2026-01-05.txt", EXAMPLES[36:])
    digest.dump(
        "2026-01-06.jsonl",
        [
            {"id": f"2601.{n:05}", "abstract": EXAMPLES[n]} | ({"title": "Cows <& _Calves_>"} if n == 1 else {})
            for n in range(30)
        ],
    )
    digest.write("content/interests/llm-inference.txt", "\n\n".join(OURS))
    digest.write("content/interests/robots.jsonl", json.dumps({"title": "Folding by Robot", "abstract": ROBOTS}))
    digest.write("content/corrections.yml", "2601.00016: {pick: true, note: We liked the <sand>.}")
    digest.write("content/introductions/6 January 2026.md", "A **good** day for [dragons](papers/2601.00000.md).")
    digest.configure(interests=["speech recognition"], queries={"Dragons or ghosts": '"KV cache" OR ghosts -dragon'})
    digest.run("build", "--strict")
    return digest


def picks_of(page):
    section = re.search(r'(?:data-section="Top picks"|class="pd-picks")>(.*?)</section>', page.source, re.DOTALL)
    return re.findall(r'data-ids?="([^"]+)"', section[1]) if section else []


def test_an_issue_opens_with_picks_from_every_interest_that_say_why(lab):
    home = lab.page("")
    picks = picks_of(home)
    assert (
        picks[0] == "2601.00016"
        and {"2601.00000", "2601.00001", "2601.00017", "2601.00026"} <= set(picks)
        and "2601.00013" not in picks
    )
    for said in (
        "Close to LLM inference",
        "Close to Robots: “Folding by Robot”",
        "Close to speech recognition",
        "We liked the <sand>.",
    ):
        assert said in home.text
    assert "A good day for dragons" in home.text and not broken_links(lab.site)


def test_a_weak_day_has_no_picks_and_the_examples_are_not_published(lab):
    assert picks_of(lab.page("issues/2026-01-05")) == []
    assert not [name for name, data in files_of(lab.site).items() if b"gnomes" in data]
    interest = {paper["id"]: paper["interest"] for paper in lab.export()}
    assert len(interest) == 34 and interest["2601.00001"] > interest["2601.00013"]


def test_the_feed_leads_with_the_picks_and_their_summaries(lab):
    text = Html(feedparser.parse(str(lab.site / "feed.xml")).entries[0].content[0].value).text
    assert (
        text.index("Top picks")
        < text.index("Cows <& _Calves_>")
        < text.index("draft model finishes")
        < text.index("More papers")
    )


def test_a_named_query_has_a_page_and_a_feed(lab):
    entries = feedparser.parse(str(lab.site / "queries/dragons-or-ghosts/feed.xml")).entries
    assert sorted(entry.link[-11:-1] for entry in entries) == ["2601.00000", "2601.00013"]
    assert "BooDet" in lab.page("queries/dragons-or-ghosts").text and "Dragons or ghosts" in lab.page("topics").text


def test_a_mail_has_inline_styles_and_absolute_links(lab):
    mail = Html(lab.run("newsletter", "--format", "html").stdout)
    assert not {"script", "style", "link", "sand"} & set(mail.tags) and "Cows <& _Calves_>" in mail.text
    assert all(
        (lab.site / link.removeprefix("https://example.org/digest/")).is_dir() and link.startswith("https:")
        for link in mail.links
    )
    assert "5 January 2026" in lab.run("newsletter", "--issue", "5 Jan 2026").stdout
    assert "Week of 5 January 2026" in lab.run("newsletter", "--week").stdout
    assert "The latest are: 2026-01-05, 2026-01-06" in lab.run("newsletter", "--issue", "2026-02-02", status=1).stderr


def test_a_newsletter_keeps_to_the_limits_of_slack_and_of_mail(digest):
    long = [
        {"id": f"2601.{n:05}", "title": "<!channel> & " * 70, "abstract": text[:-1] + " & more" * 300}
        for n, text in enumerate(made_up(70))
    ]
    digest.dump("2026-01-05.jsonl", long)
    digest.write(
        "content/corrections.yml",
        "".join(f"{each['id']}: {{pick: true, note: '{'<' * 2000}'}}\n" for each in long[:60]),
    )
    message = digest.run("newsletter", "--format", "slack").stdout
    blocks = json.loads(message)["blocks"]
    assert (
        10_000 < len(message) < 12_000
        and len(blocks) <= 50
        and all(len(block["text"]["text"]) <= 3000 and "<!" not in block["text"]["text"] for block in blocks)
    )
    assert len(digest.run("newsletter", "--format", "html").stdout.encode()) < 100_000


def test_a_week_shows_what_rose_once_there_is_history(digest):
    calm = [{"title": f"Paper {n}", "abstract": text} for n, text in enumerate(EXAMPLES[1:] + made_up(11))]
    rising = [{"id": f"2601.0000{n}", "title": f"KV Cache {n}", "abstract": EXAMPLES[0]} for n in range(6)]
    digest.dump("2026-01-05.jsonl", calm[:25])
    digest.dump("2026-01-14.jsonl", calm[25:48])
    digest.dump("2026-01-20.jsonl", rising + calm[48:])
    digest.run("build", "--strict")
    assert "Rising" not in digest.page("weeks/2026-w03").text
    assert re.search(
        r"Rising [\w ]+ [67] papers this week[\w, ]*; (\d|none) in the 2 weeks before\. KV Cache 0",
        digest.page("weeks/2026-w04").text,
    )
    assert (
        feedparser.parse(str(digest.site / "weeks/feed.xml")).entries[0].title
        == "Week of 19 January 2026: 8 new papers"
    )
