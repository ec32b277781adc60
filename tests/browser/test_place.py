"""The reader's place outlasts a change of view, a reload and Back."""

import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CARDS = ".pd-card:not([hidden])"


def ids(page):
    return page.locator(CARDS).evaluate_all("cards => cards.map((card) => card.dataset.id)")


def card(page, id):
    return page.locator(f".pd-card[data-id='{id}']")


def at_paper(page, number):
    """Returns the ids, in order."""
    expect(page.locator(".pd-marks").first).to_be_attached()
    page.wait_for_load_state("networkidle")
    page.locator(CARDS).nth(number).focus()
    return ids(page)


def test_a_change_of_view_keeps_the_paper(visit, site):
    page = visit(site)
    order = at_paper(page, 20)
    for number in (21, 22):
        page.keyboard.press("v")
        expect(page.locator(CARDS)).to_have_count(130)
        page.keyboard.press("j")
        expect(card(page, order[number])).to_be_focused()


def test_no_key_marks_a_paper_that_is_out_of_sight(visit, site):
    page = visit(site)
    order = at_paper(page, 60)
    page.evaluate("scrollTo(0, 0)")
    for key in "xmj":
        page.keyboard.press(key)
    expect(card(page, order[0])).to_be_focused()
    expect(page.locator("[data-mark][aria-pressed=true]")).to_have_count(0)


def test_a_star_under_for_you_changes_only_what_is_to_come(visit, site):
    stars = json.dumps({"version": 2, "papers": {"2601.00001": {"starred": 1}}})
    page = visit(site + "?order=for-you", f"if (location.host) localStorage['paperdigest:/digest/:list'] ??= '{stars}'")
    before = at_paper(page, 8)
    page.keyboard.press("x")
    page.reload()
    expect(card(page, before[8])).to_be_focused()
    assert ids(page)[:9] == before[:9] and ids(page) != before


def test_the_first_star_starts_the_new_order_from_its_top(visit, site):
    page = visit(site + "?order=for-you")
    at_paper(page, 8)
    page.keyboard.press("x")
    page.reload()
    expect(page.locator(".pd-own .pd-card").first).to_be_in_viewport()


def test_catching_up_goes_on_from_the_paper_after_the_one_that_was_read(visit, site):
    page = visit(site + "catch-up/")
    order = at_paper(page, 20)
    page.keyboard.press("m")
    page.reload()
    expect(card(page, order[21])).to_be_in_viewport()
    page.keyboard.press("j")
    expect(card(page, order[21])).to_be_focused()


def test_back_from_a_lead_returns_to_the_briefing_and_a_storys_address_opens_it(visit, site):
    page = visit(site, viewport={"width": 390, "height": 600})
    expect(page.locator("output")).to_be_visible()
    link = page.locator(".pd-leads h3 > a").last
    count = int(link.locator("small").text_content().split()[0])
    link.click()
    expect(page.locator(".pd-compare tbody tr")).to_have_count(count)
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.url == site
    heading = "#" + page.locator(".pd-story h3").last.get_attribute("id")
    expect(visit(site + heading).locator(heading)).to_be_in_viewport()


def test_the_first_screen_tells_of_followed_papers(visit, site):
    page = visit(site + "topics/mixture-of-experts/", viewport={"width": 390, "height": 700})
    page.get_by_role("button", name="Follow").click()
    page.goto(site)
    line = page.locator(".pd-followed")
    expect(line).to_be_in_viewport()
    followed = page.locator(".pd-own .pd-card")
    expect(line).to_have_text(f"{followed.count()} papers for what you follow: mixture of experts")
    line.get_by_role("link").click()
    expect(followed.first).to_be_in_viewport()


def test_a_small_issue_is_marked_as_read_at_once(visit, site):
    page = visit(site + "issues/2026-01-01/")
    page.get_by_role("button", name="Mark all read").click()
    expect(page.locator(".pd-card:not(.pd-is-read)")).to_have_count(0)
    for key in "jM":
        page.keyboard.press(key)
    expect(page.locator(".pd-card.pd-is-read")).to_have_count(0)
