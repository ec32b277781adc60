"""Paste papers' own abstracts into the search box, in Chromium, and compare the results with the build's nearest papers."""

import argparse
import random
import shutil
import statistics
import sys
import tempfile
from collections import namedtuple
from pathlib import Path
from urllib.parse import urlencode

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import sync_playwright

from paperdigest import inputs, pipeline
from paperdigest.analysis.similarity import related
from paperdigest.site.config import open_project
from paperdigest.store.cache import Cache
from support import hosted, run

PASTED = 100
Pasted = namedtuple("Pasted", "id abstract analysis")


def papers_of(folder, dumps):
    project = open_project(folder)
    with pipeline.run(project, inputs.gather(project, [dumps]), Cache(project.cache)) as digest:
        papers = digest.catalogue.papers
        return [Pasted(paper.id, paper.record.abstract, paper.analysis) for paper in papers.each(papers.all())]


def ten_nearest(place, papers):
    everyone = related.chunk_of([paper.analysis for paper in papers])
    scores = related.similarities(everyone.at([place]), everyone)[0]
    return [papers[other].id for other in scores.argsort()[::-1] if other != place][:10]


def results(page, url, text):
    page.goto("about:blank")
    page.goto(f"{url}search/#{urlencode({'q': text})}")
    page.wait_for_selector(".pd-found li")
    return page.locator(".pd-found li > a").evaluate_all("all => all.map((link) => link.href.split('/').at(-2))")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("dumps", type=Path)
dumps = parser.parse_args().dumps.resolve()
with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    run("build", dumps, cwd=scratch)
    papers = papers_of(Path(scratch), dumps)
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    firsts, near = 0, []
    with hosted(Path(scratch, "site")) as url:
        for place in random.Random(0).sample(range(len(papers)), min(PASTED, len(papers))):
            first, *others = results(page, url, papers[place].abstract)
            firsts += first == papers[place].id
            near.append(len({*others[:5]} & {*ten_nearest(place, papers)}))
    print(f"Its own paper first: {firsts} of {len(near)}")
    print(f"Of the next five, among the build's ten nearest: {statistics.mean(near):.1f}")
