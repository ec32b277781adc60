"""Prose as HTML, with nothing in it that could be taken for markup."""

from collections.abc import Callable, Iterator
from html import escape
from itertools import pairwise

from paperdigest.model import Prose, Run, Span


def to_html(prose: Prose, span: Span | None = None) -> str:
    start, end = span or (0, len(prose.text))
    return "".join(map(run_html, runs_between(prose, start, end)))


def marked(prose: Prose, marks: dict[Span, str], write: Callable[[Prose, Span], str]) -> str:
    """The whole text, with a `<mark>` of the given class around each span."""
    cuts = sorted({0, len(prose.text), *(edge for span in marks for edge in span)})
    pieces = []
    for start, end in pairwise(cuts):
        classes = " ".join(name for (first, last), name in marks.items() if first <= start and end <= last)
        piece = write(prose, (start, end))
        pieces.append(f'<mark class="{classes}">{piece}</mark>' if classes else piece)
    return "".join(pieces)


def runs_between(prose: Prose, start: int, end: int) -> Iterator[Run]:
    position = 0
    for run in prose.runs:
        first, position = position, position + len(run.text)
        if run.html and start <= first < end:
            yield run
        elif not run.html and first < end and position > start:
            yield run._replace(text=run.text[max(start - first, 0) : end - first])


def run_html(run: Run) -> str:
    html = run.html or escape(run.text, quote=False)
    if run.html.startswith("<math"):
        html = html.replace("<math", f'<math alttext="{escape(run.text)}"', 1)  # for scripts, which need its text
        if len(run.text) > 20:  # MathML does not wrap, so a long formula scrolls
            html = f'<span class="pd-formula" tabindex="0">{html}</span>'
    for style in reversed(run.styles):
        html = f"<{style}>{html}</{style}>"
    return f'<a href="{escape(run.href)}">{html}</a>' if run.href else html
