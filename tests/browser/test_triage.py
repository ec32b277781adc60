import re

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


def test_filters_cover_every_page_live_in_the_url_and_go_back(visit, site):
    page = visit(site)
    expect(page.locator("output")).to_have_text("130 papers, 100 on this page.")
    page.get_by_label("With code").check()
    expect(page.locator(SHOWN)).to_have_count(4)
    page.get_by_label("Filter by words").press_sequentially("-spaghetti -thimble")
    expect(page.locator(SHOWN)).to_have_count(2)
    page.get_by_text("Include or exclude topics").click()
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
    expect(first.locator("[aria-pressed=true]")).to_have_count(2)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Mark as read")
    page.keyboard.press("Escape")
    page.get_by_label("Unread").check()
    expect(page.locator(SHOWN)).to_have_count(129)
    page.keyboard.press("p")
    expect(page).to_have_url(re.compile("issues/2026-01-02/$"))
    page.wait_for_load_state()
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_for_you_names_the_star_behind_each_pick(visit, site):
    page = visit(site + "?order=for-you")
    expect(page.locator("output")).to_contain_text("Star a few papers")
    page.locator(".pd-card", has_text="Queue:").get_by_label("Star").click()
    page.reload()
    expect(page.locator(SHOWN).first).to_contain_text(re.compile("Because you starred Queue.*experts", re.S))
    page.get_by_label("Order").select_option("")
    expect(page.locator("#pd-papers .pd-card:visible")).to_have_count(130)


def test_a_returning_reader_sees_what_is_new_and_stars_follow_a_merge(visit, digest):
    digest.dump("2026-01-02.txt", EXAMPLES[:2])
    digest.run("build")
    with hosted(digest.site) as url:
        page = visit(url)
        page.locator(".pd-card", has_text="DragonCache").get_by_label("Star").click()
        expect(page.locator(".pd-since")).to_have_count(0)
        digest.dump("2026-01-01.jsonl", [{"id": "2601.00009", "title": "The Real Dragons", "abstract": EXAMPLES[0]}])
        digest.dump("2026-01-03.txt", EXAMPLES[5:7])
        digest.run("build")
        page.reload()
        expect(page.locator(".pd-since")).to_contain_text("2 issues: 1 January 2026, 3 January 2026")
        expect(page.locator(".pd-is-new")).to_have_count(2)
        page.goto(url + "reading-list/")
        expect(page.get_by_role("link", name="The Real Dragons")).to_have_attribute("href", url + "papers/2601.00009/")
        expect(page.get_by_label("Star")).to_have_attribute("aria-pressed", "true")


def test_the_map_previews_and_opens(visit, site):
    page = visit(site + "issues/2026-01-01/map/")
    dot = page.locator(".pd-map a").last
    dot.hover()
    expect(page.locator(".pd-preview a")).to_have_text(dot.get_attribute("title"))
    phone = visit(page.url, has_touch=True, viewport={"width": 360, "height": 700})
    phone.locator(".pd-map a").last.tap()
    expect(phone.locator(".pd-preview a")).to_be_visible()
    phone.locator(".pd-map a").last.tap()
    expect(phone).to_have_url(re.compile("/papers/"))
