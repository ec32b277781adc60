import csv
import json
import re
import shutil

import pybtex.database
import pytest
from playwright.sync_api import expect

from paperdigest.readers import read_dump
from support import EXAMPLES, ROOT, hosted

pytestmark = pytest.mark.slow

KEY = "paperdigest:/digest/:list"
FORMAT_1 = json.dumps(
    {"version": 1, "papers": {"2601.00001": {"starred": 1767225600000, "read": 1767225600001, "title": "Teapots"}}}
)
ROWS = "#pd-list li > a"


def storing(value):
    return f"if (location.host && !localStorage.length) localStorage.setItem({json.dumps(KEY)}, {json.dumps(value)})"


def stored(page, suffix=""):
    return page.evaluate("key => localStorage.getItem(key)", KEY + suffix)


def choose(page, button):
    if not page.locator(".pd-menu[open]").count():
        page.get_by_text("Export or move").click()
    page.get_by_role("button", name=button).click()


def downloaded(page, button):
    with page.expect_download() as download:
        choose(page, button)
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
    derived, real = pybtex.database.parse_file(downloaded(page, "Export BibTeX"), "bibtex").entries.values()
    assert (derived.fields["title_is_derived"], str(real.persons["author"][0])) == ("true", "Fable, Ada")
    assert (real.type, real.fields["volume"], real.fields["pages"]) == ("article", "4", "10--19")
    markdown = downloaded(page, "Export Markdown").read_text()
    assert all(
        part in markdown
        for part in (f"]({site}papers/2601.00001/)", "Ada Fable", "<https://arxiv.org/abs/2601.00001>", "Tags: ")
    )


@pytest.mark.parametrize("way", ["link", "file"])
def test_a_list_moves_to_another_browser_and_merges(visit, site, way):
    here, there = visit(site + "reading-list/", storing(FORMAT_1)), visit(site)
    star_dragons(there, site)
    if way == "link":
        choose(here, "Copy a link")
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


@pytest.mark.parametrize(("value", "kept_at"), [('{"version": 1, "pap', ":damaged"), ('{"version": 3}', "")])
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


def test_the_list_of_the_released_version_opens_whole(visit, released):
    listed = json.loads((ROOT / "tests/released/facts.json").read_bytes())["reading_list"]
    released.run("build")
    with hosted(released.site) as url:
        page = visit(url + "reading-list/", storing(json.dumps(listed)))
        expect(page.locator(ROWS)).to_have_text(["Spaghetti", "Ghosts in Boxes", "Forty Dragons"])
        expect(page.locator("#pd-list")).not_to_contain_text("no longer")
        page.goto(url + "issues/2026-01-01/")
        expect(page.locator(".pd-is-read")).to_contain_text(["The Interrupting Cow"])


def test_a_note_is_kept_and_is_in_every_export(visit, site):
    page = visit(site + "reading-list/", storing(FORMAT_1))
    page.get_by_label("Private note").fill("Ask the kettle {why")
    page.reload()
    expect(page.get_by_label("Private note")).to_have_value("Ask the kettle {why")
    for button in ("Export BibTeX", "Export CSV", "Export Markdown", "Save as a file", "Export RIS"):
        file = downloaded(page, button)
        assert "Ask the kettle" in file.read_text()
    [record] = read_dump("a.ris", file.read_bytes()).records
    assert (record.title, record.venue, record.pages) == ("=Teapots & Thimbles", "Teapot Letters", "10-19")


def test_every_read_mark_moves_by_link(visit, site):
    marks = {"version": 1, "papers": {f"{number:012x}": {"read": 1 + number} for number in range(475)}}
    here = visit(site + "reading-list/", storing(json.dumps(marks)))
    choose(here, "Copy a link")
    expect(visit(here.get_by_label("Link to this list").input_value()).locator("#pd-status")).to_contain_text(
        "475 read marks"
    )


