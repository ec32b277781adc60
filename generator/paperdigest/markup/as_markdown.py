"""Text and prose as Markdown, in which a reader still sees every character as it was typed."""

import re
from functools import lru_cache
from urllib.parse import quote

from paperdigest.markup import safe
from paperdigest.model import Prose, Run, Span

MAX_MARKUP = 2000  # tags and escapes in a paragraph; Python-Markdown's time grows with their square

# Also what common extensions (attr_list, smarty, emoji, arithmatex, critic, admonition) would act on.
_ALWAYS = r"\\`*_{}\[\]<>&#|~^$"
_SPECIALS = re.compile(rf"[{_ALWAYS}+=:!?/-](?:(?<=[{_ALWAYS}])|(?<=[-=+]{{2}})|(?<=:)(?=\S)|(?<=^.)|(?<=!)$)")
# The one sign that keeps pymdownx.smartsymbols from seeing (c), 1/2 or +/-.
_SYMBOLS = re.compile(r"\((?=(?:c|r|tm)\))|/(?:(?<=\d/)(?=\d)|(?<=\bc/)(?=o\b)|(?<=[+=]/)(?=[-=]))")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\S)")
_SPECIALS_IN_HTML = re.compile(r"[\\`*_{}\[\]|~^$]|(?<=[=+])[=+]")
_ESCAPES = {"*": "\\*", "_": "\\_", "#": "\\#", "&": "&amp;", "<": "&lt;", ">": "&gt;"}
_EMPHASIS: dict[tuple[str, ...], str] = {("em",): "*", ("strong",): "**"}


@lru_cache(maxsize=30_000)  # a title stands in a dozen lists
def text(plain: str) -> str:
    return _escaped(" ".join(plain.split()))


def address(url: str) -> str:
    """For the inside of a link's round brackets."""
    return re.sub(r"&(?=#?\w+;)", "&amp;", quote(url, safe="%/:?#&=+,;@!"))


def prose(whole: Prose, span: Span | None = None) -> str:
    """Inline HTML is left only for maths, and for styles that Markdown lacks or could misread."""
    runs = list(safe.runs_between(whole, *span or (0, len(whole.text))))
    styled = [False, *(bool(run.styles) for run in runs), False]
    return "".join(_run(run, styled[number] or styled[number + 2]) for number, run in enumerate(runs))


def is_too_dense(markdown: str) -> bool:
    return sum(map(markdown.count, "<&\\*[")) > MAX_MARKUP


def _run(run: Run, touches_style: bool) -> str:
    if run.html:
        html = _SPECIALS_IN_HTML.sub(_entity, safe.run_html(Run(run.text, html=run.html)))
        written = f"<span>{html}</span>" if html.startswith("<math") else html  # or Markdown takes it for a block
    else:
        written = _escaped(run.text)
    if run.styles in _EMPHASIS and not touches_style and written[:1].isalnum() and written[-1].isalnum():
        written = _EMPHASIS[run.styles] + written + _EMPHASIS[run.styles]
    else:
        for style in reversed(run.styles):
            written = f"<{style}>{written}</{style}>"
    return f"[{written}]({address(run.href)})" if run.href else written


def _escaped(plain: str) -> str:
    escaped = _SPECIALS.sub(lambda sign: _ESCAPES.get(sign[0]) or _entity(sign), plain)
    return _LIST_NUMBER.sub(r"\1\\\2", _SYMBOLS.sub(_entity, escaped))


def _entity(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};"
