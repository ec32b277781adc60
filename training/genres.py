"""Logistic regressions from an abstract's signs to the kind of paper that its title announces."""

import re
from collections import Counter

import numpy as np

from paperdigest.analysis import genre
from training.files import Sets, save_table

# What a title of each kind says, and the share of those papers that the threshold lets in.
TITLES = {
    "benchmark": (r"\b(?:benchmark|dataset|corpus)s?\b|\wBench\b|-Bench\b", 0.78),
    "study": (r"\b(?:study|empirical|investigat\w+|examining|analy[sz]ing|assessing|comparative)\b|\?", 0.45),
}
MIN_USES, PENALTY, STEPS, RATE = 40, 30.0, 200, 0.05
SCALE = 100  # weights are whole numbers, so that their sum does not depend on its order


def fit(sets: Sets) -> None:
    found = [genre.signs(abstract, genre.offered(abstract)) | {""} for _, abstract in sets.papers]
    names = sorted(sign for sign, uses in Counter(sign for each in found for sign in each).items() if uses >= MIN_USES)
    numbers = {name: number for number, name in enumerate(names)}
    rows, columns = np.array([(n, numbers[s]) for n, each in enumerate(found) for s in sorted(each & numbers.keys())]).T
    table = {}
    for kind, (pattern, recall) in TITLES.items():
        wanted = np.array([bool(re.search(pattern, title.plain, re.IGNORECASE)) for title, _ in sets.papers])
        weights, speed, spread = np.zeros((3, len(names)))
        for step in range(STEPS):  # Adam
            errors = 1 / (1 + np.exp(-np.bincount(rows, weights[columns]))) - wanted
            slope = np.bincount(columns, errors[rows]) + PENALTY * weights
            speed, spread = 0.9 * speed + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
            weights -= RATE * (1 - step / STEPS) * speed / (np.sqrt(spread) + 1e-6)
        whole = np.round(weights * SCALE) * (np.array(names) != "")
        threshold = np.quantile(np.bincount(rows, whole[columns])[wanted], 1 - recall)
        kept = {name: int(weight) for name, weight in zip(names, whole, strict=True) if weight}
        table[kind] = {"weights": kept, "threshold": int(threshold)}
    save_table("genres", table)
