import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support import EXAMPLES, Digest, hosted, made_up

pytestmark = pytest.mark.slow

RESULTS = ".pd-found li"


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Queue", "Queue:"),
        ("octopus towels", "Corner"),
        ('"numbered ticket" router', "Queue:"),
        ("RAG footprints", "NightShelf"),
        ("GNNs gossip secret", "Hush"),
        ("differential privacy lamps", "Lamp"),
        ("elephants broceliande", "Nous étudions"),
        ("снежинок", "Мы предлагаем"),
        ("古代文字", "本文提出"),
        ("Fable", "Teapots"),
        ("quokkas", "About"),
    ],
)
def test_as_you_type_from_any_page(visit, site, query, first):
    page = visit(site + "papers/2601.00001/")
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(RESULTS).first).to_contain_text(first)
    page.locator(f"{RESULTS} a").first.click()
    expect(page.locator("h1")).to_contain_text(first)


@pytest.mark.parametrize(
    "query", ["octopus vampirically", "octopus zzzqqq", '"ticket numbered"', "<img src=x onerror=alert(1)>"]
)
def test_all_words_must_match(visit, site, query):
    page = visit(site + "search/")
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".pd-found [role=status]")).to_have_text("No paper has all of those words.")


def test_a_result_keeps_the_focus_while_the_search_catches_up_with_the_typing(visit, site):
    page = visit(site + "search/?q=octopus")
    link = page.locator(f"{RESULTS} > a").first
    link.focus()
    page.get_by_role("searchbox").evaluate(
        "box => { box.value += ' towels'; box.dispatchEvent(new Event('input', { bubbles: true })) }"
    )
    page.wait_for_url("**towels")
    expect(page.locator(f"{RESULTS} mark", has_text="towel").first).to_be_visible()
    expect(link).to_be_focused()


def test_filters_and_the_url(visit, site):
    page = visit(site + "search/?q=fictional")
    expect(page.locator(f"{RESULTS} mark").first).to_contain_text("fictional")
    page.get_by_label("With code").check()
    expect(page.locator(RESULTS)).to_contain_text(["Teapots"])
    page.get_by_label("With code").uncheck()
    page.get_by_label("Date").select_option("2026-01-01")
    page.get_by_label("Topic").select_option("privacy")
    expect(page.locator(RESULTS)).to_contain_text(["Lamp"])
    expect(page.locator(RESULTS)).to_have_count(1)
    expect(visit(page.url).locator(RESULTS)).to_contain_text(["Lamp"])


def test_the_404_page_offers_search(visit, site):
    page = visit(site + "papers/nowhere/")
    page.get_by_role("searchbox").fill("legcount")
    expect(page.locator(RESULTS).first).to_contain_text("LegCount")


def test_find_similar_keeps_the_text_in_the_browser(visit, site):
    page, requests = visit(site + "similar/"), []
    page.on("request", lambda request: requests.append((request.method, request.url)))
    page.get_by_label("An abstract").fill("zebra " + EXAMPLES[36].replace("dragon", "goose"))
    page.get_by_role("button", name="Find similar papers").click()
    expect(page.locator("#pd-list li").first).to_contain_text("Ember")
    assert requests and all(method == "GET" and "?" not in url and "zebra" not in url for method, url in requests)


