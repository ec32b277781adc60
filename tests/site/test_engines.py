"""The docs folder under plain MkDocs and Zensical, and the plugin among MkDocs' settings and other plugins."""

import os
import random
import re
import shutil

import pytest

from paperdigest.markup.prose import parse
from support import EXAMPLES, ROOT, SETTINGS, Html, broken_links, files_of, git

HAZARDS = [
    *"*_`#|<>&!+:~^=",
    "[x](y)",
    "{: .a }",
    "{#b}",
    "{{ x }}",
    "{% y %}",
    "1.",
    "[^1]",
    ":smile:",
    "==so==",
    "<b>",
    "S_n",
    "f^*",
    "word",
]


def pages_of(site):
    return {name for name in files_of(site) if name.endswith(("index.html", "feed.xml"))}


@pytest.mark.slow
def test_every_engine_builds_the_same_pages_with_every_character_as_typed(digest):
    chooser = random.Random(0)
    texts = [
        f"{chooser.choice(HAZARDS)} Case{n} {''.join(chooser.choice(HAZARDS) + chooser.choice(['', ' ']) for _ in range(14))} end"
        for n in range(25)
    ]
    digest.dump("2026-01-01.txt", EXAMPLES[30:33])
    digest.dump(
        "2026-01-02.jsonl", [{"id": f"2601.{n:05}", "title": text, "abstract": text} for n, text in enumerate(texts)]
    )
    digest.dump(
        "2026-01-03.jsonl",
        [
            {"id": "2601.00099", "abstract": EXAMPLES[0]},
            *({"abstract": text} for text in EXAMPLES[:2] + EXAMPLES[20:22]),
        ],
    )
    digest.write("content/pages/team.md", "# The team\n\nSee [the tags](tags/index.md).")
    digest.configure(full_issues=2)
    digest.run("generate")
    settings, plain = "content/generated.yml", digest.folder / "content/generated-site"
    assert "paperdigest:" not in (digest.folder / settings).read_text()
    sites = []
    for site, arguments, program in (
        (digest.site, ["--strict"], None),
        (digest.site, ["--strict", "--engine", "zensical"], None),
        (plain, ["--strict", "-f", settings], "mkdocs"),
        (plain, ["-f", settings], "zensical"),
    ):
        shutil.rmtree(site, ignore_errors=True)
        digest.run("build", *arguments, program=program)
        assert not broken_links(site) and (site / "data/search/index.json").exists()
        for number, text in enumerate(texts):
            page = Html((site / f"papers/2601.{number:05}/index.html").read_text(encoding="utf-8"))
            assert page.text.count(" ".join(parse(" ".join(text.split())).text.split())) >= 2, (program, arguments)
        sites.append(pages_of(site))
    assert all(each == sites[0] for each in sites)


@pytest.mark.shared
def test_the_real_paper_pages_are_markdown(real_dumps):
    bodies = [
        file.read_text(encoding="utf-8").split("\n---\n", 1)[1]
        for file in (real_dumps.folder / "content/generated/papers").iterdir()
    ]
    blocks = [block for body in bodies for block in re.sub(r"<math.*?</math>", "", body).split("\n\n")]
    raw = [block for block in blocks if re.match(r"<(?:p|div|section|ul|details|header)\b", block)]
    assert sum(map(len, raw)) < sum(map(len, blocks)) / 10


def test_the_markdown_is_that_of_the_golden_files(digest):
    """After a change to a template, run with UPDATE_GOLDEN=1 and read the diff."""
    real = {
        "id": "2601.00001",
        "title": "Queues for *Experts*",
        "authors": ["Ada Fable", "Bo Myth"],
        "date": "2026-01-02",
        "abstract": EXAMPLES[20],
    }
    digest.dump("2026-01-02.jsonl", [real, {"abstract": EXAMPLES[21]}, {"title": "No abstract"}])
    digest.dump("2026-01-03.txt", [EXAMPLES[1], EXAMPLES[21]])
    digest.run("generate")
    files, golden = files_of(digest.folder / "content/generated"), ROOT / "tests/golden"
    # A paper's vector and its place on the map are the models' work, and may differ in the last digit between machines.
    pages = {
        name: re.sub(rb'data-vector="[^"]*"', b'data-vector=""', data)
        for name, data in files.items()
        if name.endswith(".md") and "/map/" not in name
    }
    if os.environ.get("UPDATE_GOLDEN"):
        shutil.rmtree(golden, ignore_errors=True)
        for name, data in pages.items():
            (golden / name).parent.mkdir(parents=True, exist_ok=True)
            (golden / name).write_bytes(data)
    assert {name: data.decode() for name, data in pages.items()} == {
        name: data.decode() for name, data in files_of(golden).items()
    }


