"""What 6265020 left in a reader's browser, and in a publisher's copies of its scripts."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from support import ROOT, Digest, hosted

RELEASED = ROOT / "tests/released/6265020"
STORAGE = json.loads((RELEASED / "facts.json").read_bytes())["storage"]
RESTORE = f"if (location.host && !localStorage.length) Object.assign(localStorage, {json.dumps(STORAGE)})"
# Each override, a page that runs it, and the words that it adds there.
OVERRIDES = {
    "search.js": ("search/?q=socks", "Searched by our own owl"),
    "query.js": ("search/?q=socks", "The owl quotes"),
    "genres.js": ("search/?q=socks", "Any kind of owl"),
    "issue.js": ("", "Sorted by our own owl"),
    "paper.js": ("papers/659c940167e9/", "Read by our own owl"),
    "reading-list.js": ("reading-list/", "Kept by our own owl"),
}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    digest = Digest(tmp_path_factory.mktemp("upgraded"))
    shutil.copytree(RELEASED / "digest", digest.folder, dirs_exist_ok=True)
    report = digest.run("build", "--strict").stderr
    with hosted(digest.site) as url:
        yield SimpleNamespace(url=url, report=report)


@pytest.mark.parametrize("script", OVERRIDES)
def test_an_override_works_or_the_build_names_it(visit, upgraded, script):
    address, words = OVERRIDES[script]
    page = visit(upgraded.url + address)
    if f"/{script}: " in upgraded.report:
        page.wait_for_load_state("networkidle")
        expect(page.locator("body")).not_to_contain_text(words)
    else:
        expect(page.locator("body")).to_contain_text(words)


def test_search_finds_a_paper_whichever_overrides_are_used(visit, upgraded):
    page = visit(upgraded.url + "search/?q=duvet")
    expect(page.get_by_role("link", name="Why Do Socks Vanish?")).to_be_visible()


def test_the_reading_list_opens_whole(visit, upgraded):
    page = visit(upgraded.url + "reading-list/", RESTORE)
    for title in ("Why Do Socks Vanish?", "Counting Imaginary Sheep at Scale"):
        expect(page.get_by_role("link", name=title, exact=True)).to_be_visible()
    expect(page.get_by_label("Private note").first).to_have_value("Ask the shepherd")
    expect(page.locator("#pd-follows button")).to_have_text(["socks", "agents"])


def test_marks_and_choices_show_on_an_issue(visit, upgraded):
    page = visit(upgraded.url, RESTORE)
    expect(page.locator("body")).to_have_class(re.compile("pd-headlines"))
    expect(page.locator(".pd-card:visible").first).to_contain_text("You follow socks")
    for title, mark in (("Why Do Socks", "Star"), ("Kettles That Boil", "Mark as read")):
        button = page.locator(".pd-card", has_text=title).first.get_by_label(mark, exact=True)
        expect(button).to_have_attribute("aria-pressed", "true")


def test_the_issue_that_waited_at_the_last_visit_still_waits(visit, upgraded):
    page = visit(upgraded.url + "catch-up/", RESTORE)
    expect(page.locator(".pd-card", has_text="Toast from a Great Height")).to_be_visible()
    expect(page.locator(".pd-card", has_text="DragonCache")).to_have_count(0)
