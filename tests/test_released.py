"""The two promises. `released/` holds invented digests, and what each release made of them. Never edit it."""

import datetime
import json
import os
import re
import shutil

import feedparser
import pytest

from paperdigest.markup.prose import parse
from paperdigest.store.misses import Misses
from support import EXAMPLES, ROOT, broken_links

FACTS = json.loads((ROOT / "tests/released/facts.json").read_bytes())


@pytest.mark.parametrize("engine", ["mkdocs", "zensical"])
def test_every_address_answers_and_the_overrides_make_the_same_page(released, engine):
    released.run("build", "--strict", "--engine", engine)
    assert [address for address in FACTS["addresses"] if not (released.site / address).exists()] == []
    assert not broken_links(released.site)
    assert [entry.id for entry in feedparser.parse(str(released.site / "feed.xml")).entries] == FACTS["feed_ids"]
    page = released.page("papers/2601.00001")
    assert (
        "Brewed in Talkers Queues for Experts Loose *text* stays as it is. A mixture" in page.text
        and "Poured by hand" in page.text
    )
    assert re.search(
        r'<ul>\s*<li><a href="../../issues/2026-01-02/">2 January 2026</a> had it</li>\s*</ul>', page.source
    )


def test_exports_keep_their_fields_and_the_corrections_apply(released):
    papers = released.export()
    assert set(FACTS["export_fields"]) <= papers[0].keys()
    assert released.run("export", "--format", "csv").stdout.lstrip("\ufeff").startswith(FACTS["csv_header"])
    assert sorted(paper["title"] for paper in papers if not paper["title_is_derived"]) == sorted(
        FACTS["real_titles"].values()
    )
    cow = next(paper for paper in papers if paper["title"] == "The Interrupting Cow")
    assert cow["topic"] == "committees" and "jokes" in cow["tags"]
    assert not [paper for paper in papers if re.search("sphinxes|vampires", paper["abstract"])]


def test_all_that_506e1a2_stored_still_holds(digest):
    shutil.copytree(ROOT / "tests/released/506e1a2/digest", digest.folder, dirs_exist_ok=True)
    facts = json.loads((ROOT / "tests/released/506e1a2/facts.json").read_bytes())
    digest.run("build", "--strict")
    assert [address for address in facts["addresses"] if not (digest.site / address).exists()] == []
    assert {paper["id"]: paper["title"] for paper in digest.export()} == facts["titles"]
    assert all(said in digest.page("").text for said in ("A quiet day for ghosts", "Our own issue", "Close to Experts"))
    assert not broken_links(digest.site)
    misses = Misses(digest.folder / "content/identified", datetime.date.max)
    assert [misses.tries(id, "arxiv") for id in facts["titles"]].count(1) == 2


THIRD = json.loads((ROOT / "tests/released/6265020/facts.json").read_bytes())
# A reference link gave it to the paper after its owner.
ANOTHERS_ID = "2601.00032"


@pytest.fixture
def third(digest):
    shutil.copytree(ROOT / "tests/released/6265020/digest", digest.folder, dirs_exist_ok=True)
    return digest


def page_behind(digest, id):
    page = digest.page(f"papers/{id}")
    moved = re.search(r'http-equiv="refresh" content="0; ?url=([^"]+)"', page.source)
    return digest.page(f"papers/{id}/{moved[1]}") if moved else page


@pytest.mark.parametrize("has_ledger", [True, False])
def test_each_paper_of_6265020_is_behind_its_address(third, has_ledger):
    if not has_ledger:
        (third.folder / "content/ledger.jsonl").unlink()
    third.run("build")
    endings = {id: parse(ending).text[-25:] for id, ending in THIRD["papers"].items() if id != ANOTHERS_ID}
    assert [id for id, ending in endings.items() if ending not in page_behind(third, id).text] == []
    assert "Where Umbrellas Go" in page_behind(third, ANOTHERS_ID).text


def test_all_that_6265020_stored_still_holds(third):
    third.run("build", "--strict")
    gone = [address for address in THIRD["addresses"] if not (third.site / address).exists()]
    assert gone == [f"papers/{id}/index.html" for id in THIRD["no_papers"]]
    assert not broken_links(third.site)
    papers = {paper["id"]: paper for paper in third.export()}
    assert all(set(THIRD["export_fields"]) <= paper.keys() for paper in papers.values())
    assert {id: papers[id]["story"] for id in THIRD["stories"]} == THIRD["stories"]
    assert [paper["title"] for paper in papers.values() if paper["note"] == "Mind the duvet."] == [
        "Why Do Socks Vanish?"
    ]
    assert "The Real Title of a Pasted Paper" in third.page("issues/2026-01-05").text


def test_the_cards_of_6265020_are_shown(third):
    third.run("build")
    assert all(
        said in third.page("issues/2026-01-05").text for said in ("DragonCache reduces memory.", "Written by tiny")
    )
    assert all(
        said in third.page("issues/2026-01-06").text for said in ("All about Zorbl", "They differ in memory, noise")
    )


def test_the_misses_of_6265020_are_not_asked_about_again_at_once(third):
    misses = Misses(third.folder / "content/identified", datetime.date(2026, 12, 29))
    assert [misses.tries("659c940167e9", service) for service in ("arxiv", "openalex")] == [1, 1]
    assert not misses.is_due("659c940167e9", "arxiv")


def test_a_change_of_any_installed_library_renews_the_cache(digest, tmp_path):
    digest.dump("2026-01-01.txt", EXAMPLES[:1])
    record = tmp_path / "libraries/some_parser-1.0.dist-info"
    record.mkdir(parents=True)
    env = {"PYTHONPATH": os.pathsep.join(filter(None, [str(record.parent), os.environ.get("PYTHONPATH")]))}
    assert "Reading 1 dump" in digest.run("generate", env=env).stderr
    assert "Reading 1 dump" not in digest.run("generate", env=env).stderr
    record.rename(record.with_name("some_parser-1.1.dist-info"))
    assert "Reading 1 dump" in digest.run("generate", env=env).stderr
