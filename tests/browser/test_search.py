import pytest
from playwright.sync_api import expect

from support import EXAMPLES, SHARED, hosted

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


@pytest.mark.shared
def test_four_searches_of_the_real_dumps(visit, digest):
    digest.run("build", SHARED / "dumps")
    papers = digest.export(SHARED / "dumps")
    with hosted(digest.site) as url:
        for query in ("ILSVRC", "CSQ", "SymmetricDiffusers", "mixture of experts"):
            page = visit(url)
            page.get_by_role("searchbox").fill(query)
            top = page.locator(f"{RESULTS} a").first.get_attribute("href")
            abstract = next(paper["abstract"] for paper in papers if top.endswith(paper["url"]))
            assert query.lower() in abstract.lower().replace("-", " ")
