import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from support import EXAMPLES, Digest, hosted, made_up

OTHER_LANGUAGES = [
    "本文提出了一种用于识别虚构古代文字的图神经网络方法。实验结果表明，该方法在三个虚构数据集上显著优于现有方法。",
    "Мы предлагаем новый метод распознавания вымышленных снежинок. Эксперименты показывают, что он работает даже летом.",
    "Nous étudions la répartition des éléphants imaginaires dans les forêts de Brocéliande. Les résultats sont étonnants.",
]
FORMULA = (
    "We bound a very long fictional formula, $"
    + " + ".join(f"x_{{{n}}}^2" for n in range(40))
    + "$, at https://example.org/"
    + "a" * 90
)
TITLED = {
    "id": "2601.00001",
    "title": "=Teapots & Thimbles",
    "authors": ["Ada Fable"],
    "date": "2026-01-02",
    "journal": "Teapot Letters",
    "volume": "4",
    "pages": "10-19",
    "abstract": EXAMPLES[23],
}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(
                executable_path=shutil.which("chromium") or shutil.which("chromium-browser")
            )
        except Error:
            pytest.skip("no Chromium: put `chromium` on PATH, or run `.venv/bin/playwright install chromium`")
        expect.set_options(timeout=10_000)
        yield launched


@pytest.fixture(scope="session")
def three_issues(tmp_path_factory):
    """The latest issue has two pages: 30 examples, 100 made-up papers and one that was seen before."""
    digest = Digest(tmp_path_factory.mktemp("browser"))
    digest.write("content/pages/about.md", "# About\n\nWritten for the quokkas.")
    digest.dump("2026-01-01.txt", [*EXAMPLES[30:], *OTHER_LANGUAGES, FORMULA])
    digest.dump("2026-01-02.jsonl", [TITLED])
    digest.dump("2026-02-20.txt", EXAMPLES[:30] + made_up(100))
    digest.run("build")
    return digest


@pytest.fixture(scope="session")
def site(three_issues):
    with hosted(three_issues.site) as url:
        yield url


@pytest.fixture
def visit(browser):
    """Opens an address in a new profile. Any console error, or request to another host, fails the test."""
    contexts, faults = [], []

    def on_console(message):
        is_expected = "nowhere" in message.location["url"] or (
            open_page.may_fail_to_load and "Failed to load" in message.text
        )
        if message.type == "error" and not is_expected:
            faults.append(f"{message.text} at {message.location['url']}")

    def open_page(url, script=None, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(15_000)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith("http://127.0.0.1") or faults.append(request.url))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(url)
        return page

    open_page.may_fail_to_load = False
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