@pytest.fixture(scope="module")
def in_parts(tmp_path_factory):
    """Indexed in parts of five papers, by a hook that the digest's settings name."""
    digest = Digest(tmp_path_factory.mktemp("parts"))
    papers = [
        (
            "Sorting Every Riddle",
            ["Yang Fable"],
            "We sort riddles by Sorting Every Riddle (SER) and GPT-4o in a multi-modal maze of fictional hedges.",
        ),
        (
            "Serenade Serving Servers",
            ["Yang Myth", "Bo Fable"],
            "Serenades serve servers. Serenade beats GPT4o at multimodal singing, as SGG-R3 did.",
        ),
        *((f"Filler {n}", ["Bo Myth"], text) for n, text in enumerate(made_up(20))),
    ]
    digest.dump(
        "2026-01-01.jsonl",
        [{"id": f"2601.{n:05}", "title": t, "authors": a, "abstract": text} for n, (t, a, text) in enumerate(papers)],
    )
    digest.write("parts.py", "from paperdigest.render import lookup\nlookup.PAPERS_AN_INDEX = 5\n")
    digest.write("mkdocs.yml", (digest.folder / "mkdocs.yml").read_text() + "hooks: [parts.py]\n")
    digest.run("build")
    assert len(list(digest.site.glob("pagefind/more-*"))) == 4
    with hosted(digest.site) as url:
        yield url


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("SER", ["Sorting", "Serenade"]),
        ("Yang Fable", ["Sorting", "Serenade"]),
        ('author:"Yang Fable"', ["Sorting"]),
        ("arXiv:2601.00001", ["Serenade"]),
        ("https://arxiv.org/pdf/2601.00000v2", ["Sorting"]),
        ("SGG-R3", ["Serenade"]),
        ("hedges OR singing -maze", 2),
        *((query, 2) for query in ("GPT4o", "GPT-4o", "multimodal", "multi-modal")),
    ],
)
def test_names_authors_ids_and_compounds_are_found_in_the_oldest_part(visit, in_parts, query, found):
    page = visit(f"{in_parts}search/?{urlencode({'q': query})}")
    if isinstance(found, int):
        expect(page.locator(RESULTS)).to_have_count(found)
    else:
        expect(page.locator(RESULTS).first).to_contain_text(found[0])
        assert page.locator(RESULTS).count() <= len(found) + 3 * (query == "SER")
    expect(page.locator(RESULTS).first).to_contain_text(re.compile("Yang.* · 1 January 2026"))


def test_older_parts_are_searched_on_request_and_results_outlast_back(visit, in_parts):
    page = visit(in_parts + "search/?q=filler")
    status = page.locator(".pd-found [role=status]")
    expect(status).to_have_text("12 results, without the 10 oldest papers")
    page.get_by_role("button", name="Search the older papers too").click()
    expect(status).to_have_text("20 results")
    page.locator(f"{RESULTS} a").first.click()
    page.wait_for_url("**/papers/**")
    page.go_back()
    expect(status).to_have_text("20 results")


def test_an_empty_result_says_whether_the_filter_or_the_network_is_the_cause(visit, site):
    visit.may_fail_to_load = True
    page = visit(site + "search/?q=octopus+towels&code=on")
    expect(page.locator(".pd-found [role=status]")).to_contain_text("The filters leave none of the")
    page.route("**/*.pf_index", lambda route: route.abort())
    page.reload()
    expect(page.locator(".pd-found [role=status]")).to_contain_text("could not be loaded")


def test_a_topic_filter_finds_all_that_the_topics_page_lists(visit, site, three_issues):
    listed = {link for link in three_issues.page("topics/mixture-of-experts").links if "/papers/" in link}
    page = visit(site + "search/?q=we+OR+experts&topic=mixture+of+experts")
    expect(page.locator(".pd-found [role=status]")).to_have_text(f"{len(listed)} results")


def test_nothing_is_close_to_a_recipe_and_results_outlast_back(visit, site):
    page = visit(site + "similar/")
    page.get_by_label("An abstract").fill(
        "Cream the butter with the sugar, then beat in the eggs. Fold in the flour, bake it for an hour, and then share it."
    )
    page.get_by_role("button", name="Find similar papers").click()
    expect(page.locator("#pd-status")).to_contain_text("Nothing in this digest is close to that.")
    expect(page.locator("#pd-list li", has_not_text="Weak match")).to_have_count(0)
    page.get_by_label("An abstract").fill(EXAMPLES[36])
    page.get_by_role("button", name="Find similar papers").click()
    page.locator("#pd-list li a").first.click()
    page.wait_for_url("**/papers/**")
    page.go_back()
    expect(page.locator("#pd-list li").first.get_by_label("Star")).to_be_visible()


@pytest.mark.shared
def test_four_searches_of_the_real_dumps(visit, real_dumps):
    papers = real_dumps.papers
    with hosted(real_dumps.site) as url:
        for query in ("ILSVRC", "CSQ", "SymmetricDiffusers", "mixture of experts"):
            page = visit(url)
            page.get_by_role("searchbox").fill(query)
            top = page.locator(f"{RESULTS} a").first.get_attribute("href")
            abstract = next(paper["abstract"] for paper in papers if top.endswith(paper["url"]))
            assert query.lower().removesuffix("s") in abstract.lower().replace("-", " ")
