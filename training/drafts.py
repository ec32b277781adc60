"""The small model's drafts for the labelled papers. They take minutes to write, so they are kept in `.cache/`."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from paperdigest.analysis.headline import names
from paperdigest.runtime import workers
from paperdigest.runtime.batches import cut
from paperdigest.writer import headlines, tokens
from paperdigest.writer.beams import Draft
from training.labels import Labelled

KEPT = Path(".cache/drafts.json")  # delete it after a change to the adapter or the beams


def of_papers(papers: Sequence[Labelled]) -> dict[str, list[Draft]]:
    """By id, for those whose headlines were labelled with the model's drafts among them."""
    kept = json.loads(KEPT.read_bytes()) if KEPT.exists() else {}
    wanted = [paper for paper in papers if paper.has_drafts]
    if missing := [paper for paper in wanted if paper.id not in kept]:
        batches = cut(missing, headlines.PAPERS_AT_ONCE)
        for written in workers.spread(partial(_written, headlines.downloaded(tokens.BASE_MODEL)), batches):
            kept |= written
        KEPT.parent.mkdir(exist_ok=True)
        KEPT.write_text(json.dumps(kept), encoding="utf-8")
    return {paper.id: [Draft(tuple(words), log_chance) for words, log_chance in kept[paper.id]] for paper in wanted}


def _written(model: str, papers: Sequence[Labelled]) -> dict[str, list[Draft]]:
    found = headlines.drafts(model, [(paper.abstract, names.choose(paper.abstract)) for paper in papers])
    return {paper.id: drafts for paper, drafts in zip(papers, found, strict=True)}
