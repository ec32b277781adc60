"""A reader who comes back after the site was published again, on a host that lets browsers keep pages for ten minutes."""

import datetime
import re

import pytest
from playwright.sync_api import expect

from support import EXAMPLES, hosted

pytestmark = pytest.mark.slow

SHOWN, NEW = ".pd-card:visible", ".pd-card.pd-is-new"


@pytest.fixture
def home(digest):
    digest.dump("2026-01-02.txt", EXAMPLES[:2])
    digest.run("build")
    with hosted(digest.site, caching="max-age=600") as url:
        yield url


def opened(visit, url):
    page = visit(url)
    expect(page.locator("output")).to_be_visible()
    return page


def test_new_papers_are_marked_and_stars_follow_a_merge(visit, digest, home):
    page = opened(visit, home)
    page.locator(".pd-card", has_text="DragonCache").get_by_label("Star").click()
    expect(page.locator(NEW)).to_have_count(0)
    digest.dump("2026-01-01.jsonl", [{"id": "2601.00009", "title": "The Real Dragons", "abstract": EXAMPLES[0]}])
    digest.dump("2026-01-02.txt", EXAMPLES[:4])
    digest.run("build")
    page.reload()
    expect(page.locator(NEW)).to_have_count(2)
    page.goto(home + "issues/")
    expect(page.locator("a.pd-is-new")).to_have_text(["2 January 2026"])
    page.goto(home + "reading-list/")
    expect(page.get_by_role("link", name="The Real Dragons")).to_have_attribute("href", home + "papers/2601.00009/")
    expect(page.get_by_label("Star")).to_have_attribute("aria-pressed", "true")


def test_marks_stay_through_a_long_read_and_go_after_a_pause(visit, digest, home):
    page, now = opened(visit, home), datetime.datetime.now()
    digest.dump("2026-01-03.txt", EXAMPLES[2:4])
    digest.run("build")
    for minutes, new in ((0, 2), (16, 2), (32, 2), (70, 0)):
        page.clock.set_fixed_time(now + datetime.timedelta(minutes=minutes))
        page.keyboard.press("j")
        if minutes != 16:
            page.goto(f"{home}?new=1&at={minutes}")
            expect(page.locator("output")).to_contain_text(f"{new} of 2 papers")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(SHOWN)).to_have_count(2)


def test_a_filtered_address_and_search_hold_across_a_publish(visit, digest, home):
    page = opened(visit, home)
    page.get_by_label("Filter by words").fill("dragons")
    page.get_by_role("searchbox").fill("verifier")
    expect(page.locator(".pd-found li")).to_contain_text(["Interrupting Cow"])
    digest.dump("2026-01-03.txt", EXAMPLES[35:37])
    digest.run("build")
    visit.may_fail_to_load = True  # the pieces of the old index
    expect(visit(page.url).locator(SHOWN)).to_contain_text(["DragonCache"])
    page.goto(home + "search/?q=forecasting")
    expect(page.locator(".pd-found li")).to_contain_text(["Ember"])
    expect(page.get_by_label("Date")).to_contain_text("3 January 2026")


def test_catching_up_is_one_list_with_what_is_followed_first(visit, digest, home):
    page = opened(visit, home)
    page.goto(home + 'search/?q=author:"Chen Fable"')
    page.get_by_role("button", name="Follow this author").click()
    people = (["Chen Myth", "Bo Fable"], ["Chen Fable"])
    digest.dump(
        "2026-01-03.jsonl",
        [{"title": f"By {each[0]}", "authors": each, "abstract": EXAMPLES[13 + n]} for n, each in enumerate(people)],
    )
    digest.dump("2026-01-04.txt", EXAMPLES[20:22])
    digest.run("build")
    page.goto(home + "?later")
    page.locator(".pd-card", has_text="Queue").get_by_label("Mark as read").click()
    page.get_by_role("link", name="Catch up in one list").click()
    expect(page.locator("#pd-status")).to_contain_text("3 unread papers from the 2 issues that you have missed")
    expect(page.locator(SHOWN).first).to_contain_text(re.compile("By Chen Fable.*You follow Chen Fable", re.DOTALL))
    page.get_by_role("link", name="Chen Fable", exact=True).click()
    expect(page.locator(".pd-found li")).to_contain_text(["By Chen Fable"])
    expect(page.locator(".pd-found li")).to_have_count(1)


def test_a_followed_topic_comes_first_in_an_issue(visit, site):
    page = visit(site + "topics/mixture-of-experts/")
    page.get_by_role("button", name="Follow").click()
    page.goto(site)
    expect(page.locator(SHOWN).first).to_contain_text("You follow mixture of experts")


def test_an_issue_waits_until_it_is_read_or_dismissed(visit, digest, home):
    page = opened(visit, home)
    for day in (3, 4, 5):
        digest.dump(f"2026-01-0{day}.txt", EXAMPLES[day : day + 1])
    digest.run("build")
    page.goto(home + "?later")
    expect(page.locator(".pd-since").first).to_contain_text("3 issues")
    page.clock.set_fixed_time(datetime.datetime.now() + datetime.timedelta(hours=1))
    page.goto(home + "catch-up/")
    expect(page.locator("#pd-status")).to_contain_text("3 unread papers from the 3 issues")
    for button, count in (("Dismiss all", 0), ("Undo", 3), ("Dismiss all", 0)):
        page.get_by_role("button", name=button).click()
        expect(page.locator(SHOWN)).to_have_count(count)
    for hours in (1, 3):
        page.clock.set_fixed_time(datetime.datetime.now() + datetime.timedelta(hours=hours))
        page.goto(home + "catch-up/")
        expect(page.locator("#pd-status")).to_contain_text("Nothing is unread.")
        page.goto(f"{home}?again={hours}")
        expect(page.locator("output")).to_be_visible()
        expect(page.locator(".pd-since:visible")).to_have_count(0)


def test_a_second_dump_of_the_day_is_easy_to_find(visit, digest, home):
    page = opened(visit, home)
    digest.dump("2026-01-02-more.txt", EXAMPLES[2:3])
    digest.run("build")
    page.goto(home + "?later")
    page.get_by_role("button", name="Show the new ones").click()
    expect(page.locator("output")).to_contain_text("1 of 3 papers")
