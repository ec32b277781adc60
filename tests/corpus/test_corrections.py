import pytest

from support import EXAMPLES


def test_corrections_apply_by_id(digest):
    digest.dump("a.txt", [*EXAMPLES[:5], EXAMPLES[4].replace("simulated", "small")])
    digest.dump(
        "b.jsonl", [{"id": "2601.10000", "abstract": EXAMPLES[9]}, {"id": "2601.00002", "abstract": EXAMPLES[4]}]
    )
    one, hidden, kept, absorbed, umbrella, _ = before = digest.export()
    digest.write(
        "content/corrections.yml",
        f"""{one["id"]}:
  Title: "Dragons: a study"
  topic: Robotics
  add tags: [LLMs, "A*"]
  remove_tags: [{one["tags"][1]}]
{hidden["id"]}: {{hide: yes}}
{kept["id"]}: {{same_as: {absorbed["id"]}}}
https://example.org/digest/papers/{umbrella["id"]}/: {{not_same_as: [2601.00002v1]}}
2601.10000: {{title: No}}
ffffffffffff: {{hide: true}}
""",
    )
    papers = {paper["id"]: paper for paper in digest.export()}
    assert papers.keys() == {paper["id"] for paper in before} - {hidden["id"], absorbed["id"]} | {"2601.00002"}
    fixed = papers[one["id"]]
    assert (fixed["title"], fixed["title_is_derived"], fixed["topic"]) == ("Dragons: a study", False, "robotics")
    assert fixed["tags"][:3] == ["robotics", "large language models", "A*"]
    assert papers["2601.10000"]["title"] == "No"
    assert len(papers[kept["id"]]["sources"]) == 2
    report = digest.run("build", "--strict", status=1).stderr
    assert "corrections.yml:10: no paper has the id 'ffffffffffff'" in report


def test_a_tag_can_be_removed(digest):
    digest.dump("a.txt", EXAMPLES[:1])
    [paper] = digest.export()
    digest.write("content/corrections.yml", f"{paper['id']}:\n  remove_tags: {paper['tags'][-1].upper()}\n")
    assert digest.export()[0]["tags"] == paper["tags"][:-1]


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({"keep": {"words": ["dragon"]}}, [0]),
        ({"keep": {"categories": ["cs"]}, "leave_out": {"categories": "cs.CV"}}, [0]),
        ({"leave_out": {"topics": ["Vision and multimodal"]}}, [0, 2]),
    ],
)
def test_settings_keep_or_leave_out_and_the_report_counts(digest, settings, kept):
    texts = [EXAMPLES[0], EXAMPLES[13], EXAMPLES[27]]
    digest.dump(
        "a.jsonl",
        [{"abstract": a, "categories": c} for a, c in zip(texts, ["cs.CL", "cs.CV cs.AI", "stat.ML"], strict=True)],
    )
    digest.configure(**settings)
    assert [paper["abstract"] for paper in digest.export()] == [texts[index] for index in kept]
    assert f"{3 - len(kept)} left out" in digest.run("export").stderr


def test_a_correction_gives_a_bare_paper_its_citation(digest):
    digest.dump("a.txt", EXAMPLES[:1])
    [before] = digest.export()
    given = "{title: Dragons, arxiv_id: 'https://arxiv.org/abs/2601.10000v2', doi: 'doi:10.5555/ABC', authors: 'Fable, Ada; Myth, Bo', url: 'https://example.org/p', published: 3 March 2026, summary: Ours.}"
    digest.write("content/corrections.yml", f"{before['id']}: {given}")
    [after] = digest.export()
    expected = {"id": before["id"], "arxiv_id": "2601.10000", "doi": "10.5555/abc", "authors": ["Ada Fable", "Bo Myth"]}
    assert after == after | expected | {
        "paper_url": "https://example.org/p",
        "published": "2026-03-03",
        "summary": "Ours.",
    }
    digest.write("content/corrections.yml", f"{before['id']}:\n  published: 02/03/2026")
    assert "corrections.yml:2: '02/03/2026'" in digest.run("export", status=1).stderr
