import csv
import json

import bibtexparser
import pytest
from playwright.sync_api import expect

KEY = "paperdigest:/digest/:list"
FORMAT_1 = json.dumps(
    {"version": 1, "papers": {"2601.00001": {"starred": 1767225600000, "read": 1767225600001, "title": "Teapots"}}}
)
ROWS = "#pd-list li a"


def storing(value):
    return f"if (location.host && !localStorage.length) localStorage.setItem({json.dumps(KEY)}, {json.dumps(value)})"


def stored(page, suffix=""):
    return page.evaluate("key => localStorage.getItem(key)", KEY + suffix)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def star_dragons(page, site):
    page.goto(site + "?words=DragonCache")
    star = page.locator(".pd-card", has_text="DragonCache:").get_by_label("Star")
    star.click()
    expect(star).to_have_attribute("aria-pressed", "true")


def test_format_1_opens_and_exports(visit, site):
    page = visit(site, storing(FORMAT_1))
    star_dragons(page, site)
    page.goto(site + "reading-list/")
    expect(page.locator(ROWS)).to_contain_text(["DragonCache", "=Teapots & Thimbles"])
    rows = list(csv.DictReader(downloaded(page, "Export CSV").read_text("utf-8-sig").splitlines()))
    assert [(row["title_is_derived"], row["title"][:9]) for row in rows] == [
        ("true", "DragonCac"),
        ("false", "'=Teapots"),
    ]
    derived, real = bibtexparser.parse_string(downloaded(page, "Export BibTeX").read_text()).entries
    assert (derived["title_is_derived"], real["author"]) == ("true", "Ada Fable")
    assert f"]({site}papers/2601.00001/)" in downloaded(page, "Export Markdown").read_text()


@pytest.mark.parametrize("way", ["link", "file"])
def test_a_list_moves_to_another_browser_and_merges(visit, site, way):
    here, there = visit(site + "reading-list/", storing(FORMAT_1)), visit(site)
    star_dragons(there, site)
    if way == "link":
        here.get_by_role("button", name="Copy a link").click()
        there.goto(here.get_by_label("Link to this list").input_value())
    else:
        there.goto(site + "reading-list/")
        there.locator("#pd-import").set_input_files(downloaded(here, "Save as a file"))
    expect(there.locator(ROWS)).to_have_count(2)
    assert json.loads(stored(there))["papers"]["2601.00001"]["read"]


def test_a_malformed_link_or_file_changes_nothing(visit, site):
    page = visit(site + "reading-list/#v=1&starred=2601.0", storing(FORMAT_1))
    expect(page.locator("#pd-status")).to_contain_text("damaged or cut short")
    for text in ("oops", "null", '{"version": 1, "papers": {"../x": {"starred": 1}}}', '{"version": 9, "papers": {}}'):
        page.reload()
        page.locator("#pd-import").set_input_files(
            {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
        )
        expect(page.locator("#pd-status")).to_contain_text("That file")
    assert stored(page) == FORMAT_1


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
)
def test_blocked_or_full_storage_breaks_nothing(visit, site, script):
    page = visit(site + "about/", script)
    star_dragons(page, site)
    expect(page.locator(".pd-toast")).to_contain_text("did not save")


@pytest.mark.parametrize(("value", "kept_at"), [('{"version": 1, "pap', ":damaged"), ('{"version": 2}', "")])
def test_a_damaged_or_newer_list_is_never_lost(visit, site, value, kept_at):
    page = visit(site, storing(value))
    star_dragons(page, site)
    assert stored(page, kept_at) == value


def test_digests_on_one_host_are_apart(visit, site):
    page = visit(site.replace("/digest/", "/other/") + "reading-list/", storing(FORMAT_1))
    expect(page.locator("#pd-list")).to_contain_text("No stars yet")


def test_bibtex_is_copied_from_a_papers_page(visit, site):
    page = visit(site + "papers/2601.00001/", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy BibTeX").click()
    expect(page.locator(".pd-toast")).to_have_text("BibTeX copied.")
    assert r"title = {=Teapots \& Thimbles}" in page.evaluate("navigator.clipboard.readText()")
    expect(page.locator("[property='og:title']")).to_have_attribute("content", "=Teapots & Thimbles")
