"""Rebuild the shipped model data, but for `general` and `adapter`: `python -m training ../shared`."""

import argparse
from pathlib import Path

from training import datasets, encoder, files, genres, grammar, headlines, keywords, shares, summary, themes, vectors

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("shared", type=Path, help="the folder that holds corpus/ and quality/")
sets = files.load(parser.parse_args().shared)
for step in (
    grammar,
    datasets,
    keywords,
    encoder,
    headlines,
    summary,
    vectors,
    themes,
    genres,
    shares,
):  # each builds on those before it
    print(step.__name__, flush=True)
    step.fit(sets)
