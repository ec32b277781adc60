"""The two promises. `released/` holds an invented digest, and what the release at 4da0e0b made of it. Never edit it."""

import json
import re

import feedparser
import pytest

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
