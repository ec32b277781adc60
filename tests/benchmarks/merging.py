"""Measure merging on the shared corpus: every merge, to be read, and the share of altered copies recognised."""

import random
import re
import sys
import textwrap
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from paperdigest.corpus import likeness, merging
from paperdigest.model import Record
from support import corpus

chooser = random.Random(0)


def rewrapped(text):
    return " ".join(textwrap.wrap(text, chooser.randint(50, 100)))  # which also breaks at hyphens


def without_tex(text):
    """As Hugging Face strips it, or with each formula gone."""
    if chooser.random() < 0.5:
        return re.sub(r"[$\\]", "", re.sub(r"\\(?:text\w+|emph|math\w+)\{([^{}]*)\}", r"\1", text))
    return re.sub(r"\$[^$]*\$|\\[A-Za-z]+|[{}\\]", "", text)


def edited(text):
    """One word in twenty replaced, dropped or added, and in half of them a sentence more."""
    words = text.split()
    for _ in range(len(words) // 20):
        place = chooser.randrange(len(words))
        words[place : place + chooser.randint(0, 1)] = chooser.choice([[], ["notably"], ["several"], ["approach"]])
    return " ".join(words) + chooser.choice(["", " Our code and models are available at https://example.org/code."])


def truncated(text):
    return text[: int(len(text) * chooser.uniform(0.4, 0.9))] + "..."


rows = corpus()
titles = {row["id"]: " ".join(row["title"].split()) for row in rows}
texts = [(row["id"], " ".join(row["abstract"].split())) for row in rows]
with_ids = merging.merge([(name, Record(text, arxiv_id=name)) for name, text in texts])
print(f"With their arXiv ids: {len(rows):,} records, {len(titles):,} ids, {len(with_ids):,} papers.")

bare = [(name, Record(text)) for name, text in texts]
merges = [paper for paper in merging.merge(bare) if len(paper.sources) > 1]
pairs = sum(1 for _ in likeness.candidate_pairs([likeness.fingerprint(record) for _, record in bare]))
print(f"As bare abstracts: {len(merges)} merges, from {pairs:,} pairs compared.")
for paper in merges:
    print("-", " = ".join(f"{source.dump} {titles[source.dump]}" for source in paper.sources))

with_tex = [each for each in texts if "\\" in each[1]]
copies = [
    (f"{alter.__name__} {name}", Record(alter(text)))
    for alter, pool, count in (
        (rewrapped, texts, 250),
        (without_tex, with_tex, 375),
        (edited, texts, 375),
        (truncated, texts, 250),
    )
    for name, text in chooser.sample(pool, count)
]
found = Counter()
for paper in merging.merge(bare + list(copies)):
    names = [source.dump for source in paper.sources]
    found.update(name.split()[0] for name in names if " " in name and name.split()[1] in names)
for kind, count in Counter(name.split()[0] for name, _ in copies).items():
    print(f"{kind}: {found[kind]} of {count} recognised")
