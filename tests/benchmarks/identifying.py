"""Measure `identify` against servers on loopback that search the shared corpus, and fail one request in twenty."""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from finders import finders
from support import Digest, corpus

rows = list({row["id"]: row for row in corpus()}.values())
random.Random(0).shuffle(rows)
lacking, served = rows[:200], rows[200:]
wanted = served[:1000] + lacking
stripped = {row["id"] for row in sorted(served[:1000], key=lambda row: "\\" not in row["abstract"])[:334]}


def bare(row):
    text = " ".join(row["abstract"].split())
    return (
        re.sub(r"[$\\]", "", re.sub(r"\\(?:text\w+|emph|math\w+)\{([^{}]*)\}", r"\1", text))
        if row["id"] in stripped
        else text
    )


def fault(service, number):
    return number % 20 == 0 and (406 if service == "arxiv" else 429)


with tempfile.TemporaryDirectory() as folder:
    digest = Digest(Path(folder))
    digest.dump("2026-01-01.jsonl", [{"abstract": bare(row)} for row in wanted])
    digest.export()
    with finders(
        digest, fault, arxiv=served, huggingface=served[::10], openalex=served[::3], europepmc=served[::50]
    ) as asked:
        started = time.monotonic()
        digest.run("identify")
        seconds = time.monotonic() - started
    outcomes = Counter()
    for paper in digest.export():
        row = wanted[paper["sources"][0]["line"] - 1]
        is_right = row["id"] in (paper["arxiv_id"], (paper["doi"] or "").removeprefix("10.5555/"))
        outcomes[
            "lacking" if row in lacking else "served",
            "missed" if paper["title_is_derived"] else "right" if is_right else "wrong",
        ] += 1
print(f"{dict(outcomes)}\nRequests: {dict(Counter(asked))}; {seconds:.0f} s with no pauses, the servers' time included")
