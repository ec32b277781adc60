import re
from urllib.parse import unquote, urlencode

import pytest
from playwright.sync_api import expect

from support import EXAMPLES, Digest, Html, hosted, made_up

pytestmark = pytest.mark.slow

RESULTS, CLOSEST, STATUS = ".pd-found li", ".pd-closest li", ".pd-found [role=status]"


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


def ask(visit, site, query, **filters):
    page = visit(f"{site}search/?{urlencode({'q': query, **filters})}")
    expect(page.locator(STATUS)).to_have_text(re.compile("[^…]$"))
    return page


@pytest.mark.parametrize(
    ("query", "status", "first"),
    [
        ("how does an octopus manage to fold towels?", "No paper has", "Corner"),
        ("octopus towels zzzqqq", "No paper has “zzzqqq”. These are the closest.", "Corner"),
        ("an octopus whose towels", "No paper has every word, but some have all the main ones.", "Corner"),
        ("arXiv preprint arXiv:2601.00001 (2026) dragons", "These are the closest.", "Teapots"),
        ("what keeps gossip secret in GNN variants", "No paper has", "Hush"),
    ],
)
def test_a_question_gets_the_closest_papers_marked_as_such(visit, site, query, status, first):
    page = ask(visit, site, query)
    expect(page.locator(STATUS)).to_contain_text(status)
    expect(page.locator(CLOSEST).first).to_contain_text(first)
    expect(page.get_by_text("Closest papers", exact=True)).to_be_visible()


def test_words_that_only_carry_a_question_are_not_its_subject(visit, site):
    plain = ask(visit, site, "octopus towels").locator(f"{RESULTS} > a").all_inner_texts()
    page = ask(visit, site, "make an octopus take things, get towels")
    expect(page.locator(STATUS)).to_contain_text("some have all the main ones")
    assert page.locator(f"{RESULTS} > a").all_inner_texts() == plain


def test_papers_with_every_word_come_first_and_ten_show_at_once(visit, site):
    page = ask(visit, site, "numbered ticket router experts")
    assert page.locator(RESULTS).count() == 10
    complete = 10 - page.locator(CLOSEST).count()
    expect(page.locator(STATUS)).to_have_text(re.compile(f"^{complete} results? with every word"))
    expect(page.locator(RESULTS).first).to_contain_text("Queue")
    expect(page.locator(CLOSEST, has_not_text="Lacks")).to_have_count(0)
    page.get_by_role("button", name="More results").click()
    expect(page.locator(RESULTS)).to_have_count(20)
    assert len(set(page.locator(f"{RESULTS} > a").evaluate_all("all => all.map((link) => link.href)"))) == 20


@pytest.mark.parametrize(
    "query",
    [
        '"ticket numbered" router',
        "author:Nobody octopus",
        "zzzqqq",
        "<img/src=zz/onerror=zzz>",
        "teapot -e -we -the -a",
    ],
)
def test_quotes_minus_and_authors_stay_strict(visit, site, query):
    page = ask(visit, site, query)
    expect(page.locator(STATUS)).to_contain_text("Nothing in this digest is close in wording.")
    expect(page.locator(RESULTS)).to_have_count(0)


def test_strict_terms_may_follow_a_pasted_text(visit, site):
    page = ask(visit, site, f"{EXAMPLES[36]} {EXAMPLES[36]} -Ember")
    expect(page.locator(RESULTS)).to_have_count(10)
    expect(page.locator(RESULTS, has_text=re.compile("Ember"))).to_have_count(0)


def test_the_word_box_offers_the_search_where_it_finds_nothing(visit, site):
    page = visit(site + "?words=dragons+zzzqqq")
    page.get_by_role("link", name="Search the whole digest").click()
    expect(page.locator(STATUS)).to_contain_text("No paper has “zzzqqq”")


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


def test_a_publishers_own_template_for_papers_is_searched(visit, digest):
    digest.dump("a.txt", EXAMPLES[:2])
    digest.write("site_templates/pages/paper.md.j2", "# {{ paper.title|md }}\n\n{{ paper.entry.prose.text|md }}\n")
    digest.run("build")
    with hosted(digest.site) as url:
        expect(ask(visit, url, "dragons zzzqqq").locator(f"{RESULTS} > a").first).to_contain_text("DragonCache")


def test_the_404_page_offers_search(visit, site):
    page = visit(site + "papers/nowhere/")
    page.get_by_role("searchbox").fill("legcount")
    expect(page.locator(RESULTS).first).to_contain_text("LegCount")


