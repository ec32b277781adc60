"""Templates of format 1 fence parts off with `<!-- html -->` and `<!-- links -->`. This makes Markdown of those."""

import re

import markdown

_FENCED = re.compile(r"<!-- (html|links) -->(.*?)<!-- /\1 -->", re.DOTALL)


def as_markdown(text: str) -> str:
    return _FENCED.sub(lambda fence: f"\n\n{_html(fence[2]) if fence[1] == 'html' else _list(fence[2])}\n\n", text)


def _html(block: str) -> str:
    """Markdown leaves HTML alone only inside a block element, so loose text gets one that has no box of its own."""
    if "".join(markdown.markdown(block).split()) == "".join(block.split()):
        return block.strip()
    return f'<div style="display:contents">{block}</div>'


def _list(block: str) -> str:
    """Without blank lines, which would wrap each item in a paragraph."""
    return "\n".join(filter(str.strip, block.splitlines()))
