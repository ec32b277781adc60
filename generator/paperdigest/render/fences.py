"""Templates of format 1 fence parts off with `<!-- html -->` and `<!-- links -->`. This makes Markdown of those.

A fence gets a secret in the template's source, before any value is filled in. So no text from a dump can pass for one.
"""

import re
import secrets

import markdown
from jinja2.ext import Extension

_SECRET = secrets.token_hex(16)
_FENCED = re.compile(rf"<!-- (?P<kind>html|links){_SECRET} -->(?P<block>.*?)<!-- /(?P=kind){_SECRET} -->", re.DOTALL)


class Fences(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(<!-- /?(?:html|links)) -->", rf"\g<1>{_SECRET} -->", source)


def as_markdown(text: str) -> str:
    return without_secret(_FENCED.sub(_unfenced, text)) if _SECRET in text else text


def without_secret(text: str) -> str:
    return text.replace(_SECRET, "")


def _unfenced(fence: re.Match[str]) -> str:
    convert = _html if fence["kind"] == "html" else _list
    return f"\n\n{convert(fence['block'])}\n\n"


def _html(block: str) -> str:
    """Markdown leaves HTML alone only inside a block element, so loose text gets one that has no box of its own."""
    if "".join(markdown.markdown(block).split()) == "".join(block.split()):
        return block.strip()
    return f'<div style="display:contents">{block}</div>'


def _list(block: str) -> str:
    """Without blank lines, which would wrap each item in a paragraph."""
    return "\n".join(filter(str.strip, block.splitlines()))
