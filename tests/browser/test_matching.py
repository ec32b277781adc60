"""One table of cases for named queries, the word box, search and follows."""

import json
import random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from paperdigest.search import index, matching, stems, tokens
from support import EXAMPLES, Digest, hosted, made_up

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
    (
        "Yi Yang",
        "We tune a new defence of the centre of one matrix, and study how τ-Knowledge rates it in $O(\\sqrt{T})$.",
    ),
    ("Yiyang Su", "The news on defenses is that tuning many matrices was studied by a rat in the center of a maze."),
    (
        "Jan van der Berg",
        "Our criteria for how to stop a kettle are met in $\\frac{1}{2}$ of all the fictional kitchens.",
    ),
    ("Carol-Bo Myth", "Eleven fictional owls sort letters by moonlight, and we count how often they get it wrong."),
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
    "how to stop a kettle": "5",
    "how to stop a teapot": "",
    'author:"Yi Yang"': "3",
    "author:Yiyang": "4",
    'author:"Yiyang"': "4",
    **dict.fromkeys(["Author:Zhu", "AUTHOR: zhu", 'author:"Zhu, Wei"', 'author:"W. Zhu"', 'author:"Zhu, W."'], "1"),
    **dict.fromkeys(['author:"van der Berg"', 'author:"J. van der Berg"', 'author:"van der Berg, Jan"'], "5"),
    'author:"Z. Zhu"': "",
    **dict.fromkeys(["defence", "defense", "matrices", "matrix", "tune", "tuning", "centre", "studies"], "34"),
    "news": "4",
    "new": "3",
    "rating": "3",
    "criterion": "5",
    "tau-Knowledge": "3",
    "τ-Knowledge": "3",
    "12": "",
    "GPT 4o": "12",
    "abs/2601.00001": "1",
    **dict.fromkeys(['author:"C.-B. Myth"', 'author:"Myth, C.B."', 'author:"Myth CB"', 'author:"Myth C"'], "6"),
    **dict.fromkeys(
        ["arXiv 2601.00001", "https://arxiv.org/html/2601.00001v2", "10.48550/arXiv.2601.00001", "2601.00001."], "1"
    ),
    **dict.fromkeys(["arXiv:2601.00001v1 [cs.CE]", "arXiv:2601.00001v1  [cs.CE] 6 Jan 2026", '"2601.00001"'], "1"),
    **dict.fromkeys(["[2601.00001]", "(arXiv:2601.00001)", "<https://arxiv.org/abs/2601.00001>"], "1"),
    "2601.00001 OR arXiv:2601.00003": "13",
    "-2601.00001 GPT-4o": "2",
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
        expect(page.locator("output")).to_contain_text(f"{len(found)} of {len(PAPERS)}")
        assert sorted(page.locator(".pd-card:visible h4").all_text_contents()) == titles, query
        page.goto(f"{url}search/?{urlencode({'q': query})}")
        expect(page.locator(".pd-found [role=status]")).to_contain_text(f"{len(found)} result" if found else "No paper")
        assert sorted(page.locator(".pd-found ul:not(.pd-closest) li > a").all_text_contents()) == titles, query


def test_a_named_query_can_be_followed(visit, asked):
    page = visit(asked[1] + "queries/q5/")
    page.get_by_role("button", name="Follow").click()
    page.goto(asked[1])
    expect(page.locator(".pd-card:has(.pd-because) h4")).to_have_text(["Number 1"])


def test_both_languages_make_the_same_tokens(visit, asked):
    chooser = random.Random(0)
    starts = (
        "tun us aim add bas cent defen licen colo analy dialog ha o studi box condit model emb artefact μ πρ C".split()
    )
    ends = "e es ed ing s is ses sis ce re red ur urs ue ues emo edema ioned ation ling + # -4o".split()
    made_up = " ".join(start + end for start in starts for end in ends)
    texts = [
        *EXAMPLES,
        made_up,
        " ".join([*stems._IRREGULAR, *stems._UNCHANGED]),
        "Straße 古代文字 naïve Llama 3.1 λόγος 1,000 1/2,",
    ]
    parts = ["Ada", "J.", "J.R.", "van", "De", "Jr.", "Jean-Luc", "O'Neil", "García", "Zhu,", "甲一", "III"]
    papers = [(text, [" ".join(chooser.sample(parts, chooser.randint(1, 4))) for _ in range(9)]) for text in texts]
    theirs = visit(asked[1]).evaluate(
        "(papers) => import('./assets/digest/tokens.js').then((tokens) => papers.map((each) => tokens.searchable(...each)))",
        papers,
    )
    ours = [tokens.searchable([text], authors) for text, authors in papers]
    assert [set(line.split()) for line in theirs] == [set(line.split()) for line in ours]


def test_a_matched_sentence_keeps_the_sense_of_its_formulas(visit, digest):
    digest.dump("a.txt", [r"Older walruses need $O(\sqrt{T})$ time in $\frac{1}{2}$ of all cases. " + EXAMPLES[0]])
    digest.run("build")
    assert "walruses" not in digest.export()[0]["summary"]
    with hosted(digest.site) as url:
        expect(visit(f"{url}search/?q=walruses").locator(".pd-found li p")).to_contain_text("O(√T) time in 1/2 of")


def test_the_index_finds_just_what_a_scan_of_every_paper_finds(visit, digest):
    """Enough papers that a common word's places take several files."""
    chooser, words = random.Random(0), "of the cat cats category dragon dragonfly long-term term 甲 é 𝒳 𠀀 ｚ".split()
    texts = [f"{text} {' '.join(chooser.choices(words, k=12))}" for text in made_up(1600)]
    lines = [tokens.searchable([text]) for text in texts]
    pages = [index.OwnText(str(number), "", text) for number, text in enumerate(texts)]
    digest.dump("a.txt", EXAMPLES[:1])
    digest.run("build")
    for path, data in index.files(map(index.of_own_page, pages)):
        digest.write(f"site/data/search/part/{path}", data)
    contents = {"parts": [{"folder": "data/search/part/", "size": len(texts)}], "issues": [], "functionWords": []}
    digest.write("site/data/search/index.json", json.dumps(contents))
    phrases = [" ".join(chooser.choices(words, k=chooser.randint(1, 3))) for _ in range(60)]
    queries = [*words, "we study", '"we study"', *phrases, *(f'"{phrase}" -cat' for phrase in phrases)]
    count = """async (queries) => {
        const [{ holding }, { parsed }] = await Promise.all(["index", "words"].map((name) => import(`./assets/digest/${name}.js`)));
        async function count(query) {
            let papers = [...Array(1600).keys()];
            for (const { isWanted, needles } of parsed(query)[0]) {
                const holders = new Set((await Promise.all(needles.map((needle) => holding(needle, papers)))).flat());
                papers = papers.filter((number) => holders.has(number) === isWanted);
            }
            return papers;
        }
        return Promise.all(queries.map(count));
    }"""
    with hosted(digest.site) as url:
        found = visit(url).evaluate(count, queries)
    for query, numbers in zip(queries, found, strict=True):
        matches = matching.matcher(query)
        assert numbers == [number for number, line in enumerate(lines) if matches(line)], query
