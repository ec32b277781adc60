"""Term rarities, and small term vectors that put papers on one subject close together."""

import math
import random
from collections import Counter, defaultdict
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from paperdigest.analysis.language import encoder
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import Text
from paperdigest.analysis.similarity import terms
from paperdigest.analysis.tagging import keywords
from training.files import Sets, as_text, save_arrays, save_table

WITH_VECTORS, WIDTH, EPOCHS, BATCH = 30_000, 128, 8, 1024
Bag = tuple[Any, Any]


def fit(sets: Sets) -> None:
    torch.manual_seed(0)
    chooser = random.Random(0)
    papers = sets.papers + [(as_text(lines[0]), text) for text, lines in sets.summaries]
    listed = [(title, as_text(", ".join(given))) for title, given in sets.keywords]
    counts = Counter(term for _, text in papers + listed for term in {term for term, _ in terms.occurrences(text)})
    common = [term for term, count in counts.items() if count >= (8 if " " in term else 4)]
    # Pairs far outnumber words, and would crowd out the rarer words that name a subject.
    vocabulary = sorted(common, key=lambda term: (-counts[term] / (3 if " " in term else 1), term))
    rarity = np.array([math.log(len(papers) / counts[term]) for term in vocabulary], dtype=np.float16)
    save_table("terms", vocabulary)
    save_arrays("vectors", {"rarity": rarity, "vectors": np.zeros((1, 1)), "lengths": np.zeros(1)})
    numbers = {term: number for number, term in enumerate(vocabulary[:WITH_VECTORS])}

    def bag(text: Text, salience: list[float]) -> Bag:
        known = [(numbers[term], weight) for term, weight in terms.weigh(text, salience).items() if term in numbers]
        return np.array([n for n, _ in known], dtype=np.int64), np.array([w for _, w in known], dtype=np.float32)

    def whole(text: Text) -> Bag:
        return bag(text, [0.5] * len(text.words))

    abstracts = [bag(text, encoder.encode(text).salience) for _, text in papers]
    pairs = [(whole(title), abstract) for (title, _), abstract in zip(papers, abstracts, strict=True)]
    pairs += [(whole(title), whole(given)) for title, given in listed] * 2
    by_subject: dict[str, list[Bag]] = defaultdict(list)
    for (title, _), abstract in zip(papers, abstracts, strict=True):
        for keyword in keywords.find(title, [1.0] * len(title.words), keywords.long_forms(title))[:3]:
            bags = by_subject[keyword.key]
            if keyword.chance >= 0.2:
                bags.append(abstract)
    for (title, given), (_, listing) in zip(sets.keywords, listed, strict=True):
        numbers_of_both, weights = map(np.concatenate, zip(whole(title), whole(listing), strict=True))
        for key in sorted(set(map(key_of, given))):
            by_subject[key].append((numbers_of_both, weights))
    subjects = [bags for bags in by_subject.values() if 2 <= len(bags) <= len(papers) // 25]

    vectors = (torch.randn(WITH_VECTORS, WIDTH) * 0.05).requires_grad_()
    optimiser = torch.optim.AdamW([vectors], lr=1e-2, weight_decay=0.1, fused=True)
    for epoch in range(EPOCHS):
        optimiser.param_groups[0]["lr"] = 1e-2 * (1 - epoch / EPOCHS)
        examples = pairs + [(one, chooser.choice(bags)) for bags in subjects for one in bags]
        chooser.shuffle(examples)
        for start in range(0, len(examples) - BATCH, BATCH):
            left, right = zip(*examples[start : start + BATCH], strict=True)
            scores = _embed(vectors, left) @ _embed(vectors, right).T / 0.08
            loss = sum(functional.cross_entropy(side, torch.arange(BATCH)) for side in (scores, scores.T))
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
    fitted = vectors.detach().numpy()
    lengths = np.abs(fitted).max(axis=1) / 31  # six bits a number are as good as eight, and pack smaller
    packed = np.round(fitted / lengths[:, None]).astype(np.int8)
    save_arrays("vectors", {"rarity": rarity, "vectors": packed, "lengths": lengths})


def _embed(vectors: Any, bags: tuple[Bag, ...]) -> Any:
    numbers, weights = (torch.from_numpy(np.concatenate(side)) for side in zip(*bags, strict=True))
    offsets = torch.tensor([0, *(len(bag[0]) for bag in bags[:-1])]).cumsum(0)
    weights = functional.dropout(weights, 0.3)
    return functional.normalize(
        functional.embedding_bag(numbers, vectors, offsets, mode="sum", per_sample_weights=weights)
    )
