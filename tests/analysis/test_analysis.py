import json
import re
import subprocess
import sys
from collections import Counter

import pytest

from paperdigest.analysis.language.text import FUNCTION_WORDS
from paperdigest.analysis.similarity import semantic
from support import BIN, EXAMPLES, SHARED, Digest, made_up
from training import figures, labels

FLOORS = {"headline": 0.38, "summary": 0.39, "tags": 0.31, "related": 0.4}
LABELLED_FLOORS = {
    "papers with a tag": 0.99,
    "tags that are right": 0.92,
    "genres shown that are right": 0.9,
    "headlines fit to print, on a first build": 0.72,
    "findings that are right": 0.9,
    "picks for a phrase that are on it": 0.88,
}
# Each with words that its headline may hold only together with the last ones.
NEGATED = [
    (
        "Pruning is popular. We show that magnitude pruning does not improve the robustness of neural networks. This holds at scale.",
        "improve",
        "not",
    ),
    (
        "Many hope otherwise. We prove that no polynomial algorithm can learn parities under label noise. The proof is short.",
        "learn",
        "no ",
    ),
    (
        "Detectors are slow. We present an object detector that cannot run on phones with small memory but is accurate on servers. It finds ghosts.",
        "phones",
        "small memory",
    ),
    (
        "Our aim is not for speech recognition. We propose Crumb, a fast sparse transformer. It is meant for fictional music, not for speech recognition.",
        "speech",
        "not",
    ),
]
ACRONYM = "Tuning matters. We improve SFT, a common stage of training small language models, with fictional riddles. SFT then helps, and SFT is cheap."


def words(text):
    return set(re.findall(r"[a-z]+", text.lower()))


def starting(papers, start):
    return next(paper for paper in papers if paper["abstract"].startswith(start))


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return Digest(tmp_path_factory.mktemp("examples")).export()


def test_headlines_summaries_and_results_use_the_abstracts_own_words(examples):
    assert len(examples) == 64
    for paper in examples:
        own = words(paper["abstract"]) | {"a", "an"}
        assert paper["title_is_derived"] and words(paper["title"]) <= own
        assert 1 <= len(paper["tags"]) <= 6 and len(paper["related"]) <= 5
        if not set("\\`$") & set(paper["abstract"]):
            assert paper["summary"][1:] in paper["abstract"]
            assert (paper["result"] or "") in paper["abstract"]


def test_one_paper_in_detail(examples):
    paper = starting(examples, "Large language models often")
    assert paper["title"].startswith("DragonCache: ")
    assert paper["summary"].startswith("We introduce DragonCache, a KV cache eviction policy")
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
    ("abstract", "kept", "only_with"),
    NEGATED,
)
def test_a_headline_keeps_its_negation(digest, abstract, kept, only_with):
    digest.dump("a.txt", [abstract])
    title = digest.export()[0]["title"]
    assert only_with in title or kept not in title


def test_a_common_acronym_is_not_taken_for_the_name(digest):
    digest.dump("a.txt", [ACRONYM])
    assert not digest.export()[0]["title"].startswith("SFT")


def test_a_study_is_summed_up_by_its_conclusion(digest):
    aim = "The aim was to assess whether warm milk shortens the time that adults need to fall asleep."
    method = "Forty participants were randomised to milk or water. Sleep was recorded for ten nights."
    found = "Warm milk shortened the wait for sleep by eleven minutes in fictional shift workers."
    digest.dump("a.txt", [f"Background: {aim} Methods: {method} Conclusions: {found}"])
    assert digest.export()[0]["summary"] == found


def test_a_tags_page_lists_titles_that_name_it_and_one_thing_has_one_page(digest):
    titles = ["A KV Cache for Dragons", "Shrinking the KV-Caches of Cows", "Riddles on COCO", "Ledgers on MS-COCO"]
    texts = [EXAMPLES[0], EXAMPLES[1], EXAMPLES[2] + " We test on COCO.", EXAMPLES[3] + " We test on MS-COCO."]
    digest.dump("a.jsonl", [{"title": title, "abstract": text} for title, text in zip(titles, texts, strict=True)])
    digest.run("build")
    assert all(title in digest.page("tags/kv-cache").text for title in titles[:2])
    assert all(title in digest.page("tags/coco").text for title in titles[2:])
    assert "Riddles" not in digest.page("tags").text and "MS-COCO" not in digest.page("tags").text


def test_a_tag_that_stands_only_in_passing_is_left_out(digest):
    text = (
        "Stochastic gradient descent with momentum leaves a basin at a random time. We bound the time at which momentum "
        "leaves a basin, and show that stochastic gradient descent leaves sooner under reshuffling. The optimization "
        "of fictional ridge models, and of one vision transformer, agrees with the bound."
    )
    digest.dump("a.txt", [text])
    tags = digest.export()[0]["tags"]
    assert "stochastic gradient descent" in tags and not [tag for tag in tags if "transformer" in tag]


def test_a_name_that_a_paper_gives_to_its_own_work_is_no_dataset(digest):
    own = "We propose VISA, a method that stamps passports of fictional tourists. VISA beats clerks by 12% on COCO."
    used = "We propose Squint, a detector of scratches on fictional teapots. Squint beats clerks by 12% on VisA."
    digest.dump("a.txt", [own, used, used.replace("Squint", "Peer").replace("scratches on", "dents and holes in old")])
    assert [paper["named"] for paper in digest.export()[:2]] == [["COCO"], ["VisA"]]
    digest.run("build")
    assert "passports" not in digest.page("tags/visa").text


