import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support import EXAMPLES, SETTINGS, hosted

pytestmark = pytest.mark.slow

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
KINDS = "issues/2026-01-01/ ?code=1 issues/ issues/2026-01-01/map/ topics/ topics/large-language-models/ tags/ dumps/ dumps/2026-01-01.txt/ "
KINDS += "search/?q=dragon reading-list/ search/?q=dragon+towels compare/#q=fictional compare/#list=topics/privacy about/ catch-up/ weeks/2026-w08/ nowhere/ papers/2601.00001/"


def check(page):
    page.wait_for_load_state("networkidle")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.evaluate(
        "[...document.querySelectorAll('.pd-card')].slice(8).forEach(each => each.remove())"
    )  # more of the same
    violations = Axe().run(page, options=WCAG).response["violations"]
    assert [(page.url, each["id"], each["nodes"][0]["html"][:200]) for each in violations] == []
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
    page.set_viewport_size({"width": 1280, "height": 720})


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_page_is_accessible_and_fits_a_phone(visit, site, three_issues, scheme):
    formula = next(paper["url"] for paper in three_issues.export() if "long fictional formula" in paper["abstract"])
    tag = next((three_issues.site / "tags").glob("*/")).name
    page = visit(site + "papers/2601.00001/", color_scheme=scheme)
    page.get_by_label("Star").first.click()
    for url in (*KINDS.split(), formula, f"tags/{tag}/"):
        page.goto(site + url)
        check(page)


def test_the_short_pages_of_old_papers_are_accessible(visit, digest):
    digest.dump("2026-01-01.txt", EXAMPLES[:1])
    digest.dump("2026-01-02.txt", EXAMPLES[1:2])
    digest.configure(full_issues=1)
    digest.run("build")
    with hosted(digest.site) as url:
        check(visit(url + digest.export()[0]["url"], color_scheme="dark"))


def test_the_choice_of_dark_is_kept(visit, site):
    page = visit(site + "tags/", color_scheme="light")
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 23, 26)")


def test_text_and_links_work_without_javascript(visit, site):
    page = visit(site, java_script_enabled=False)
    page.get_by_role("link", name="More of this issue").click()
    expect(page.locator(".pd-card")).to_have_count(30)
    page.locator(".pd-card summary").first.click()
    expect(page.locator(".pd-card details p").first).to_be_visible()
    page.locator(".pd-card h4 a").first.click()
    expect(page.locator(".pd-abstract")).to_be_visible()
    expect(page.locator("button:visible")).to_have_count(0)


def test_picks_notes_and_headlines_are_accessible_and_a_phone_opens_on_a_paper(visit, digest):
    digest.dump("2026-01-01.jsonl", [{"id": f"2601.0000{n}", "abstract": text} for n, text in enumerate(EXAMPLES[:9])])
    digest.write("content/corrections.yml", "2601.00004: {pick: true, note: Bring sandwiches.}")
    digest.configure(interests=["KV cache"])
    digest.run("build")
    with hosted(digest.site) as url:
        for scheme in ("light", "dark"):
            page = visit(url, color_scheme=scheme, viewport={"width": 360, "height": 640})
            expect(page.locator("output")).to_be_visible()
            expect(page.locator(".pd-card h4").first).to_be_in_viewport(ratio=1)
            check(page)
            page.keyboard.press("v")
            check(page)


def test_materials_consent_form_works(visit, digest):
    digest.dump("a.txt", EXAMPLES[:1])
    digest.write(
        "mkdocs.yml",
        SETTINGS + "extra: {consent: {title: Biscuits, description: We keep none.}}\nplugins: [paperdigest]",
    )
    digest.run("build")
    with hosted(digest.site) as url:
        page = visit(url)
        with page.expect_navigation():
            page.get_by_role("button", name="Accept").click()
        expect(page.locator("output")).to_be_visible()
        expect(page.get_by_text("Biscuits")).to_be_hidden()


def test_under_zensical_the_404_page_the_skip_link_and_bibtex_are_ours(visit, digest):
    digest.dump("a.jsonl", [{"id": "2601.00001", "title": "Teapots", "abstract": EXAMPLES[23]}])
    digest.run("build", "--engine", "zensical")
    with hosted(digest.site) as url:
        expect(visit(url + "nowhere/")).to_have_title("Page not found – Test digest")
        page = visit(url + "papers/2601.00001/", color_scheme="dark")
        expect(page.get_by_role("link", name="Skip to content")).to_have_count(1)
        assert (
            page.locator(".pd-bibtex span").evaluate_all(
                "all => new Set(all.map((e) => getComputedStyle(e).color)).size"
            )
            == 1
        )
