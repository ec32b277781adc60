"""Every field holds the markers that our own code and both engines give meaning to. The built pages are checked."""

import json
import random
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from support import EXAMPLES, SETTINGS

MARKERS = [
    *(f"<!-- {slash}{kind} -->" for kind in ("html", "links") for slash in ("", "/")),
    *"<script>boom()</script> </script> --> {{7*6}} {%raw%} {#x#} {:onclick=boom()} [a](issues/x.md) (c) +/-".split(),
    *"<div data-cards></div>|<div id='pd-papers'>|</section>|<pre>|<img src=x onerror=boom()>|--8<--|!!! note".split(
        "|"
    ),
]


@pytest.mark.parametrize("engine", ["mkdocs", pytest.param("zensical", marks=pytest.mark.slow)])
def test_text_stays_text(digest, engine):
    chooser = random.Random(0)

    def text(number):
        return f"A{number} {' '.join(chooser.sample(MARKERS, 9))} Z"

    titles = [f"We mark <!-- html --> and <!-- /html --> here. {MARKERS[4]}", *map(text, range(7))]
    blocks = [
        f"Title: {title}\nAuthors: {text(n)}\narXiv: 2601.0000{n}\nKeywords: {text(n)}\nAbstract: {text(n)} {EXAMPLES[n]}"
        for n, title in enumerate(titles)
    ]
    digest.dump("2026-01-01.txt", blocks)
    fixes = {f"2601.0000{n}": {"note": text(n), "add_tags": [titles[0]], "pick": True} for n in range(3)}
    digest.write("content/corrections.yml", json.dumps(fixes))
    digest.write("content/introductions/2026-01-01.md", "A vertical\vtab.")
    settings = {"queries": {titles[0]: f"we OR {text(0)}"}, "interests": [text(1) + "\v"]}
    extensions = "markdown_extensions: [pymdownx.smartsymbols]\n"
    digest.write("mkdocs.yml", f"{SETTINGS}{extensions}plugins:\n  - paperdigest: {json.dumps(settings)}\n")
    digest.run("build", "--engine", engine)

    for file in digest.site.rglob("*.html"):
        page = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
        assert not page.select("[onerror], [onclick], [data-cards], img[src=x]"), file
        assert not [each for each in page.select("script:not([type='application/json'])") if "boom" in each.text], file
    for file in digest.site.rglob("*.xml"):
        ElementTree.parse(file)
    for paper in digest.export():
        shown = digest.page(paper["url"]).text
        assert paper["title"] in shown and "©" not in shown
    assert titles[0] in digest.page("papers/2601.00000").text
