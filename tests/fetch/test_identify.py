import datetime
import re

from finders import SERVICES, finders
from support import EXAMPLES, broken_links


def real(number, abstract=None):
    return {
        "id": f"2512.{number:05}",
        "title": f"The Real Title {number}",
        "authors": ["Ada Fable"],
        "date": "2025-12-01",
        "abstract": abstract or EXAMPLES[number],
    }


def titles(digest):
    return [None if paper["title_is_derived"] else paper["title"] for paper in digest.export()]


def test_each_service_is_asked_in_turn_and_papers_keep_their_address_and_issue(digest):
    digest.dump("2026-01-05.txt", [EXAMPLES[0], EXAMPLES[1].replace("$\\", "").replace("$", ""), *EXAMPLES[2:6]])
    assert "`paperdigest identify` can look up 6 papers" in digest.run("build").stderr
    before = digest.export()
    with finders(
        digest, arxiv=[real(0), real(1)], huggingface=[real(2)], openalex=[real(3)], europepmc=[real(4)]
    ) as asked:
        assert "Identified 5 of 6 papers" in digest.run("identify").stderr
        assert list(dict.fromkeys(asked)) == list(SERVICES) and asked.count("arxiv") <= 3
        asked.clear()
        digest.run("build", "--strict")
        assert asked == []
    after = digest.export()
    assert titles(digest) == [*(f"The Real Title {number}" for number in range(5)), None]
    assert [(paper["id"], paper["sources"]) for paper in after] == [(paper["id"], paper["sources"]) for paper in before]
    assert {(tuple(paper["authors"]), paper["published"]) for paper in after[:5]} == {(("Ada Fable",), "2025-12-01")}
    assert [path.name for path in (digest.site / "issues").glob("*/")] == ["2026-01-05"]
    assert "6 new papers" in digest.page("").text and not broken_links(digest.site)


def test_a_hit_that_only_shares_a_phrase_or_has_a_rival_is_refused(digest):
    digest.dump("a.txt", EXAMPLES[:2])
    lookalike = real(7, ". ".join(EXAMPLES[0].split(". ")[:2]) + ". " + EXAMPLES[7])
    with finders(digest, arxiv=[lookalike, real(8, EXAMPLES[1]), real(9, EXAMPLES[1])]):
        digest.run("identify")
    assert titles(digest) == [None, None]


def test_misses_are_asked_about_again_after_growing_gaps(digest):
    def requests_when_last_asked(days_ago):
        file = digest.folder / "content/identified/.misses.txt"
        day = datetime.datetime.now(datetime.UTC).date() - datetime.timedelta(days_ago)
        file.write_text(re.sub(r"\d{4}-\d\d-\d\d", str(day), file.read_text()))
        asked.clear()
        digest.run("identify")
        return len(asked)

    digest.dump("a.txt", EXAMPLES[:1])
    with finders(digest) as asked:
        digest.run("identify")
        assert [bool(requests_when_last_asked(days)) for days in (0, 1, 2, 3, 8)] == [False, True, False, True, False]
        digest.write("content/identified/.misses.json", "[")
        assert ".misses.json:1: this file is damaged" in digest.run("identify", status=1).stderr


def test_a_failing_service_loses_nothing_and_counts_no_miss(digest):
    digest.dump("a.txt", EXAMPLES[:3])
    with finders(digest, lambda name, _: name == "arxiv" and 406, arxiv=[real(0)], huggingface=[real(1)]):
        assert "arXiv failed. Identified 1 of 3" in digest.run("identify", status=1).stderr
    with finders(digest, lambda _, number: number == 1 and 503, arxiv=[real(0)]):
        digest.run("identify")
    assert titles(digest) == ["The Real Title 0", "The Real Title 1", None]


def test_it_takes_a_limit_and_the_workflow_sends_nothing_unless_told_to(digest):
    digest.dump("a.txt", EXAMPLES[:3])
    with finders(digest, arxiv=list(map(real, range(3)))) as asked:
        digest.run("identify", "--if-enabled")
        assert asked == []
        digest.write(
            "mkdocs.yml", (digest.folder / "mkdocs.yml").read_text().replace('{"fetch"', '{"identify": true, "fetch"')
        )
        digest.run("identify", "--if-enabled", "--limit", "2")
    assert titles(digest).count(None) == 1


def test_a_hit_that_a_correction_refuses_is_not_saved_again(digest):
    digest.dump("a.txt", EXAMPLES[:1])
    with finders(digest, arxiv=[real(0)]):
        digest.run("identify")
        digest.write("content/corrections.yml", f"{digest.export()[0]['id']}: {{not_same_as: [2512.00000]}}")
        assert "Identified 0 of 1" in digest.run("identify").stderr
    assert titles(digest) == [None]
    digest.run("build", "--strict")


def test_phrases_too_long_for_one_request_line_do_not_block_the_others(digest):
    words = "снежинки вымышленные распознавание исследование предлагаем эксперименты результаты показывают".split()
    russian = [" ".join(f"{word}{'я' * n}" for word in words * 3) + "." for n in range(19)]
    paper = {
        "id": "2601.00001",
        "title": "Dragons",
        "abstract": EXAMPLES[0],
        "authors": ["Ada Fable"],
        "date": "2026-01-01",
    }
    digest.dump("a.txt", [EXAMPLES[0], *russian])
    with finders(digest, arxiv=[paper]):
        assert "Identified 1 of 20" in digest.run("identify").stderr


def test_openalex_alone_gets_the_key_and_its_spent_budget_is_a_note(digest):
    digest.dump("a.txt", EXAMPLES[:2])
    keys = []
    with finders(digest, fault=lambda service, _: 429 * (service == "openalex"), keys=keys) as asked:
        report = digest.run("identify", env={"OPENALEX_API_KEY": "sesame"}).stderr
    assert "note: OpenAlex's budget" in report and asked.count("openalex") == 1 and "europepmc" in asked
    assert {pair for pair in keys if pair[1]} == {("openalex", "Bearer sesame")}