@pytest.mark.parametrize("start", ["similar/", "tags/"])
def test_a_pasted_abstract_finds_its_paper_and_stays_in_the_browser(visit, site, start):
    page, requests = visit(site + start), []
    page.wait_for_url(site + start.replace("similar", "search"))
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
    page.get_by_role("searchbox").fill('"zebra crossing" -dragon ' + EXAMPLES[36].replace("dragon", "goose"))
    expect(page.locator(RESULTS).first).to_contain_text("Ember")
    page.get_by_role("searchbox").press("Enter")
    page.wait_for_url("**/search/#*")
    page.reload()
    expect(page.locator(RESULTS).first).to_contain_text("Ember")
    expect(page.locator(RESULTS)).to_have_count(10)
    assert requests and not [url for url in requests if "?" in url or "zebra" in url]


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
            ["Yang Myth", 'Bo "Bard" Fable'],
            "Serenades serve servers. Serenade beats GPT4o at multimodal singing, as SGG-R3 did.",
        ),
        *((f"Filler {n}", ["Bo Myth"], text) for n, text in enumerate(made_up(20))),
    ]
    digest.dump(
        "2026-01-01.jsonl",
        [{"id": f"2601.{n:05}", "title": t, "authors": a, "abstract": text} for n, (t, a, text) in enumerate(papers)],
    )
    digest.write("parts.py", "from paperdigest.search import index\nindex.PART_SIZES = (5, 2)\n")
    digest.write("mkdocs.yml", (digest.folder / "mkdocs.yml").read_text() + "hooks: [parts.py]\n")
    digest.run("build")
    assert len(list(digest.site.glob("data/search/*/0.txt"))) == 6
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
        expect(page.locator(STATUS)).to_contain_text(f"{found} results")
    else:
        expect(page.locator(RESULTS).first).to_contain_text(found[0])
        assert page.locator(RESULTS).count() - page.locator(CLOSEST).count() <= len(found)
    expect(page.locator(RESULTS).first).to_contain_text(re.compile("Yang.* · 1 January 2026"))


def test_a_click_on_an_author_with_a_nickname_finds_their_paper(visit, in_parts):
    page = visit(in_parts + "papers/2601.00001/")
    page.get_by_role("link", name="Bard").click()
    expect(page.locator(f"{RESULTS} > a")).to_have_text(["Serenade Serving Servers"])


def test_every_part_is_searched_and_results_outlast_back(visit, in_parts):
    page = ask(visit, in_parts, "filler")
    expect(page.locator(STATUS)).to_have_text("20 results")
    page.get_by_role("button", name="More results").click()
    page.locator(f"{RESULTS} a").nth(15).click()
    page.wait_for_url("**/papers/**")
    page.go_back()
    expect(page.locator(f"{RESULTS} a").nth(15)).to_be_in_viewport()


def test_an_empty_result_says_whether_the_filter_or_the_network_is_the_cause(visit, site):
    visit.may_fail_to_load = True
    page = visit(site + "search/?q=octopus+towels&code=on")
    expect(page.locator(STATUS)).to_contain_text("The filters leave none of the")
    page.route("**/data/search/*/*.txt", lambda route: route.abort())
    page.reload()
    expect(page.locator(STATUS)).to_contain_text("could not be loaded")


def test_a_topic_filter_finds_all_that_the_topics_page_lists(visit, site, three_issues):
    listed = {link for link in three_issues.page("topics/mixture-of-experts").links if "/papers/" in link}
    page = visit(site + "search/?q=we+OR+experts&topic=mixture+of+experts")
    expect(page.locator(STATUS)).to_have_text(f"{len(listed)} results")


def test_nothing_is_close_to_a_recipe(visit, site):
    recipe = "Cream the butter with the sugar, then beat in the eggs. Fold in the flour, bake it for an hour, and then share it"
    for query in (
        recipe,
        recipe + " with your neighbours while it is still warm, over a pot of coffee or some lemonade.",
    ):
        expect(ask(visit, site, query).locator(STATUS)).to_contain_text("Nothing in this digest is close in wording.")


@pytest.mark.shared
def test_every_chips_search_finds_its_own_paper(visit, real_dumps):
    chips = [
        (unquote(link.partition("?q=")[2]), paper["id"])
        for paper in real_dumps.papers
        for link in Html((real_dumps.site / paper["url"] / "index.html").read_text()).links
        if "search/?q=" in link
    ]
    missed = """async (chips) => {
        const { search } = await import(new URL("../assets/digest/query.js", location));
        const lost = [];
        for (const [name, id] of chips) if (!(await (await search(name, {})).ids()).includes(id)) lost.push(name);
        return lost;
    }"""
    with hosted(real_dumps.site) as url:
        assert len(chips) > 100 and visit(url + "tags/").evaluate(missed, chips) == []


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
