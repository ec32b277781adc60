import re

import pytest
from playwright.sync_api import expect

from support import EXAMPLES, hosted

SHOWN = ".pd-card:visible"


def test_a_card_opens_in_place_and_the_page_says_how_fresh_it_is(visit, site):
    page = visit(site + "?words=DragonCache")
    expect(page.locator(SHOWN).filter(has_text="DragonCache:")).to_have_count(1)
    card = page.locator(SHOWN).filter(has_text="DragonCache:")
    expect(card.locator("blockquote")).to_contain_text("reduces memory by 61%")
    expect(card.get_by_role("link", name="Code")).to_have_attribute("href", "https://example.org/dragoncache")
    card.get_by_text("Abstract", exact=True).click()
    expect(card.get_by_text("forget the weather")).to_be_visible()
    expect(page.locator(".pd-kicker")).to_contain_text("days ago")


@pytest.mark.slow
def test_filters_cover_every_page_live_in_the_url_and_go_back(visit, site):
    page = visit(site)
    expect(page.locator("output")).to_have_text("130 papers, 100 on this page.")
    page.get_by_text("Options").click()
    page.get_by_label("With code").check()
    expect(page.locator(SHOWN)).to_have_count(4)
    page.get_by_label("Filter by words").press_sequentially("-spaghetti -thimble")
    expect(page.locator(SHOWN)).to_have_count(2)
    page.get_by_label("Exclude agents").click()
    expect(page.locator(SHOWN)).to_have_count(1)
    expect(visit(page.url).locator(SHOWN)).to_have_count(1)
    page.go_back()
    page.go_back()
    expect(page.get_by_label("Filter by words")).to_have_value("")
    expect(page.locator(SHOWN)).to_have_count(4)
    page.get_by_label("Include agents").click()
    expect(page.locator(SHOWN)).to_contain_text(["Umbrella"])
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(SHOWN)).to_have_count(130)
    page.locator(".pd-card h4 a").last.click()
    expect(page.locator(".pd-abstract")).to_be_visible()


def test_keys(visit, site):
    page = visit(site)
    expect(page.locator("output")).to_be_visible()
    for key in "jjkoxm":
        page.keyboard.press(key)
    first = page.locator(".pd-card").first
    expect(first.locator("details")).to_have_attribute("open", "")
    expect(first.locator("[data-mark][aria-pressed=true]")).to_have_count(2)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Mark as read")
    page.keyboard.press("Escape")
    page.get_by_text("Options").click()
    page.get_by_label("Unread").check()
    expect(page.locator(SHOWN)).to_have_count(129)
    page.locator(SHOWN).first.get_by_label("Mark as read").click()
    expect(page.locator("output")).to_have_text("128 of 130 papers (unread).")
    page.keyboard.press("p")
    expect(page).to_have_url(re.compile(r"issues/2026-01-02/\?unread=1$"))
    page.wait_for_load_state()
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()


@pytest.mark.slow
def test_for_you_names_the_star_behind_each_pick(visit, site):
    page = visit(site + "?order=for-you")
    expect(page.locator("output")).to_contain_text("Star a few papers")
    page.locator(".pd-card", has_text="Queue:").get_by_label("Star").click()
    page.reload()
    expect(page.locator(SHOWN).first).to_contain_text(re.compile("Because you starred Queue.*experts", re.S))
    page.get_by_text("Options").click()
    page.get_by_label("Order").select_option("")
    expect(page.locator("#pd-papers .pd-card:visible")).to_have_count(130)


@pytest.mark.slow
def test_each_dot_of_the_map_previews_its_own_paper_and_opens(visit, site):
    page = visit(site + "issues/2026-02-20/map/", has_touch=True, viewport={"width": 360, "height": 900})
    hits = """() => [...document.querySelectorAll(".pd-map > a")].map((dot) => {
        const { x, y, width } = dot.getBoundingClientRect();
        const [clientX, clientY] = [x + width / 2, y + width / 2];
        document.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, pointerType: "mouse", bubbles: true }));
        return document.querySelector(".pd-preview a").href === dot.href;
    })"""
    page.locator(".pd-preview").wait_for(state="attached")
    page.locator(".pd-map").evaluate("map => map.scrollIntoView()")
    assert page.evaluate(hits) == [True] * 130
    assert page.locator(".pd-map span a[href*='/topics/']").count() > 3
    dot = page.locator(".pd-map > a").first
    dot.tap()
    expect(page.locator(".pd-preview a")).to_have_text(dot.get_attribute("title"))
    dot.tap()
    expect(page).to_have_url(re.compile("/papers/"))


@pytest.mark.slow
def test_the_place_outlasts_a_reload_and_focus_stays_at_both_ends(visit, site):
    page = visit(site)
    expect(page.locator("output")).to_be_visible()
    cards = page.locator(".pd-card")
    for key in "jkk":
        page.keyboard.press(key)
    expect(cards.first).to_be_focused()
    cards.nth(98).focus()
    for key in "jjj":
        page.keyboard.press(key)
    expect(cards.nth(101)).to_be_focused()
    page.reload()
    expect(cards.nth(101)).to_be_focused()
    page.keyboard.press("j")
    page.keyboard.press("o")
    expect(cards.nth(102).locator("details p")).to_be_in_viewport(ratio=0.9)
    cards.last.focus()
    page.keyboard.press("j")
    expect(cards.last).to_be_focused()


