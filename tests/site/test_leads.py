"""What an issue opens with, in a daily digest and in a library of another field."""

import json
import re

import feedparser
import pytest
from bs4 import BeautifulSoup

from paperdigest.analysis.surprise import Counts
from support import EXAMPLES, ON_SUBJECTS, SHARED, Digest, broken_links, corpus, made_up

DECODING = ON_SUBJECTS[:4]


def soup_of(digest, url=""):
    return BeautifulSoup(digest.page(url).source, "html.parser")


def leads_of(digest, url=""):
    """Each one's ids, by its name."""
    items = soup_of(digest, url).select(".pd-leads li")
    return {item.h3.a.contents[0].strip(): item["data-ids"].split() for item in items}


def listed_on(digest, url):
    return re.findall(r"papers/([^/]+)/", " ".join(digest.page(url).links))


def about(digest, name):
    return next(item for item in soup_of(digest).select(".pd-leads li") if name in item.h3.text).text


@pytest.fixture(scope="module")
def daily(tmp_path_factory):
    digest = Digest(tmp_path_factory.mktemp("leads"))
    digest.dump("2026-01-05.txt", [*EXAMPLES[1:], *made_up(30), DECODING[0]])
    digest.dump("2026-01-06.txt", [*ON_SUBJECTS[1:], EXAMPLES[0]])
    digest.run("build", "--strict")
    return digest


def test_a_lead_has_all_of_its_issues_papers_on_its_tag_and_two_of_them_show(daily):
    leads, today = leads_of(daily), {paper["id"] for paper in daily.export()[-24:]}
    assert {"Speculative decoding", "Machine unlearning", "Gaussian splatting", "Watermarking"} <= leads.keys()
    assert set(leads["Speculative decoding"]) == today & set(listed_on(daily, "tags/speculative-decoding"))
    for item in soup_of(daily).select(".pd-leads li"):
        ids, (first, second) = item["data-ids"].split(), item.select("p > a")
        assert item.h3.small.text == f"{len(ids)} papers" and first["href"] != second["href"]
        assert set(re.search(r"compare/#ids=([^&]+)", item.h3.a["href"])[1].split(",")) == set(ids)
    assert not broken_links(daily.site)


def test_a_lead_is_compared_with_the_past_only_where_there_is_one(daily, digest):
    assert "than usual" in about(daily, "Speculative decoding") and "New here" in about(daily, "Watermarking")
    digest.dump("2026-01-06.txt", ON_SUBJECTS)
    digest.run("build")
    assert leads_of(digest) and not re.search("usual|New here", digest.page("").text)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        (Counts(10, 100, 100, 1000), "about as usual"),
        (Counts(3, 100, 10, 1000), "more than usual"),  # three times, but by chance
        (Counts(30, 100, 100, 1000), "3 times the usual"),
        (Counts(21, 100, 100, 1000), "twice the usual"),
        (Counts(3, 100, 100, 1000), "fewer than usual"),
        (Counts(3, 100, 0, 1000), "new here"),
    ],
)
def test_a_multiple_is_named_only_beyond_chance(counts, words):
    assert counts.in_words() == words


def test_the_best_of_many_subjects_must_rise_further():
    counts = Counts(9, 1000, 3, 2000)
    assert counts.chance() == pytest.approx(0.003856, abs=1e-6)
    assert counts.is_rise() and not counts.is_rise(among=300)


def test_a_pick_stands_for_a_lead_and_gives_its_own_finding(daily):
    papers, leads = {paper["id"]: paper for paper in daily.export()}, leads_of(daily)
    picks = soup_of(daily).select(".pd-picks li")
    assert len(picks) > 3
    for pick in picks:
        ids = next(ids for name, ids in leads.items() if pick.small.text.lower() == f"on {name.lower()}")
        assert pick["data-ids"] in ids and pick.p.text[1:] in papers[pick["data-ids"]]["result"]
    assert picks[0].p.text in daily.run("newsletter", "--format", "html").stdout


