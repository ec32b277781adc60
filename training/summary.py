"""A ridge regression that ranks an abstract's sentences by their overlap with people's one-line summaries."""

import numpy as np

from paperdigest.analysis import summary
from paperdigest.analysis.language import encoder, grammar
from training.files import Sets, as_text, save_arrays
from training.overlap import f1, stem_counts

PENALTIES, FOLDS = (1, 3, 10, 30, 100), 5


def fit(sets: Sets) -> None:
    papers = []
    for text, lines in sets.summaries:
        spans = summary.choices(text)
        wanted = [stem_counts(as_text(line).stems) for line in lines]
        overlaps = [max(f1(stem_counts(text.stems[first:end]), line) for line in wanted) for first, end in spans]
        papers.append(
            (summary.features(text, spans, encoder.encode(text), grammar.authors_verbs(text)), np.array(overlaps))
        )

    def solve(numbers: list[int], penalty: float) -> np.ndarray:
        # Only the order within an abstract matters, so each is centred on its own means.
        rows = np.concatenate([papers[n][0] - papers[n][0].mean(axis=0) for n in numbers])
        targets = np.concatenate([papers[n][1] - papers[n][1].mean() for n in numbers])
        return np.linalg.solve(rows.T @ rows + penalty * np.eye(rows.shape[1]), rows.T @ targets)

    def cross_validated(penalty: float) -> float:
        folds = [solve([n for n in range(len(papers)) if n % FOLDS != fold], penalty) for fold in range(FOLDS)]
        return float(np.mean([wanted[(rows @ folds[n % FOLDS]).argmax()] for n, (rows, wanted) in enumerate(papers)]))

    overlap, penalty = max((cross_validated(penalty), penalty) for penalty in PENALTIES)
    print(f"  cross-validated overlap {overlap:.3f}")
    save_arrays("summary", {"weights": solve(list(range(len(papers))), penalty).astype(np.float32)})
