"""A ridge regression that ranks a paper's drafts: `python -m training.choice ../shared`, after `training.adapter`.

It is fitted on papers that neither the encoder nor the adapter saw.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from paperdigest import writer
from paperdigest.writer import choice, tokens
from training import files
from training.overlap import f1, stem_counts

PAPERS, PENALTY = 640, 0.3
# Overlap with a title does not see an unlikely wording, a false compound or a loose end, but a reader does.
READERS_WEIGHTS = np.array([0, 0, 0.04, 0.03, 0, 0.015, -0.015, -0.06, -0.045])


def fit(shared: Path) -> None:
    rows = files.corpus_rows(shared)
    rows = random.Random(0).sample(rows, len(rows))[:PAPERS]
    papers = []
    for start in range(0, PAPERS, writer.PAPERS_AT_ONCE):
        batch = rows[start : start + writer.PAPERS_AT_ONCE]
        abstracts = [choice.studied(files.as_text(row["abstract"])) for row in batch]
        for row, abstract, drafts in zip(batch, abstracts, writer.drafts(tokens.BASE_MODEL, abstracts), strict=True):
            if found := choice.candidates(abstract, drafts):
                title = stem_counts(files.as_text(row["title"]).stems)
                ours = (stem_counts(files.as_text(choice.composed(abstract, each)).stems) for each in found)
                papers.append((choice.features(abstract, found), np.array([f1(each, title) for each in ours])))
    table, wanted = (np.concatenate([each - each.mean(axis=0) for each in side]) for side in zip(*papers, strict=True))
    weights = np.linalg.solve(table.T @ table + PENALTY * np.eye(table.shape[1]), table.T @ wanted)
    weights += READERS_WEIGHTS
    chosen = [overlaps[(features @ weights).argmax()] for features, overlaps in papers]
    print(f"  {len(papers)} papers, overlap {np.mean(chosen):.3f}, weights {weights.round(3)}")
    files.save_arrays("choice", {"weights": weights.astype(np.float32)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.choice", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    fit(parser.parse_args().shared)
