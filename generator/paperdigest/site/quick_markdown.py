"""Spare Python-Markdown work that cannot change its result, which is much of the time that a generated page takes."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.extensions.tables import TableProcessor
from markdown.inlinepatterns import LinkInlineProcessor
from markdown.preprocessors import Preprocessor

_BRACKET = re.compile(r"[\[\]]")
# Its own patterns, each with what a page must hold for it to match. Every pattern is tried on every piece of text.
_NEEDS = {
    "backtick": "`",
    "escape": "\\",
    "reference short_reference": "]:",
    "image_link image_reference short_image_ref": "![",
    "autolink": "://",
    "automail": "@",
    "linebreak": "  \n",
    "entity": "&",
    "em_strong2": "_",
}


class QuickMarkdown(Extension):
    """For a `Markdown` that converts one page, as MkDocs' does."""

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_DropUnusedPatterns(md), "drop_unused_patterns", 0)
        for pattern in md.inlinePatterns:
            if _is_built_in(pattern) and isinstance(pattern, LinkInlineProcessor):
                pattern.getText = _link_text  # type: ignore[method-assign]
        if "table" in md.parser.blockprocessors and type(table := md.parser.blockprocessors["table"]) is TableProcessor:
            test = table.test

            def test_if_barred(parent: Element, block: str) -> bool:
                return "|" in block and test(parent, block)

            table.test = test_if_barred  # type: ignore[method-assign]


class _DropUnusedPatterns(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        text, patterns = "\n".join(lines), self.md.inlinePatterns
        for names, sign in _NEEDS.items() if not self.md.htmlStash.html_counter else ():
            for name in names.split() if sign not in text else ():
                if name in patterns and _is_built_in(patterns[name]):
                    patterns.deregister(name)
        return lines


def _is_built_in(pattern: object) -> bool:
    return type(pattern).__module__ == LinkInlineProcessor.__module__


def _link_text(data: str, index: int) -> tuple[str, int, bool]:
    """Its own visits every character of the paragraph for each link."""
    depth = 1
    for bracket in _BRACKET.finditer(data, index):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return data[index : bracket.start()], bracket.end(), True
    return data[index:], len(data), False