def test_a_renamed_story_keeps_its_earlier_papers_and_its_old_address(daily, digest):
    for dump in (daily.folder / "content/dumps").iterdir():
        digest.write(f"content/dumps/{dump.name}", dump.read_bytes())
    digest.write("content/corrections.yml", "stories: {speculative decoding: Guessing ahead, watermarking: false}")
    assert "warning" not in digest.run("build").stderr
    assert listed_on(digest, "tags/guessing-ahead") == listed_on(daily, "tags/speculative-decoding")
    assert "tags/guessing-ahead/" in digest.page("tags/speculative-decoding").source
    assert "New here" not in about(digest, "Guessing ahead") and "Watermarking" not in leads_of(digest)


def test_a_typo_in_a_story_and_an_interest_that_matches_nothing_are_told(digest):
    digest.dump("2026-01-06.txt", ON_SUBJECTS)
    digest.write("content/corrections.yml", f"\n{digest.export()[-1]['id']}: {{story: machine unlerning}}")
    digest.configure(interests=["federated learning", "volcano seismology"])
    said = digest.run("build", "--strict").stderr
    assert re.search(r"warning: corrections.yml:2: .*'machine unlerning'.*Did you mean 'machine unlearning'", said)
    assert "interest 'volcano seismology'" in said and "interest 'federated learning'" not in said


@pytest.mark.parametrize("phrase", ["mixture of experts", "mixture-of-experts"])
def test_an_interest_keeps_a_keyword_whole_that_has_of_in_it(digest, phrase):
    on_it = (
        "Potteries sort their teapots by hand. We propose a mixture of experts for invented teapots, trained on glaze, "
        "spout and handle in many kilns at once. Experiments in three potteries show fewer breakages."
    )
    digest.dump("2026-01-06.txt", [on_it])
    digest.configure(interests=[phrase])
    assert digest.export()[0]["interest"] > 0.1  # the least for a pick


@pytest.mark.parametrize(
    ("spellings", "page"),
    [
        (["LLM agents", "LLM-based agents", "language agents", "large language model agents"], "llm-agents"),
        (["Gaussian splatting", "3D Gaussian splatting", "Gaussian splats"], "gaussian-splatting"),
        (["video generation", "video generation models"], "video-generation"),
    ],
)
def test_one_subject_has_one_page(digest, spellings, page):
    papers = [
        {"title": f"{name} for {text.split()[-1]}", "abstract": f"We train a neural network. {name} help. {text}"}
        for name, text in zip(spellings * 2, made_up(8), strict=False)
    ]
    digest.dump("2026-01-06.jsonl", papers)
    digest.run("build")
    (url,) = [
        f"{kind}/{page}"
        for kind in ("topics", "tags")
        if (digest.folder / f"content/generated/{kind}/{page}.md").exists()
    ]
    assert len(listed_on(digest, url)) == len(papers)
    others = {name.lower().replace(" ", "-") for name in spellings} - {page}
    assert not [name for name in others if (digest.folder / f"content/generated/tags/{name}.md").exists()]


def test_a_week_of_one_issue_is_not_linked_but_keeps_its_address(daily, digest):
    digest.dump("2026-01-06.txt", EXAMPLES[:3])
    digest.run("build")
    assert "The week" in daily.page("").text and "The week" not in digest.page("").text
    assert not [link for link in digest.page("weeks").links if "2026-w02" in link]
    assert "Week of 5 January" in digest.page("weeks/2026-w02").text


def test_no_colour_of_a_map_serves_two_sections(daily):
    colours = [item["class"][0] for item in soup_of(daily, "issues/2026-01-05/map").select(".pd-legend li")]
    assert len(set(colours)) == len(colours) > 10


def test_the_feed_keeps_every_note_and_a_late_edit_updates_its_entry(digest):
    def entry():
        digest.run("generate")
        return feedparser.parse(str(digest.folder / "content/generated/feed.xml")).entries[0]

    digest.dump("2026-01-06.txt", made_up(105))
    last, ledger = digest.export()[-1]["id"], digest.folder / "content/ledger.jsonl"
    assert entry().updated == "2026-01-06T00:00:00Z"
    ledger.write_text(re.sub(r',"edits":"\w+"', "", ledger.read_text()))  # as version 2 had it
    assert entry().updated == "2026-01-06T00:00:00Z"
    for name, text in (
        ("content/corrections.yml", f"'{last}': {{note: Mind the last one.}}"),
        ("content/introductions/2026-01-06.md", "Good morning."),
        ("content/corrections.yml", f"'{last}': {{note: Mind the last one., pick: true}}"),
    ):
        ledger.write_text(re.sub(r',"grew":"[^"]+"', "", ledger.read_text()))
        digest.write(name, text)
        edited = entry()
        assert edited.updated > "2026-01-06T00:00:01Z" and "Mind the last one." in edited.content[0].value