@pytest.mark.slow
def test_the_view_the_order_and_mutes_are_remembered(visit, site):
    page = visit(site)
    page.get_by_role("button", name="Headlines only").click()
    page.get_by_text("Options").click()
    page.get_by_label("Mute agents").click()
    page.get_by_label("Order").select_option("for-you")
    page.goto(site)
    expect(page.locator("output")).to_contain_text(re.compile(r"\(\d+ muted\)\. Star a few"))
    expect(page.locator(".pd-summary:visible, [data-topic=agents] .pd-card:visible")).to_have_count(0)
    for key in "joM":
        page.keyboard.press(key)
    expect(page.locator(".pd-summary:visible")).to_have_count(1)
    expect(page.locator(".pd-section:visible").first.locator(".pd-card:visible:not(.pd-is-read)")).to_have_count(0)
    expect(page.locator(".pd-card").last).not_to_have_class(re.compile("pd-is-read"))


@pytest.mark.slow
def test_a_link_under_the_masthead_brings_its_heading_to_the_top(visit, site):
    page = visit(site + "?order=for-you")
    page.locator(".pd-card").first.get_by_label("Star").click()
    page.reload()
    expect(page.locator(".pd-because").first).to_be_visible()
    for link in (page.locator(".pd-jump a").last, page.locator(".pd-jump a").nth(1)):
        heading = link.get_attribute("href").partition("#")[2]
        link.click()
        page.wait_for_function(
            "id => document.getElementById(id)?.offsetParent && Math.abs(document.getElementById(id).getBoundingClientRect().top) < 30",
            arg=heading,
        )


@pytest.mark.slow
def test_the_word_box_takes_typographic_quotes_and_signs_and_counts_match_the_cards(visit, digest):
    digest.dump("2026-01-01.txt", EXAMPLES[20:21])
    digest.dump(
        "2026-01-02.txt",
        [*EXAMPLES[20:22], EXAMPLES[13] + " It is written in C++.", EXAMPLES[14] + " A model of language."],
    )
    digest.run("build")
    with hosted(digest.site) as url:
        page = visit(url)
        box = page.get_by_label("Filter by words")
        for words, count in (("“language model”", 2), ("ghosts OR spaghetti", 2), ("C++", 1)):
            box.fill(words)
            expect(page.locator("output")).to_have_text(f"{count} of 4 papers.")
        box.press("Enter")
        expect(page.locator(SHOWN)).to_be_focused()
        box.fill("")
        box.press("Escape")
        expect(box).not_to_be_focused()
        page.get_by_text("Options").click()
        expect(page.get_by_text(re.compile(r"^mixture of experts \("))).to_have_text(["mixture of experts (2)"])
        page.get_by_label("Include mixture of experts").click()
        expect(page.locator(SHOWN)).to_have_count(2)


@pytest.mark.slow
def test_a_hundred_papers_print_on_eight_pages(visit, site):
    pages = len(re.findall(rb"/Type\s*/Page\b", visit(site).pdf(format="A4")))
    assert 2 < pages <= 8


@pytest.mark.slow
def test_marking_a_section_covers_all_its_pages_and_can_be_taken_back(visit, site):
    page = visit(site)
    section = page.locator(".pd-section:visible").last
    name = section.get_attribute("data-section")
    whole = int(page.locator(".pd-jump a", has_text=name).locator("small").text_content())
    assert section.locator(".pd-card").count() < whole
    section.get_by_label("Mark as read").first.click()
    section.locator(".pd-card").first.focus()
    for key, read in (("M", whole), ("M", 1), ("M", whole), ("u", 1)):
        page.keyboard.press(key)
        expect(page.locator(".pd-card.pd-is-read")).to_have_count(read)


@pytest.mark.slow
def test_j_skips_nothing_after_m_and_follows_the_mouse(visit, site):
    page = visit(site + "?unread=1")
    expect(page.locator("output")).to_contain_text("130 of 130")
    cards = page.locator(".pd-card")
    for key in "jmj":
        page.keyboard.press(key)
    expect(cards.nth(1)).to_be_focused()
    cards.nth(40).evaluate("card => scrollBy(0, card.getBoundingClientRect().top - 5)")
    page.keyboard.press("j")
    expect(cards.nth(40)).to_be_focused()


@pytest.mark.slow
def test_counts_and_the_briefing_follow_the_filters_and_a_mute_is_told(visit, site):
    page = visit(site + "?words=DragonCache")
    expect(page.locator("output")).to_contain_text(" of 130")
    assert sum(map(int, page.locator(".pd-jump a:visible small").all_text_contents())) == page.locator(SHOWN).count()
    assert page.locator(".pd-briefing li:visible").count() < 4 < page.locator(".pd-briefing li").count()
    page.goto(site)
    page.get_by_text("Options").click()
    page.get_by_label("Mute agents").click()
    page.goto(site)
    expect(page.locator(".pd-muted")).to_contain_text("on agents, which you muted")


@pytest.mark.slow
def test_back_from_a_paper_finds_the_same_place_in_for_you_and_in_search(visit, site):
    page = visit(site)
    page.locator(".pd-card").first.get_by_label("Star").click()
    for address, links in (("?order=for-you", ".pd-own .pd-card h4 a"), ("search/?q=we", ".pd-found li > a")):
        page.goto(site + address)
        page.set_viewport_size({"width": 800, "height": 400})
        link = page.locator(links).nth(7)
        link.click()
        page.wait_for_url("**/papers/**")
        page.go_back()
        expect(link).to_be_in_viewport()


@pytest.mark.slow
def test_newer_related_papers_are_found_in_the_browser(visit, site, three_issues):
    papers = three_issues.export()
    newer = next(
        p for p in papers if p["sources"][0]["dump"] == "2026-02-20.txt" and p["related"][:1] == ["2601.00001"]
    )
    page = visit(site + "papers/2601.00001/")
    page.locator("[data-newer]").scroll_into_view_if_needed()
    expect(page.locator(f"#pd-newer a[href$='{newer['url']}']")).to_be_visible()
