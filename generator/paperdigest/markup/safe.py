"""Prose as HTML, and plain text as Markdown, with nothing in either that could be taken for markup."""

import re
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from paperdigest.model import Prose, Run, Span

# Also what common extensions (attr_list, smarty, emoji, arithmatex, critic) would act on.
_MARKDOWN_SPECIALS = re.compile(r"[\\`*_{}\[\]<>&#|~^$]|(?<=[-=+])[-=+]|:(?=\S)|^[-+]|(?<=^\d)\.")


def to_html(prose: Prose, span: Span | None = None) -> str:
    start, end = span or (0, len(prose.text))
    return "".join(map(_run_html, _runs_between(prose, start, end)))


def to_marked_html(prose: Prose, marks: dict[Span, str]) -> str:
    """The whole text, with a `<mark>` of the given class around each span."""
    cuts = sorted({0, len(prose.text), *(edge for span in marks for edge in span)})
    pieces = []
    for start, end in pairwise(cuts):
        classes = " ".join(name for (first, last), name in marks.items() if first <= start and end <= last)
        piece = to_html(prose, (start, end))
        pieces.append(f'<mark class="{classes}">{piece}</mark>' if classes else piece)
    return "".join(pieces)


def to_markdown(text: str) -> str:
    return _MARKDOWN_SPECIALS.sub(_escaped, " ".join(text.split()))


def _escaped(sign: re.Match[str]) -> str:
    return "\\" + sign[0] if sign[0] in "*_#" else f"&#{ord(sign[0])};"


def _runs_between(prose: Prose, start: int, end: int) -> Iterator[Run]:
    position = 0
    for run in prose.runs:
        first, position = position, position + len(run.text)
        if run.html and start <= first < end:
            yield run
        elif not run.html and first < end and position > start:
            yield run._replace(text=run.text[max(start - first, 0) : end - first])


def _run_html(run: Run) -> str:
    html = run.html or escape(run.text, quote=False)
    if run.html.startswith("<math") and len(run.text) > 20:  # MathML does not wrap, so a long formula scrolls
        html = f'<span class="pd-formula" tabindex="0">{html}</span>'
    for style in reversed(run.styles):
        html = f"<{style}>{html}</{style}>"
    return f'<a href="{escape(run.href)}">{html}</a>' if run.href else html