ANIMALS = ["owls", "voles", "moths", "newts", "wrens", "hares", "toads", "bees"]
OLD = {"date": "1995", "journal": "Invented Fauna"}
LIBRARY = [
    *(
        {
            "title": f"Wild {animal} of the Misty Hills",
            "abstract": f"We counted {animal} in the Misty Hills for {n + 2} summers. Old meadows of the Misty Hills "
            f"held more {animal} than grazed slopes did. Farmland in Narnia's north held few {animal}.",
        }
        for n, animal in enumerate(ANIMALS)
    ),
    *(
        {
            "title": f"West Gloam virus in {animal}",
            "abstract": f"Background: Mosquitoes carry West Gloam virus to {animal}. Methods: We sampled the blood of "
            f"{n + 40} {animal}. Results: Antibodies to West Gloam virus were higher in old {animal} than in young "
            f"ones. Conclusions: Wild {animal} meet this fever more often than anyone had thought.",
            "keywords": ["West Gloam virus"],
        }
        for n, animal in enumerate(ANIMALS)
    ),
    *(
        {
            "title": f"Peat bogs as homes of {animal}",
            "abstract": f"Draining harms peat bogs and their {animal}. We flooded {n + 5} peat bogs and watched the "
            f"moss return. Restored peat bogs soon sheltered {animal} under wet cushions of moss.",
        }
        for n, animal in enumerate(ANIMALS)
    ),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    digest = Digest(tmp_path_factory.mktemp("library"))
    digest.dump("2026-01-06.jsonl", [paper | {"id": f"2601.{n:05}"} | OLD for n, paper in enumerate(LIBRARY)])
    digest.run("build", "--strict")
    return digest


def test_a_librarys_leads_are_whole_phrases_and_are_its_sections(library):
    names = {"Misty Hills", "West Gloam virus", "Peat bogs"}
    assert leads_of(library).keys() == names
    assert {section["data-section"] for section in soup_of(library).select(".pd-section")} == names
    shown = {name for paper in library.export() for name in (*paper["tags"], paper["story"])}
    assert not shown & {"Hills", "Misty", "Gloam", "Gloam virus", "Narnia's", "Narnia’s"}


def test_a_library_is_not_news(library, daily):
    assert "24 papers" in library.page("").text and "1995 · Invented Fauna" in library.page("").text
    for text in (library.page("").source, library.page("issues").text, (library.site / "feed.xml").read_text()):
        assert "new paper" not in text
    assert "24 new papers" in daily.page("").text
    assert json.loads((library.site / "data/digest.json").read_text())["hasCode"] is False


def test_a_structured_abstracts_finding_is_under_its_results(library):
    assert all(paper["result"].startswith("Antibodies to West Gloam virus were") for paper in library.export()[8:16])


@pytest.mark.shared
def test_the_leads_of_the_real_dumps_cover_a_third_within_600_words(digest):
    for dump in (SHARED / "dumps").iterdir():
        digest.write(f"content/dumps/2026-03-25-{dump.name}", dump.read_bytes())
    digest.run("build")
    leads = leads_of(digest)
    assert {
        "Mixup",
        "Pooling",
        "Diffusion models",
        "Time series",
        "Reinforcement learning",
        "Hyper-connections",
    } <= leads.keys()
    assert len({id for ids in leads.values() for id in ids}) >= 431 / 3
    assert len(soup_of(digest).select_one(".pd-briefing").get_text(" ").split()) <= 600


@pytest.mark.shared
def test_no_whole_field_leads_a_day_of_arxiv(digest):
    digest.dump("2026-01-14.jsonl", [paper for paper in corpus() if paper["date"] == "2026-01-14"])
    digest.run("build")
    fields = {"Large language models", "Language models", "Computer vision", "Natural language processing", "Reasoning"}
    assert len(leads_of(digest)) >= 5 and not fields & leads_of(digest).keys()
