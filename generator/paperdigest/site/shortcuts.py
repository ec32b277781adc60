"""Spare the Markdown parser the parts of generated pages that templates fence off. It is most of a page's cost."""

import re

_FENCED = re.compile(r"<!-- (html|links) -->(.*?)<!-- /\1 -->", re.DOTALL)
_LINK_ITEM = re.compile(r"- \[([^\]]*)\]\(([^)]*)\.md\)(.*)")
_STAND_IN = "<!-- paperdigest -->"


def take_out(markdown: str) -> tuple[str, list[str]]:
    """The Markdown that is left, and the HTML of each fenced part."""
    blocks = [text if kind == "html" else _link_list(text) for kind, text in _FENCED.findall(markdown)]
    return _FENCED.sub(_STAND_IN, markdown), blocks


def put_back(html: str, blocks: list[str]) -> str:
    remaining = iter(blocks)
    return re.sub(_STAND_IN, lambda _: next(remaining, ""), html)


def without_indentation(html: str) -> str:
    """Material's templates are a third white space."""
    pieces = re.split(r"(<pre\b.*?</pre>|<textarea\b.*?</textarea>)", html, flags=re.DOTALL)
    return "".join(
        piece if number % 2 else re.sub(r"\n\s+", "\n", piece) for number, piece in enumerate(pieces)
    ).lstrip()


def _link_list(markdown: str) -> str:
    """Lines of the form `- [text](page.md) more`, whose text went through the `md` filter."""
    items = _LINK_ITEM.findall(re.sub(r"\\(?=[*_#])", "", markdown))
    return "<ul>" + "".join(f'<li><a href="../{page}/">{text}</a>{more}</li>' for text, page, more in items) + "</ul>"
