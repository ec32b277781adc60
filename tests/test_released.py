"""The two promises. `released/` holds invented digests, and what 4da0e0b and 506e1a2 made of them. Never edit it."""

import datetime
import json
import re
import shutil

import feedparser
import pytest

from paperdigest.store.misses import Misses
from support import ROOT, broken_links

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
