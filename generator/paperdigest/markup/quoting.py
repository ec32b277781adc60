"""Runs of plain words by which a search engine can find an abstract."""

import re

MAX_WORDS, ENOUGH_WORDS, MIN_WORDS = 12, 9, 4
_MARKUP = re.compile(r"(?=[$\\h])(?:\$[^$]{0,1000}\$|\\[A-Za-z]+(?:\{[^{}]{0,500}\})?|https?:\S+)")
# What is left of a command that has lost its backslash.
_FROM_TEX = frozenset(
    "times sim approx leq geq pm cdot ell alpha beta gamma delta epsilon varepsilon lambda sigma mu tau".split()
)


def phrases(abstract: str, wanted: int = 1) -> list[str]:
    """The best first: long, early since revisions change endings, but not the opening, which many papers share."""
    text = _MARKUP.sub("|", abstract[:3000])
    runs: list[list[str]] = [[]]
    long_runs = 0
    for token in text.split():
        word = token.rstrip(".,;:")
        is_plain = word.isascii() and word.isalpha() and word not in _FROM_TEX and (len(word) > 1 or word in "aA")
        if is_plain:
            runs[-1].append(word)
        if not is_plain or word != token or len(runs[-1]) == MAX_WORDS:
            long_runs += len(runs) > 1 and len(runs[-1]) >= ENOUGH_WORDS
            if long_runs == wanted:
                break
            runs.append([])
    found = [run for run in runs if len(run) >= MIN_WORDS]
    best = sorted(found, key=lambda run: (-min(len(run), ENOUGH_WORDS), run is runs[0]))
    return [" ".join(run) for run in best[:wanted]] or [" ".join(re.findall(r"[^\W_]+", text)[:MAX_WORDS])[:80]]