def test_where_every_phrase_is_doubtful_the_headline_is_a_whole_clause_and_the_summary_says_something_else(digest):
    clause = "We train small language models on the diaries of invented lighthouse keepers"
    result = "The models then forecast storms from a single evening's entry."
    digest.dump(
        "a.txt",
        [f"Diaries are dull. {clause}, which nobody has had the patience to try in all the years before us. {result}"],
    )
    [paper] = digest.export()
    assert (paper["title"], paper["summary"]) == (clause, result)


@pytest.mark.parametrize(
    "sentence",
    [
        "How far can we trust the tide tables of invented lighthouse keepers?",
        "The best table we found predicted the tides of invented harbours within an hour.",
    ],
)
def test_a_clause_of_a_question_or_of_a_noun_is_no_headline(digest, sentence):
    digest.dump("a.txt", [f"Diaries are dull, and there are many. {sentence} Storms are another matter altogether."])
    assert not digest.export()[0]["title"].startswith("We ")


def test_a_link_does_not_stand_in_for_the_summary(digest):
    clause = "We train small language models on the diaries of invented lighthouse keepers"
    digest.dump("a.txt", [f"Diaries are dull. {clause}. Source code is available at https://example.org/diaries."])
    [paper] = digest.export()
    assert paper["summary"] == f"{clause}."


def test_brackets_that_begin_a_word_are_no_aside(digest):
    text = "We introduce a sorting method with (left, right)-trees for invented teapots. It beats clerks on a shelf."
    digest.dump("a.txt", [text])
    assert "with-trees" not in digest.export()[0]["title"]


def test_a_headline_starts_with_a_capital_though_a_comma_follows_its_first_word(digest):
    text = "We introduce cheap, quiet sorting of invented teapots by their spouts. It beats clerks on a shelf."
    digest.dump("a.txt", [text])
    assert digest.export()[0]["title"].startswith("Cheap, quiet sorting")


def test_papers_of_one_subject_form_a_topic_that_stays(digest):
    text = (
        "Peat bogs in {0} store carbon. We sampled the soil of peat bogs near {0} over {1}. Drained peat bogs lost {2}."
    )
    facts = [
        ("Norland", "two wet winters", "their mosses and much water"),
        ("Eastmoor", "a decade of grazing by sheep", "carbon to the air"),
        ("Fenwick", "one long drought with fires", "height, insects and birds"),
    ]
    digest.dump(
        "2026-01-01.jsonl", [{"id": f"2601.0000{n}", "abstract": text.format(*each)} for n, each in enumerate(facts)]
    )
    assert {paper["topic"] for paper in digest.export()} == {"peat bogs"}
    digest.dump("2026-01-02.txt", EXAMPLES[:9])
    assert {paper["topic"] for paper in digest.export()[:3]} == {"peat bogs"}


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
    assert [paper["topic"] for paper in digest.export()] == ["dragons", "ghosts", "game theory"]


@pytest.mark.slow
def test_the_semantic_model_changes_related_links_and_is_cached(digest):
    digest.dump("a.txt", EXAMPLES + made_up(20))
    before = digest.export()
    digest.configure(semantic=True)
    papers = digest.export()
    assert [paper["related"] for paper in papers] != [paper["related"] for paper in before]
    assert starting(papers, "Which experts")["related"][0] == starting(papers, "A mixture of experts")["id"]
    assert "Embedding" not in digest.run("export").stderr


@pytest.mark.slow
def test_the_semantic_model_reads_past_the_first_128_tokens(tmp_path):
    embed, opening = semantic.load("Xenova/all-MiniLM-L6-v2", tmp_path), "Cats sit on mats. " * 28
    assert embed(opening + "Dogs bark. " * 20) != embed(opening + "Fields hum. " * 20)


@pytest.mark.shared
@pytest.mark.slow
def test_the_figures_on_the_labels_that_are_set_aside_do_not_drop():
    found = figures.of_first_build([paper for paper in labels.load(SHARED) if paper.is_set_aside])
    shares = {name: hits / total for name, (hits, total) in found.items()}
    assert {name: shares[name] for name, floor in LABELLED_FLOORS.items() if shares[name] < floor} == {}


def test_a_model_that_cannot_be_had_fails_the_build(digest):
    digest.configure(semantic=True, semantic_model="./nowhere")
    assert "'./nowhere' cannot be had" in digest.run("build", status=1).stderr


@pytest.mark.shared
@pytest.mark.slow
def test_the_figures_do_not_drop():
    command = [sys.executable, SHARED / "tools/score.py", "--command", f"{BIN / 'paperdigest'} export {{}}"]
    figures = json.loads(subprocess.run(command, cwd=SHARED, capture_output=True, check=True).stdout)
    assert {name: figures[name] for name, floor in FLOORS.items() if figures[name] < floor} == {}


@pytest.mark.shared
@pytest.mark.slow
def test_topics_spread_over_the_real_dumps_and_their_summaries_add(real_dumps):
    papers = real_dumps.papers
    added = (
        set(re.findall("[a-z0-9]+", p["summary"].lower())) - set(re.findall("[a-z0-9]+", p["title"].lower()))
        for p in papers
    )
    assert sum(len(each - FUNCTION_WORDS) <= 4 for each in added) <= 20
    assert sum(bool(paper["result"]) for paper in papers) > 300
    topics = Counter(paper["topic"] for paper in papers)
    assert topics[None] < 0.05 * 431
    assert max(topics.values()) <= 431 / 5


@pytest.mark.shared
def test_another_field_gets_its_own_phrases_and_topics(digest):
    papers = digest.export(SHARED / "formats/zotero.ris", SHARED / "formats/embase.ris")
    assert all(paper["topic"] for paper in papers) and "digestive disease" in {paper["topic"] for paper in papers}
    assert "inflammatory bowel disease" in {tag.lower() for paper in papers for tag in paper["tags"]}