def test_an_export_that_would_be_empty_or_stubs_is_a_message(visit, site):
    visit.may_fail_to_load = True
    page = visit(site + "reading-list/")
    choose(page, "Export BibTeX")
    expect(page.locator("#pd-status")).to_contain_text("nothing to export")
    page = visit(site + "about/", storing(FORMAT_1))
    page.route("**/papers/**", lambda route: route.abort())
    page.goto(site + "reading-list/")
    choose(page, "Export BibTeX")
    expect(page.locator("#pd-status")).to_contain_text("nothing was exported")


def test_archived_stars_are_cited_in_full_and_odd_titles_suit_bibtex(visit, digest):
    odd = {
        "id": "2601.00001",
        "title": "Intervals such as {0, 1) for $5 & 10%",
        "authors": ["Ada Fable"],
        "doi": "10.5555/a",
        "year": 2025,
    }
    long = (
        "We propose Sums {1, 2), a very"
        + " long and" * 40
        + " useful method at $5 & 10% for patient readers everywhere."
    )
    close = "We propose Lottery, a load balancing method for mixture-of-experts routing that draws each token's expert by lot."
    digest.dump("2026-01-01.jsonl", [odd | {"abstract": EXAMPLES[20]}])
    digest.dump(
        "2026-01-02.jsonl",
        [{"abstract": EXAMPLES[13]}, {"abstract": close}, {"id": "2601.00002", "abstract": long}],
    )
    digest.configure(full_issues=1)
    digest.run("build")
    stars = {"version": 1, "papers": {"2601.00001": {"starred": 2}, "2601.00002": {"starred": 1}}}
    with hosted(digest.site) as url:
        page = visit(url + "reading-list/", storing(json.dumps(stars)))
        old, _ = pybtex.database.parse_file(downloaded(page, "Export BibTeX"), "bibtex").entries.values()
        assert (old.fields["year"], old.fields["doi"], len(old.persons["author"])) == ("2025", "10.5555/a", 1)
        assert long in downloaded(page, "Export CSV").read_text()
        page.goto(url + "?order=for-you")
        expect(page.locator(".pd-card").first).to_contain_text("Because you starred Intervals")


def test_stars_come_from_any_list_and_another_tab_follows_with_more_like_them(visit, site):
    page = visit(site + "reading-list/")
    expect(page.locator("#pd-list")).to_contain_text("No stars yet")
    other = page.context.new_page()
    other.goto(site + "search/?q=Queue")
    other.locator(".pd-found li").first.get_by_label("Star").click()
    expect(page.locator(ROWS)).to_contain_text(["Queue"])
    page.get_by_role("button", name="More like these").click()
    expect(page.locator("#pd-like")).to_contain_text("Audit")
    other.locator(".pd-found li a").first.click()
    other.locator("#pd-paper ~ ul li").first.get_by_label("Star").click()
    expect(page.locator(ROWS)).to_have_count(2)


def test_a_file_brings_notes_follows_and_mutes_and_twice_is_once(visit, site):
    def listed(note, **more):
        return json.dumps({"version": 2, "papers": {"2601.00001": {"starred": 1, "note": note}}, **more})

    page = visit(site + "reading-list/", storing(listed("Mine")))
    expect(page.get_by_label("Private note")).to_have_value("Mine")
    choices = {"muted": ["agents"], "follows": [{"kind": "search", "name": "kettles"}]}
    for text in (listed("Theirs", choices=choices), listed("Theirs\nMine"), listed("Theirs")):
        page.locator("#pd-import").set_input_files(
            {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
        )
        expect(page.locator("#pd-import")).to_have_value("")
        expect(page.get_by_label("Private note")).to_have_value(re.compile(r"^(Mine\nTheirs|Theirs\nMine)$"))
    expect(page.locator("#pd-follows button")).to_have_text(["kettles", "agents"])
    assert json.loads(downloaded(page, "Save as a file").read_text())["choices"] == choices


def test_an_import_keeps_both_notes_and_its_undoing_keeps_what_was_typed_since(visit, site):
    def listed(note):
        return json.dumps({"version": 2, "papers": {"2601.00001": {"starred": 1, "note": note}}})

    page = visit(site + "reading-list/", storing(listed("unimportant, skip")))
    note = page.get_by_label("Private note")
    expect(note).to_have_value("unimportant, skip")
    page.locator("#pd-import").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": listed("important").encode()}
    )
    expect(note).to_have_value("unimportant, skip\nimportant")
    note.fill("unimportant, skip\nimportant\nread on Friday")
    page.get_by_role("button", name="Undo").click()
    expect(note).to_have_value("unimportant, skip\nread on Friday")


