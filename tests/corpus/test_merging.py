import itertools
import re

import pytest

from paperdigest.corpus import merging
from paperdigest.model import Record
from paperdigest.readers.identity import own_id
from support import EXAMPLES, broken_links

A, B = EXAMPLES[0], EXAMPLES[1]
CUT = " ".join(A.split()[:30])


def merged(*records):
    return merging.merge([("dump", record) for record in records])


def test_ids_are_frozen():
    assert own_id(Record("Any text", arxiv_id="quant-ph/0201082", doi="10.1/x")) == "quant-ph/0201082"
    assert own_id(Record("Any text", doi="10.1234/ABC")) == "13df6ab9583d"
    assert own_id(Record(r"Straße, $\alpha$ 42 深度!")) == own_id(Record("STRASSE alpha\n42深度")) == "e92a04a8131e"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Record(A, arxiv_id="2601.00001"), Record(B, arxiv_id="2601.00001")),
        (Record(A, arxiv_id="2601.00001", doi="10.1234/a"), Record(B, doi="10.1234/a")),
        (Record(B), Record(re.sub(r"\$\\times\$", "x", B))),
        (Record(A), Record(A.replace("61%", "64%").replace("often", "sometimes") + " We thank the dragons.")),
        (Record(CUT + "…"), Record(A)),
        (Record(A, title="Dragons", doi="10.1234/preprint"), Record(A, title="DRAGONS", doi="10.1234/article")),
    ],
)
def test_records_of_one_paper_merge_under_the_earliest_id(one, other):
    [paper] = merged(one, other)
    assert paper.id == own_id(one)
    assert len(paper.record.abstract) > len(CUT) + 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Record(A, title="One title"), Record(B, title="One title")),
        (Record(A), Record(f"{CUT} {B}")),
        (Record(A, arxiv_id="2601.00001"), Record(A, arxiv_id="2601.00002")),
        (Record(A), Record(A.replace("DragonCache", "WyvernStore").replace("dragoncache", "wyvernstore"))),
    ],
)
def test_different_papers_stay_apart(one, other):
    assert len(merged(one, other)) == 2


def test_a_shared_opening_does_not_bridge_two_papers():
    for order in itertools.permutations([Record(CUT), Record(A), Record(f"{CUT} {B}")]):
        assert len(merged(*order)) == 3


@pytest.mark.slow
def test_a_bare_abstract_gains_its_title_at_the_same_address(digest):
    digest.dump("2026-01-02.txt", [A, B])
    [before, _] = digest.export()
    digest.dump(
        "2026-01-03.jsonl", [{"id": "2601.00001", "title": "The Real Title", "authors": ["Ada Fable"], "abstract": A}]
    )
    digest.run("build")
    [after, _] = digest.export()
    assert (before["title_is_derived"], after["title_is_derived"]) == (True, False)
    assert (after["id"], after["title"], after["authors"]) == (before["id"], "The Real Title", ["Ada Fable"])
    assert f"../../{after['url']}" in digest.page("papers/2601.00001").links
    assert "Seen before in 2 January 2026" in digest.page("").text

    digest.dump("2026-01-01.jsonl", [{"doi": "10.1234/earlier", "abstract": A}])
    digest.run("build")
    earliest = digest.export()[0]
    assert earliest["id"] != before["id"]
    assert all(f"../../{earliest['url']}" in digest.page(url).links for url in (before["url"], "papers/2601.00001"))
    assert not broken_links(digest.site)


def test_a_revision_with_another_ending_merges():
    start = f"{A.partition(' On the imaginary')[0]} Each dragon is given a numbered perch, and the perches are swept when the story turns to supper or to sleep."
    endings = (
        " We tried it on nine tales, and readers noticed nothing amiss in any of them at all.",
        " Across four new benchmarks it halves memory, beats three strong baselines and scales to whole sagas.",
    )
    assert len(merged(*(Record(start + ending) for ending in endings))) == 1
    assert len(merged(Record(start + endings[0]), Record(start + endings[1] + " " + B.partition(". ")[0]))) == 2


@pytest.mark.parametrize("dois", [("10.5555/a", "10.5555/b"), ("", "")])
@pytest.mark.slow
def test_one_boilerplate_abstract_under_two_titles_never_passes_on_an_address(digest, dois):
    for name, title, doi in zip("ab", ("Moths of the Lane", "Bread Without Ovens"), dois, strict=True):
        digest.dump(f"{name}.jsonl", [{"title": title, "doi": doi, "abstract": A}])
    first, second = digest.export()
    digest.write("content/corrections.yml", f"{first['id']}: {{note: On the moths}}")
    digest.run("build")
    (digest.folder / "content/dumps/a.jsonl").unlink()
    digest.run("build")
    assert [(paper["id"], paper["note"]) for paper in digest.export()] == [(second["id"], None)]
    assert not (digest.site / first["url"]).exists()


def test_a_guessed_title_ranks_below_a_stated_one(digest):
    digest.dump("2026-01-01.jsonl", [{"title": "Forty Dragons", "abstract": A}])
    digest.dump("2026-01-02.txt", [f"Worth a second look\n{A}"])
    assert [paper["title"] for paper in digest.export()] == ["Forty Dragons"]
