"""`paperdigest write`. All but the last tests download the model, once."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperdigest.analysis.language.text import read_plain, stems_of
from paperdigest.errors import DigestError
from paperdigest.store import headlines
from paperdigest.writer import checks
from paperdigest.writer.source import JOINING_WORDS
from support import EXAMPLES

FRENCH = (
    "Nous étudions la répartition des éléphants imaginaires dans les forêts. Les résultats sont étonnants pour tous."
)


def stems(text):
    return [stem for word in text.lower().split() for stem in stems_of(word)]


def test_headlines_are_written_once_from_the_abstracts_words_and_yield_to_real_titles(digest):
    digest.dump("2026-01-01.txt", [*EXAMPLES[:8], FRENCH])
    digest.dump("2026-01-02.jsonl", [{"title": "A Real Title", "abstract": EXAMPLES[9]}])
    by_rules = digest.export()
    assert "Wrote headlines for 3 papers" in digest.run("write", "--limit", "3").stderr
    assert "`paperdigest write` can write better headlines for 6 papers" in digest.run("export").stderr
    assert "Wrote headlines for 6 papers" in digest.run("write").stderr
    assert "Nothing to write" in digest.run("write").stderr
    written = digest.export()
    assert [(p["url"], p["title_is_derived"]) for p in written] == [(p["url"], p["title_is_derived"]) for p in by_rules]
    changed = [paper for paper, old in zip(written, by_rules, strict=True) if paper["title"] != old["title"]]
    assert len(changed) >= 2 and all(paper in written[:8] for paper in changed)
    for paper in changed:
        content = [
            stem for stem in stems(paper["title"].rpartition(": ")[2]) if stem not in stems(" ".join(JOINING_WORDS))
        ]
        assert set(content) <= set(stems(paper["abstract"])) and len(set(content)) == len(content)
        assert f"{paper['id']} {paper['title']}\n" in (digest.folder / "content/headlines/2026-01-01.txt").read_text()
    assert written[0]["title"].startswith("DragonCache: ")
    digest.write("content/corrections.yml", f"{changed[0]['id']}: {{title: Corrected}}")
    assert "Corrected" in {paper["title"] for paper in digest.export()}


def test_without_the_model_it_says_so_and_the_build_goes_on(digest):
    digest.dump("a.txt", EXAMPLES[:1])
    digest.write("empty/README", "")
    digest.configure(headline_model="empty")
    assert re.search("the model '.*empty' cannot be had", digest.run("write", status=1).stderr)
    assert digest.export()[0]["title"].startswith("DragonCache")


def test_a_headline_that_was_mended_by_hand_is_used_as_text(digest):
    digest.dump("a.txt", EXAMPLES[:1])
    digest.write(
        "content/headlines/a.txt", f"\r\n{digest.export()[0]['id'].upper()}\tZoë’s <b>*dragons*\r\n".encode("utf-8-sig")
    )
    digest.run("build")
    assert "Zoë’s <b>*dragons*" in digest.page("").text and "derived headline" in digest.page("").text


@pytest.mark.parametrize(
    ("draft", "is_faithful"),
    [
        ("Cloud segmentation without labels", True),
        ("Cloud segmentation with labels", False),
        ("Segmentation of 40 clouds", True),
        ("Segmentation of 40 satellites", False),
        ("Cheap satellites for weather segmentation images", False),
        ("SAR images from synthetic aperture radar", False),
    ],
)
def test_a_draft_keeps_negations_numbers_and_compounds(draft, is_faithful):
    text = read_plain(
        "Weather matters to all of those who fly satellites. We propose cloud segmentation without labels, tried on 40 clouds. "
        "It is cheap to run, as it needs only the SAR images of a synthetic aperture radar."
    )
    assert checks.is_faithful(tuple(draft.split()), text) == is_faithful


@given(st.lists(st.sampled_from(["0123456789ab", " ", "\t", "\n", "#", "format 2", "A headline", "\x1b"])))
def test_any_file_of_headlines_is_read_or_refused_with_its_line(pieces):
    try:
        found = headlines.parse("".join(pieces).encode(), "file")
    except DigestError as error:
        assert error.line
    else:
        assert found.keys() <= {"0123456789ab"} and all(map(str.isprintable, found.values()))