def test_undoing_an_import_takes_its_stars_but_for_one_with_a_new_note(visit, site, three_issues):
    ids = ",".join(paper["id"] for paper in three_issues.export()[:2])
    page = visit(f"{site}reading-list/#v=1&starred={ids}&end")
    page.get_by_label("Private note").last.fill("Mine")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(ROWS)).to_have_count(1)
    expect(page.get_by_label("Private note")).to_have_value("Mine")


def test_the_list_stands_before_its_papers_load_and_a_note_typed_meanwhile_stays(visit, site):
    page, held = visit(site + "about/", storing(FORMAT_1)), []
    page.route("**/papers/**", lambda route: held.append(route))
    page.goto(site + "reading-list/")
    expect(page.locator("#pd-list li")).to_contain_text("TeapotsLoading…")
    page.get_by_label("Private note").fill("Early")
    held[0].continue_()
    expect(page.locator(ROWS)).to_have_text(["=Teapots & Thimbles"])
    expect(page.get_by_label("Private note")).to_be_focused()
    expect(page.get_by_label("Private note")).to_have_value("Early")


@pytest.mark.parametrize("title", ["title = {Kettles},", ""])
def test_names_leave_the_browser_as_they_came_and_are_found_by_their_parts(visit, digest, title):
    names = "{World Health Organization} and García López, José and O'Neil, Jr., Mary and others"
    dump = digest.write(
        "content/dumps/a.bib", f"@misc{{a, {title} author = {{{names}}}, abstract = {{{EXAMPLES[0]}}}}}"
    )
    [given] = read_dump("a.bib", dump.read_bytes()).records
    digest.run("build")
    with hosted(digest.site) as url:
        page = visit(url + 'search/?q=author:"J. García López" author:"O\'Neil, Jr., Mary"')
        page.locator(".pd-found li").get_by_label("Star").click()
        page.goto(url + "reading-list/")
        file = downloaded(page, "Export RIS")
        [record] = read_dump("a.ris", file.read_bytes()).records
        assert (record.authors, record.name_parts, record.has_more_authors) == (given.authors, given.name_parts, True)
        assert f"author = {{{names}}}" in downloaded(page, "Export BibTeX").read_text()
        assert names in downloaded(page, "Export CSV").read_text()
        assert f"{', '.join(given.authors)} and others" in downloaded(page, "Export Markdown").read_text()


def test_every_export_has_the_finding(visit, site):
    page = visit(site)
    star_dragons(page, site)
    page.goto(site + "reading-list/")
    for name in ("BibTeX", "RIS", "CSV", "Markdown"):
        assert "reduces memory by 61" in downloaded(page, f"Export {name}").read_text(), name


def test_the_second_release_keeps_its_storage_and_its_overrides_work_or_are_named(visit, digest):
    shutil.copytree(ROOT / "tests/released/506e1a2/digest", digest.folder, dirs_exist_ok=True)
    storage = json.loads((ROOT / "tests/released/506e1a2/facts.json").read_bytes())["storage"]
    assert "issue.js: this script was written for another version" in digest.run("build", "--strict").stderr
    with hosted(digest.site) as url:
        page = visit(
            url, f"if (location.host && !localStorage.length) Object.assign(localStorage, {json.dumps(storage)})"
        )
        expect(page.locator(".pd-card:visible").first).to_contain_text("You follow ghosts")
        expect(page.locator("body")).to_have_class(re.compile("pd-headlines"))
        page.goto(url + "reading-list/")
        expect(page.get_by_label("Private note")).to_have_value("Ask the dragon")
