import json
import re
import subprocess
import sys
from collections import Counter

import pytest

from support import BIN, EXAMPLES, SHARED, Digest, run

FLOORS = {"headline": 0.39, "summary": 0.415, "tags": 0.29, "related": 0.345}


def words(text):
    return set(re.findall(r"[a-z]+", text.lower()))


def starting(papers, start):
    return next(paper for paper in papers if paper["abstract"].startswith(start))


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return Digest(tmp_path_factory.mktemp("examples")).export()


def test_headlines_summaries_and_results_use_the_abstracts_own_words(examples):
    assert len(examples) == 40
    for paper in examples:
        own = words(paper["abstract"]) | {"a", "an"}
        assert paper["title_is_derived"] and words(paper["title"]) <= own
        assert 1 <= len(paper["tags"]) <= 6 and len(paper["related"]) <= 5
        if not set("\\`$") & set(paper["abstract"]):
            assert paper["summary"][1:] in paper["abstract"]
            assert (paper["result"] or "") in paper["abstract"]


def test_one_paper_in_detail(examples):
    paper = starting(examples, "Large language models often")
    assert paper["title"].startswith("DragonCache: A KV cache eviction policy")
    assert paper["summary"].startswith("We introduce DragonCache")
    assert paper["result"].startswith("On the imaginary YawnBench")
    assert (paper["topic"], paper["named"]) == ("efficient inference", ["YawnBench"])
    assert paper["links"] == ["https://example.org/dragoncache"]


def test_the_closest_paper_comes_first(examples):
    assert starting(examples, "Which experts")["related"][0] == starting(examples, "A mixture of experts")["id"]


def test_a_paper_is_analysed_the_same_alone(examples, digest):
    digest.dump("one.txt", EXAMPLES[:1])
    [alone] = digest.export()
    assert all(alone[field] == examples[0][field] for field in ("title", "summary", "tags", "topic"))
    digest.run("build")
    assert "Nothing in this digest is close" in digest.page(alone["url"]).text


def test_spellings_of_a_phrase_are_one_tag(digest):
    text = (
        "{0} forget. We study why {0} lose old facts, and show that {0} trained on a small dataset recover them in {1}."
    )
    digest.dump(
        "a.jsonl",
        [
            {"id": f"2601.0000{n}", "abstract": text.format(form, n)}
            for n, form in enumerate(["LLM", "LLMs", "large language model"])
        ],
    )
    for paper in digest.export():
        assert "large language models" in paper["tags"]
        assert not {"LLM", "LLMs", "large language model"} & set(paper["tags"])


@pytest.mark.parametrize(
    "abstract",
    [
        "Pruning is popular. We show that magnitude pruning does not improve the robustness of neural networks. This holds at scale.",
        "Labels are costly. We propose a segmentation method without labels for cloud images. It runs fast.",
        "Many hope otherwise. We prove that no polynomial algorithm can learn parities under label noise. The proof is short.",
    ],
)
def test_a_headline_keeps_its_negation(digest, abstract):
    digest.dump("a.txt", [abstract])
    assert words(digest.export()[0]["title"]) & {"not", "no", "without"}


def test_a_common_acronym_is_not_taken_for_the_name(digest):
    digest.dump(
        "a.txt",
        [
            "Tuning matters. We study supervised fine-tuning (SFT) of small language models on noisy data. SFT helps, and SFT is cheap."
        ],
    )
    assert not digest.export()[0]["title"].startswith("SFT:")


def test_a_headline_is_not_cut_inside_a_ratio(digest):
    digest.dump(
        "a.txt",
        [
            "Scones are dense. We propose Crumb, a pruning format that splits each scone into a 2:4 sparse region and a dense region."
        ],
    )
    assert not digest.export()[0]["title"].endswith(" 2")


def test_a_publishers_own_topics_replace_ours(digest):
    digest.write("content/topics.yml", "Groups:\n  Creatures:\n    dragons: dragon, wyvern\n    ghosts:\n")
    digest.dump("a.txt", [EXAMPLES[0], EXAMPLES[13], EXAMPLES[27]])
    assert [paper["topic"] for paper in digest.export()] == ["dragons", "ghosts", None]


def test_the_semantic_model_changes_related_links_and_is_cached(examples, digest):
    digest.configure(semantic=True)
    papers = digest.export()
    assert [paper["related"] for paper in papers] != [paper["related"] for paper in examples]
    assert starting(papers, "Which experts")["related"][0] == starting(papers, "A mixture of experts")["id"]
    assert "Embedding" not in digest.run("export").stderr


def test_a_model_that_cannot_be_had_fails_the_build(digest):
    digest.configure(semantic=True, semantic_model="./nowhere")
    assert "'./nowhere' cannot be had" in digest.run("build", status=1).stderr


@pytest.mark.shared
def test_the_figures_do_not_drop():
    command = [sys.executable, SHARED / "tools/score.py", "--command", f"{BIN / 'paperdigest'} export {{}}"]
    figures = json.loads(subprocess.run(command, cwd=SHARED, capture_output=True, check=True).stdout)
    assert {name: figures[name] for name, floor in FLOORS.items() if figures[name] < floor} == {}


@pytest.mark.shared
def test_topics_spread_over_the_real_dumps(tmp_path):
    papers = map(json.loads, run("export", SHARED / "dumps", cwd=tmp_path).stdout.splitlines())
    topics = Counter(paper["topic"] for paper in papers)
    assert topics[None] < 0.05 * 431
    assert max(topics.values()) <= 431 / 5


@pytest.mark.shared
def test_another_field_gets_its_own_phrases_and_none_of_our_topics(digest):
    papers = digest.export(SHARED / "formats/zotero.ris", SHARED / "formats/embase.ris")
    assert {paper["topic"] for paper in papers} == {None}
    assert "inflammatory bowel disease" in {tag.lower() for paper in papers for tag in paper["tags"]}
