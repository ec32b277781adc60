"""Term vectors with general knowledge, distilled from all-MiniLM-L6-v2: `python -m training.general ../shared`.

Each term starts as that model's vector of it alone. What turns those into the model's vectors of whole texts is mostly
shared by all terms, so it carries over to the words of its vocabulary that the corpus never uses.
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from paperdigest.analysis import models
from paperdigest.analysis.language import encoder
from paperdigest.analysis.language.text import FUNCTION_WORDS, Text, stems_of
from paperdigest.analysis.similarity import terms
from training import files

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, PAIRS, ABSTRACTS, TITLES, EPOCHS, BATCH = 192, 8000, 3500, 14_000, 6, 256
_COMMON_CATEGORIES = ("cs.CV", "cs.CL", "cs.AI")


def _teacher_vectors(texts: list[str]) -> Any:
    tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER)
    found = torch.zeros(len(texts), model.config.hidden_size)
    with torch.no_grad():
        for rows in torch.tensor(list(map(len, texts))).argsort().split(64):
            given = tokenizer(
                [texts[n] for n in rows], padding=True, truncation=True, max_length=256, return_tensors="pt"
            )
            found[rows] = (model(**given).last_hidden_state * given["attention_mask"][..., None]).sum(1)
    return functional.normalize(found)


def _spellings(rows: list[dict[str, Any]]) -> dict[str, str]:
    """Each term's usual spelling: all of the teacher's whole words, and the corpus's words and commonest pairs."""
    words = Counter(
        word for row in rows for word in row["abstract"].lower().replace("-", " ").split() if word.isalpha()
    )
    words.update(word for word in AutoTokenizer.from_pretrained(TEACHER).vocab for _ in range(5) if word.isalpha())
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in words.items():
        if word.isascii() and len(word) > 1 and word not in FUNCTION_WORDS:
            forms[stems_of(word)[0]][word] = count
    found = {stem: each.most_common(1)[0][0] for stem, each in sorted(forms.items()) if each.total() >= 5}
    titles = (row["title"].lower().replace("-", " ").split() for row in rows)
    known = set(models.table("terms"))
    pairs: dict[str, str] = {}
    for pair, _ in Counter(
        pair for title in titles for pair in pairwise(title) if "".join(pair).isalpha()
    ).most_common():
        if len(pairs) < PAIRS and (term := " ".join(stems_of(" ".join(pair)))) in known:
            pairs.setdefault(term, " ".join(pair))
    return found | pairs


def fit(shared: Path, checkpoint: Path) -> None:
    torch.manual_seed(0)
    rows = files.corpus_rows(shared)
    spelled = _spellings(rows)
    # The corpus's rarer fields first, since they teach the most about other subjects.
    random.Random(0).shuffle(rows)
    rows.sort(key=lambda row: row["categories"][0] in _COMMON_CATEGORIES)
    chosen = random.Random(0).sample(rows[: 2 * TITLES], TITLES)
    texts = [files.as_text(row["abstract"]) for row in chosen[:ABSTRACTS]]
    texts += [files.as_text(row["title"]) for row in chosen]
    if not checkpoint.exists():
        torch.save([_teacher_vectors(each) for each in (list(spelled.values()), [t.plain for t in texts])], checkpoint)
    alone, targets = torch.load(checkpoint)
    alone -= alone.mean(0)
    axes = torch.linalg.eigh(targets.T @ targets / len(targets) + 2 * alone.T @ alone / len(alone))[1][:, -WIDTH:]
    numbers = {term: number for number, term in enumerate(spelled)}

    def bag(text: Text, salience: list[float]) -> tuple[Any, Any]:
        known = {numbers[term]: weight for term, weight in terms.weigh(text, salience).items() if term in numbers}
        return torch.tensor(list(known), dtype=torch.int64), torch.tensor(list(known.values()))

    bags = [bag(text, encoder.encode(text).salience) for text in texts[:ABSTRACTS]]
    bags += [bag(text, [0.5] * len(text.words)) for text in texts[ABSTRACTS:]]
    traits = torch.tensor([[min(terms.rarity(term), 6.5) / 3, float(" " in term)] for term in spelled])
    vectors = _fitted(torch.hstack([alone, traits]), axes, bags, functional.normalize(targets @ axes)).numpy()
    lengths = np.abs(vectors).max(axis=1) / 11  # a text sums a hundred of them, which evens out the rounding
    files.save_table("general_terms", list(spelled))
    files.save_arrays("general", {"vectors": np.round(vectors / lengths[:, None]).astype(np.int8), "lengths": lengths})


def _fitted(alone: Any, axes: Any, bags: list[tuple[Any, Any]], targets: Any) -> Any:
    turn = torch.zeros_like(axes, requires_grad=True)
    size = torch.nn.Sequential(torch.nn.Linear(alone.shape[1], 32), torch.nn.Tanh(), torch.nn.Linear(32, 1))
    own = torch.zeros(len(alone), WIDTH, requires_grad=True)
    optimiser = torch.optim.AdamW(
        [{"params": [turn], "lr": 1e-3}, {"params": size.parameters(), "lr": 1e-2}, {"params": [own], "lr": 4e-3}],
        weight_decay=0.1,
        fused=True,
    )

    def vectors(rows: Any) -> Any:
        return (alone[rows, : len(axes)] @ (axes + turn) + own[rows]) * size(alone[rows]).exp()

    def likeness(batch: list[int]) -> Any:
        rows, places = torch.cat([bags[n][0] for n in batch]).unique(return_inverse=True)
        offsets = torch.tensor([0, *(len(bags[n][0]) for n in batch[:-1])]).cumsum(0)
        weights = torch.cat([bags[n][1] for n in batch])
        sums = functional.embedding_bag(places, vectors(rows), offsets, mode="sum", per_sample_weights=weights)
        return (functional.normalize(sums) * targets[batch]).sum(1).mean()

    held_out, order = list(range(200)), [*range(200, len(bags)), *range(200, ABSTRACTS)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, EPOCHS * len(order) // BATCH)
    for epoch in range(EPOCHS):
        print(f"  before epoch {epoch + 1}: held-out cosine with the teacher {likeness(held_out):.3f}", flush=True)
        random.Random(epoch).shuffle(order)
        for start in range(0, len(order), BATCH):
            optimiser.zero_grad()
            (-likeness(order[start : start + BATCH])).backward()
            optimiser.step()
            schedule.step()
    return vectors(torch.arange(len(alone))).detach()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.general", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    parser.add_argument("--checkpoint", type=Path, default=Path(".cache/teacher.pt"))
    given = parser.parse_args()
    given.checkpoint.parent.mkdir(exist_ok=True)
    fit(given.shared, given.checkpoint)
