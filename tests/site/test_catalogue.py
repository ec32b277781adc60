"""A day plans only what it touches, and the catalogue is only a cache."""

import json

import pytest

from paperdigest.render.papers import PAPERS_A_FILE
from support import EXAMPLES, ROOT, files_of, made_up

MARKED = ("paper", "issue", "map", "dump", "week", "tag")


def mark_each_rendering(digest):
    """So that a page which is planned again comes out different."""
    for name in MARKED:
        template = (ROOT / f"site_templates/pages/{name}.md.j2").read_text(encoding="utf-8")
        digest.write(f"site_templates/pages/{name}.md.j2", template + "\n{{ range(10**12)|random }}\n")


def planned_again(digest):
    before = files_of(digest.folder / "content/generated")
    digest.run("generate")
    after = files_of(digest.folder / "content/generated")
    return {name for name in before if name.endswith(".md") and before[name] != after.get(name)}


def test_a_day_plans_its_own_pages_and_the_lists_that_it_added_to(digest):
    mark_each_rendering(digest)
    digest.dump("2026-01-05.txt", EXAMPLES[:20])
    digest.dump("2026-01-06.txt", EXAMPLES[20:30])
    digest.run("generate")
    digest.dump("2026-01-13.txt", EXAMPLES[30:])
    changed = planned_again(digest)
    lists = {name for name in changed if name.startswith("tags/") and name != "tags/index.md"}
    fronts = {name for name in changed if name.count("/") < 2 and name.endswith("index.md")}
    topics = {name for name in changed if name.startswith("topics/")}
    assert changed - lists - fronts - topics == {"issues/2026-01-06/index.md"}  # for its link to the next
    new_ids = [paper["id"] for paper in digest.export()[30:]]
    generated = digest.folder / "content/generated"
    assert lists and all(any(id in (generated / name).read_text() for id in new_ids) for name in lists)
    assert len(lists) < len(list(generated.glob("tags/*.md"))) - 1


def test_a_title_that_arrives_later_redoes_the_pages_that_show_the_paper(digest):
    mark_each_rendering(digest)
    digest.dump("2026-01-05.txt", EXAMPLES[:30])
    digest.run("generate")
    papers = digest.export()
    titled = next(paper for paper in papers if any(paper["id"] in other["related"] for other in papers))
    digest.dump("2026-01-13.jsonl", [{"title": "At Last a Title", "abstract": titled["abstract"]}])
    showing = {f"papers/{each['id']}.md" for each in papers if titled["id"] in (each["id"], *each["related"])}
    assert {name for name in planned_again(digest) if name.startswith("papers/")} == showing
    assert all("At Last a Title" in (digest.folder / "content/generated" / name).read_text() for name in showing)


@pytest.mark.slow
def test_a_full_file_of_newer_links_still_gains_the_later_ones(digest):
    digest.dump("2026-01-05.txt", [*EXAMPLES[:20], *made_up(PAPERS_A_FILE)])
    digest.run("generate")
    digest.dump("2026-01-06.txt", EXAMPLES[20:])
    digest.run("generate")
    papers = digest.export()
    early, later = {paper["id"] for paper in papers[:20]}, papers[-len(EXAMPLES[20:]) :]
    linking = {paper["id"] for paper in later if early & set(paper["related"])}
    assert linking and linking <= set((digest.folder / "content/generated/data/newer/0.txt").read_text().split())


def test_a_changed_issue_is_edited_again_with_the_later_ones_alone(digest):
    for day in range(1, 5):
        digest.dump(f"2026-01-0{day}.txt", made_up(3, seed=day))
    assert "Editing 4 issues" in digest.run("export").stderr
    digest.dump("2026-01-03.txt", made_up(4, seed=3))
    report = digest.run("export").stderr
    assert "Analysing 1 paper " in report and "Editing 2 issues" in report
    (digest.folder / "content/dumps/2026-01-04.txt").unlink()
    done = digest.run("export")
    assert "Editing" not in done.stderr and len(done.stdout.splitlines()) == 10


def test_a_preview_leaves_the_catalogue_as_it_is(digest):
    digest.dump("2026-01-01.txt", EXAMPLES[:3])
    digest.run("export")
    assert len(digest.export(digest.write("other.txt", EXAMPLES[9]))) == 1
    assert "Editing" not in digest.run("export").stderr


@pytest.mark.parametrize(
    "mishap",
    [
        lambda file: file.write_bytes(file.read_bytes().replace(b"DragonCache", b"DragonCrash")),
        lambda file: file.write_bytes(file.read_bytes()[:9000]),
        lambda file: file.unlink(),
    ],
    ids=["one word", "cut", "lost"],
)
def test_a_damaged_catalogue_is_made_again_without_a_new_analysis(digest, mishap):
    digest.dump("2026-01-01.txt", EXAMPLES[:3])
    before = digest.run("export").stdout
    mishap(digest.folder / ".cache/paperdigest/catalogue.sqlite")
    after = digest.run("export")
    assert after.stdout == before and "Editing 1 issue" in after.stderr and "Analysing" not in after.stderr


def test_addresses_whose_lines_were_lost_return_to_the_ledger(digest):
    digest.dump("2026-01-01.txt", EXAMPLES[:20])
    digest.run("generate")
    ledger = digest.folder / "content/ledger.jsonl"
    lines = ledger.read_text().splitlines()
    ledger.write_text("\n".join(line for line in lines if "page" not in json.loads(line)))
    digest.run("generate")
    assert sorted(ledger.read_text().splitlines()) == sorted(lines)


def test_overrides_still_find_a_papers_fields_under_their_released_names(digest):
    fields = (
        "entry.title_is_derived entry.summary entry.note entry.own_summary entry.code_url entry.written.did "
        "entry.paper.id entry.paper.record.title entry.paper.sources[0].dump entry.analysis.genre "
        "brief.is_derived brief.authors[0] brief.note brief.summary listing.genre listing.issue issues[0].label"
    ).split()
    template = "".join(f"{{{{ paper.{field} }}}}|" for field in fields)
    digest.write("site_templates/pages/paper.md.j2", template + "{{ [paper]|map(attribute='brief.note')|first }}")
    digest.dump("2026-01-01.jsonl", [{"id": "2601.00001", "title": "T", "authors": ["A B"], "abstract": EXAMPLES[0]}])
    digest.write("content/corrections.yml", "'2601.00001': {note: N, summary: S}")
    digest.run("generate")
    (paper,) = digest.export()
    assert (digest.folder / "content/generated/papers/2601.00001.md").read_text().split("|") == [
        *("False", "S", "N", "S", paper["code_url"] or "", "", "2601.00001", "T", "2026-01-01.jsonl", paper["genre"]),
        *("False", "A B", "N", "S", paper["genre"], "2026-01-01", "1 January 2026", "N"),
    ]
