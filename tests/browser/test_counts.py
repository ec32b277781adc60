"""A number on a page is the length of the list that it links to, on three weeks of issues."""

import json
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from support import EXAMPLES, ON_SUBJECTS, Digest, hosted, made_up

pytestmark = pytest.mark.slow
DAYS = ["2026-01-05", "2026-01-07", "2026-01-13", "2026-01-15", "2026-01-20", "2026-01-22"]
SHOWN = ".pd-card:not([hidden])"
# Each number that is a link or follows one, with that link.
NUMBERS = """() => [...document.querySelectorAll("#pd-main a")].flatMap((link) => {
    if (!link.checkVisibility() || link.closest(".pd-card, .pd-jump, .pd-pager, .pd-lines + ul") || link.href.includes("/papers/")) return [];
    const after = (link.nextSibling?.textContent ?? "") + (link.nextSibling?.nextSibling?.tagName === "EM" ? link.nextElementSibling.textContent : "");
    const number = link.textContent.match(/(?:^| )(\\d+)(?: papers?)?$/)?.[1] ?? after.match(/^ \\(?(\\d+)(?:\\)|$| (?:new )?paper)/)?.[1];
    const isDate = /\\b20\\d\\d$/.test(link.textContent) || /^Receipt/.test(link.textContent);
    const count = isDate ? after.match(/^ \\(?(\\d+)(?:\\)| (?:new )?paper)/)?.[1] : number;
    return count ? [[Number(count), link.href]] : [];
})"""


@pytest.fixture(scope="module")
def weeks(tmp_path_factory):
    """With a story that is renamed, and a paper that is moved into it."""
    digest = Digest(tmp_path_factory.mktemp("counts"))
    for number, day in enumerate(DAYS):
        own = [f"{text} {made_up(1, seed=number * 99 + place)[0]}" for place, text in enumerate(ON_SUBJECTS)]
        papers = own[4:12] + EXAMPLES[6 * number :][:6] + made_up(10, seed=number)
        if number == 0:
            papers += own[:1]
        if number >= 4:
            papers += own[:4] + own[12:]
        rows = [{"id": f"2601.{number}{place:04}", "abstract": text} for place, text in enumerate(papers)]
        digest.dump(f"{day}.jsonl", rows)
    fixes = {"stories": {"speculative decoding": "Guessing ahead"}, "2601.50008": {"story": "Guessing ahead"}}
    digest.write("content/corrections.yml", json.dumps(fixes))
    assert "warning" not in digest.run("build", "--strict").stderr
    with hosted(digest.site) as url:
        yield url


def length_of_list(page, url):
    page.goto("about:blank")
    page.goto(url)
    if "/compare/" in url:
        page.wait_for_selector(".pd-compare")
        return page.locator(".pd-compare tbody tr").count()
    if "/issues/" in url:
        return page.locator(".pd-card").count()
    if "/weeks/" in url:
        issues = page.locator("h1 + .pd-note a[href*=issues]").evaluate_all("all => all.map((link) => link.href)")
        return sum(length_of_list(page, each) for each in issues)
    count = page.locator(".pd-listing + ul > li").count()
    older = page.locator(".pd-pager [rel=next]")
    return count + (length_of_list(page, urljoin(url, older.get_attribute("href"))) if older.count() else 0)


def test_every_number_is_the_length_of_the_list_that_it_links_to(visit, weeks):
    page, numbers = visit(weeks), set()
    places = ["", "issues/", "weeks/", "tags/", "topics/", *(f"issues/{day}/" for day in DAYS)]
    for place in [*places, *(f"weeks/2026-w0{week}/" for week in (2, 3, 4))]:
        page.goto(weeks + place)
        found = page.evaluate(NUMBERS)
        assert found, place
        numbers.update(map(tuple, found))
    assert "Rising" in page.locator("#pd-main").text_content()
    assert [(url, count) for count, url in sorted(numbers) if length_of_list(page, url) != count] == []


def section_bar(page):
    links = page.locator(".pd-jump a:visible").all()
    return {
        link.evaluate("link => link.firstChild.textContent.trim()"): int(link.locator("small").text_content())
        for link in links
    }


def sections(page):
    visible = page.locator("#pd-papers .pd-section:visible").all()
    return {each.get_attribute("data-section"): each.locator(SHOWN).count() for each in visible}


def test_options_the_section_bar_and_a_mute_agree_also_after_a_follow(visit, weeks):
    page = visit(weeks)
    page.get_by_text("Options").click()
    for name, count in section_bar(page).items():
        expect(page.locator(".pd-chooser")).to_contain_text(f"{name} ({count})")
        page.get_by_label(f"Mute {name}", exact=True).click()
        expect(page.locator(".pd-muted")).to_contain_text(re.compile(f"Hidden: {count} papers? on {name}"))
        assert name not in sections(page) and section_bar(page) == sections(page)
        page.get_by_label(f"Mute {name}", exact=True).click()
    before = section_bar(page)
    for tag in ("topics/federated-learning/", "tags/gaussian-splatting/"):
        page.goto(weeks + tag)
        page.get_by_role("button", name="Follow").click()
    page.goto(weeks)
    expect(page.locator(".pd-followed")).to_be_visible()
    assert (
        page.locator(".pd-followed a").text_content() == f"{page.locator('#following ~ div .pd-card').count()} papers"
    )
    assert section_bar(page) == sections(page) != before
    for story in page.locator(".pd-story:visible").all():
        assert story.locator(".pd-size").text_content().split()[0] == str(story.locator(SHOWN).count())


def test_filters_that_match_nothing_are_not_offered(visit, digest):
    digest.dump("2026-01-06.txt", ON_SUBJECTS[:3])
    digest.run("build")
    with hosted(digest.site) as url:
        page = visit(url)
        page.get_by_text("Options").click()
        expect(page.locator(".pd-chooser")).to_be_visible()
        for address in ("", "search/?q=draft"):
            if address:
                page.goto(url + address)
                expect(page.locator(".pd-found li")).to_have_count(3)
            expect(page.locator("label:visible", has_text="With code")).to_have_count(0)
            expect(page.locator("select[name=genre]:visible")).to_have_count(0)
        page.close()  # while its server still answers


def test_the_maps_preview_covers_no_dot(visit, site):
    page = visit(site + "issues/2026-02-20/map/", viewport={"width": 390, "height": 600})
    page.locator(".pd-map > a").first.focus()
    preview, drawn = page.locator(".pd-preview").bounding_box(), page.locator(".pd-map").bounding_box()
    assert page.locator(".pd-preview a").count() == 1 and preview["y"] + preview["height"] <= drawn["y"] + 1
