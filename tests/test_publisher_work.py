"""Nothing that the publisher wrote is lost: not in a merge, a newsletter or a line of YAML."""

import json

import pytest

from finders import finders
from paperdigest.store import written
from support import EXAMPLES, Digest, git


@pytest.mark.slow
@pytest.mark.parametrize("way", ["--no-rebase", "--rebase"])
def test_two_clones_merge_without_conflict_and_a_persons_line_wins(digest, tmp_path, way):
    digest.dump("2026-01-01.txt", EXAMPLES[:1])
    digest.write(".gitignore", "site\n.cache\ncontent/generated\n")
    for arguments in (
        ["init", "-b", "main"],
        ["add", "."],
        ["commit", "-m", "Start"],
        ["clone", ".", tmp_path / "other"],
    ):
        git(digest.folder, *arguments)
    other, id = Digest(tmp_path / "other"), digest.export()[0]["id"]
    for number, clone in enumerate((digest, other), start=2):
        clone.dump(f"2026-01-0{number}.txt", EXAMPLES[number : number + 1])
        clone.run("write")
        with finders(clone):
            clone.run("identify")
        clone.configure()
        clone.run("build")
        if clone is other:
            file = clone.folder / "content/headlines/2026-01-01.txt"
            file.write_text(f"{written.HEADLINES.header}\n{id} Mended by a person\n")
        git(clone.folder, "add", ".")
        git(clone.folder, "commit", "-m", "A day")
    git(other.folder, "pull", way, "--no-edit")
    other.run("build", "--strict")
    assert [paper["title"] == "Mended by a person" for paper in other.export()] == [True, False, False]


def test_picks_notes_and_the_introduction_reach_every_newsletter(digest):
    papers = [{"id": f"2601.0000{n}", "title": f"Paper {n}", "abstract": EXAMPLES[n]} for n in range(5)]
    digest.dump("2026-01-01.jsonl", papers[:1])
    digest.dump("2026-01-02.jsonl", papers)
    fixes = "2601.00003: {pick: true}\n2601.00000: {pick: true}\n2601.00001: {pick: true}\n2601.00004:\n  note: Ranked #1 here\n"
    digest.write("content/corrections.yml", fixes)
    digest.write(
        "content/introductions/2026-01-02.md",
        f"A **fine** [day][a]. {'More words. ' * 400}The end.\n\n[a]: papers/2601.00002.md",
    )
    for form in ("markdown", "html", "slack"):
        letter = digest.run("newsletter", "--format", form).stdout
        assert letter.index("Paper 3") < letter.index("Paper 0") < letter.index("Paper 1") < letter.index("Ranked")
        assert "The end." in letter and "papers/2601.00002.md" not in letter
    assert (
        "A *fine* <https://example.org/digest/papers/2601.00002/|day>."
        in json.loads(letter)["blocks"][1]["text"]["text"]
    )
    assert "corrections.yml:5: YAML takes “#1 here” for a comment" in digest.run("export").stderr


def test_a_draft_stays_private_and_an_introduction_without_an_issue_is_told(digest):
    digest.dump("2026-01-02.txt", EXAMPLES[:1])
    digest.write("content/introductions/2026-01-02_draft.md", "Unfinished")
    digest.write("content/introductions/2026-01-01.md", "Orphan")
    assert "2026-01-01.md: no issue has this date" in digest.run("build").stderr
    assert "Unfinished" not in digest.page("").text


@pytest.mark.slow
def test_on_a_monday_the_weekly_letter_is_of_the_week_that_ended(digest):
    digest.dump("2026-01-09.txt", EXAMPLES[:1])
    digest.dump("2026-01-12.txt", EXAMPLES[1:2])
    for day, week in ((12, "5 January"), (13, "12 January")):
        code = f"from paperdigest import cli; from types import SimpleNamespace as N; import datetime as d; cli.datetime = N(date=N(today=lambda: d.date(2026, 1, {day}))); cli.main()"
        assert f"Week of {week}" in digest.run("-c", code, "newsletter", "--week", program="python").stdout


def test_a_setting_that_a_later_line_undoes_is_told(digest):
    digest.dump("a.txt", EXAMPLES[:1])
    settings = "site_name: A\ndocs_dir: content/pages\ntheme: material\nplugins:\n  - paperdigest:\n"
    digest.write("mkdocs.yml", settings + "      interests: [dragons]\n      picks: 3\n      interests: []\n")
    assert "mkdocs.yml:6: 'interests' is given again on line 8, which wins" in digest.run("build").stderr