@pytest.mark.slow
def test_settings_are_inherited_and_come_from_the_environment(digest):
    digest.dump("a.txt", EXAMPLES[:2])
    digest.write(
        "base.yml",
        SETTINGS + "plugins:\n  paperdigest:\n    enabled: !ENV [IS_ON, true]\n    leave_out: {words: !ENV UNWANTED}\n",
    )
    digest.write("mkdocs.yml", "INHERIT: base.yml\nsite_name: The heir\n")
    assert "1 left out" in digest.run("build", env={"UNWANTED": "dragon"}).stderr
    assert "The heir" in digest.page("").text
    digest.run("build", "-d", "plain", program="mkdocs", env={"IS_ON": "false"})
    assert (digest.folder / "plain/404.html").exists() and not (digest.folder / "plain/papers").exists()
    digest.write("base.yml", SETTINGS + "plugins:\n  paperdigest:\n    pics: 3\n")
    assert "base.yml:7: 'pics' is not known here. Did you mean 'picks'?" in digest.run("build", status=1).stderr


@pytest.mark.parametrize("engine", ["mkdocs", "zensical"])
def test_materials_own_settings_show(digest, engine):
    digest.dump("a.txt", EXAMPLES[:1])
    digest.write("content/pages/logo.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
    theme = "{name: material, logo: logo.svg, font: {text: Lora}}"
    more = "repo_url: https://example.org/code\nextra: {social: [{icon: fontawesome/brands/mastodon, link: 'https://example.org/@us'}]}\n"
    digest.write("mkdocs.yml", SETTINGS.replace("{name: material}", theme) + more + "plugins: [paperdigest]")
    digest.run("build", "--engine", engine)
    page = digest.page(digest.export()[0]["url"])
    assert "../../logo.svg" in page.loads and any("family=Lora" in each for each in page.loads)
    assert {"https://example.org/code", "https://example.org/@us"} <= set(page.links)


def test_a_plugin_that_reads_git_works_on_the_publishers_pages(digest):
    digest.dump("a.txt", EXAMPLES[:1])
    digest.write("content/pages/team.md", "# The team")
    digest.write(
        "mkdocs.yml",
        SETTINGS
        + "plugins: [paperdigest, git-revision-date-localized: {type: iso_date, enable_parallel_processing: false}]",
    )
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(digest.folder, *arguments, day="2026-02-03")
    digest.run("build")
    assert "2026-02-03" in digest.page("team").text and "DragonCache" in digest.page("").text


def test_an_override_is_checked_and_parsed_as_markdown(digest):
    digest.dump("a.txt", EXAMPLES[20:22])
    numbered = "<!-- links -->\n{% for other in related %}\n1. [{{ other.title|md }}]({{ other.path|link }})\n{% endfor %}\n<!-- /links -->\n"
    digest.write(
        "site_templates/pages/paper.md.j2", numbered + "\n<!-- links -->\n- [Lost](nowhere.md)\n<!-- /links -->"
    )
    for _ in range(2):  # also with the first build's pages in the cache
        assert "nowhere.md" in digest.run("build").stderr
    digest.run("build", "--strict", status=1)
    one, other = digest.export()
    assert "ol" in digest.page(one["url"]).tags and f"../{other['id']}/" in digest.page(one["url"]).links


@pytest.mark.slow
def test_our_quicker_rendering_gives_the_bytes_of_mkdocs_own(digest):
    chooser = random.Random(1)
    odd = [
        f"{' '.join(chooser.choices([*HAZARDS, '$x_1$', 'https://a.org/(b)', '**so**', chr(92)], k=12))} Case{n}"
        for n in range(40)
    ]
    digest.dump(
        "2026-01-01.jsonl",
        [
            {"id": f"2601.{n:05}", "title": text, "authors": [text], "abstract": f"{text} {EXAMPLES[n]}"}
            for n, text in enumerate(odd)
        ],
    )
    digest.write(
        "content/introductions/2026-01-01.md",
        "See [this](papers/2601.00001.md#title), <b>all</b>.\n\n> A quote\n\n    code",
    )
    digest.dump("2026-01-02.txt", EXAMPLES[:9])
    digest.run("build", "--strict")
    ours = {name: data for name, data in files_of(digest.site).items() if name.endswith(".html")}
    # With a hook, MkDocs' own loop and its own Markdown make every page.
    digest.write("watch.py", "def on_page_content(html, page, **_):\n    open('seen', 'a').write(page.url + ' ')\n")
    digest.write("mkdocs.yml", (digest.folder / "mkdocs.yml").read_text() + "hooks: [watch.py]\n")
    shutil.rmtree(digest.site)
    digest.run("build", "--strict")
    assert "papers/2601.00001/" in (digest.folder / "seen").read_text().split()
    assert {name: (digest.site / name).read_text(encoding="utf-8") for name in ours} == {
        name: data.decode() for name, data in ours.items()
    }
