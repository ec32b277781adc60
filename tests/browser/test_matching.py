"""One table of cases for named queries, the word box, search and follows."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from paperdigest.render import matching
from support import EXAMPLES, Digest, hosted

pytestmark = pytest.mark.slow

PAPERS = [
    (
        "Michał Søren",
        "We shrink the KV cache of a model written in C++, whose optimisation gives the same hallucination.",
    ),
    (
        "Wei Zhu",
        "We prompt SAM for multi-modal masks - and (oddly)-shaped ones, with GPT-4o and many KV caches at once.",
    ),
    (
        "Zhuo Fable",
        "Hallucinations of multimodal teapots are pruned in C by an optimization that GPT4o never finds alone.",
    ),
]
CASES = {
    "KV caches": "01",
    "hallucinations": "02",
    "SAM": "1",
    "Michal Soren": "0",
    "author:Zhu": "1",
    'author:"Wei Zhu"': "1",
    "C++": "0",
    "optimisation": "02",
    "optimization -teapot": "0",
    "pruning": "2",
    "halluc": "02",
    '"masks - and (oddly)-shaped"': "1",
    '"cache KV"': "",
    "multimodal": "12",
    "GPT-4o": "12",
    "teapots OR masks": "12",
    **dict.fromkeys(
        ["arXiv 2601.00001", "https://arxiv.org/html/2601.00001v2", "10.48550/arXiv.2601.00001", "2601.00001."], "1"
    ),
}


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    digest = Digest(tmp_path_factory.mktemp("matching"))
    papers = [
        {"id": f"2601.0000{n}", "title": f"Number {n}", "authors": [who], "abstract": text}
        for n, (who, text) in enumerate(PAPERS)
    ]
    digest.dump("2026-01-01.jsonl", papers)
    digest.configure(queries={f"q{number}": query for number, query in enumerate(CASES)})
    digest.run("build")
    with hosted(digest.site) as url:
        yield digest, url


def test_named_queries_the_word_box_and_search_agree(visit, asked):
    digest, url = asked
    page = visit(url)
    for number, (query, found) in enumerate(CASES.items()):
        titles = [f"Number {each}" for each in found]
        assert sorted(link[-2] for link in digest.page(f"queries/q{number}").links if "/papers/" in link) == list(
            found
        ), query
        page.goto(f"{url}?{urlencode({'words': query})}")
        expect(page.locator("output")).to_contain_text(f"{len(found)} of 3")
        assert sorted(page.locator(".pd-card:visible h4").all_text_contents()) == titles, query
        page.goto(f"{url}search/?{urlencode({'q': query})}")
        expect(page.locator(".pd-found [role=status]")).to_contain_text(f"{len(found)} result" if found else "No paper")
        assert sorted(page.locator(".pd-found li > a").all_text_contents()) == titles, query


def test_a_named_query_can_be_followed(visit, asked):
    page = visit(asked[1] + "queries/q5/")
    page.get_by_role("button", name="Follow").click()
    page.goto(asked[1])
    expect(page.locator(".pd-card:has(.pd-because) h4")).to_have_text(["Number 1"])


def test_both_languages_make_the_same_tokens(visit, asked):
    texts = [*EXAMPLES, *(text for _, text in PAPERS), "Straße 古代文字 naïve Llama 3.1 analysed colours C# boxes"]
    theirs = visit(asked[1]).evaluate(
        f"import('./assets/digest/words.js').then((words) => {json.dumps(texts)}.map((text) => words.searchable(text)))"
    )
    assert [set(line.split()) for line in theirs] == [set(matching.searchable([text]).split()) for text in texts]
