"""What `Page.render` does, in half its time: one Python-Markdown for many pages, spared work that changes nothing.

A test holds that the result is MkDocs' own, byte for byte.
"""

import posixpath
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor
from markdown.util import Registry
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils import get_relative_url

_USUAL_EXTENSIONS = {"toc", "tables", "fenced_code", "attr_list"}
# Its steps, each under what a page must hold for it to do anything. Every step is tried on every piece of text.
_NEEDS = {
    "`": "backtick",
    "```": "fenced_code_block",
    "\\": "escape unescape",
    "]:": "reference short_reference image_reference short_image_ref",
    "![": "image_link",
    "<": "html_block html autolink automail",
    "&": "entity",
    "|": "table",
    "\n ": "indent code",
    "  \n": "linebreak",
}
_STARTS_HTML = re.compile(r"\n[ \t]*<(?!mark |span>)")
_CARDS = re.compile(r'<div id="pd-papers">\n<section .*</section>\n</div>\n', re.DOTALL)
_STAND_IN = "<div data-cards></div>"
_PLAIN_LINK = re.compile(r"\(([^()<>\s'\"\x02]+)\)")
_PLAIN_TEXT = re.compile(r"([^\[\]]*)\]")
_INTERNAL = re.compile(r"([\w.][\w./-]*)(\?[^#]+)?")


class _Unusual(Exception):
    """A link that only MkDocs knows what to do with, or to say of."""


class Converter:
    def __init__(self, config: MkDocsConfig, files: Files) -> None:
        self.config, self.files = config, files
        self.md = Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs or {})
        self.links = _Links(files)
        self.md.treeprocessors.register(self.links, "relpath", 0)
        self.md.is_block_level = lru_cache(None)(self.md.is_block_level)  # type: ignore[method-assign]
        _read_plain_links_at_once(self.md.inlinePatterns["link"])
        self.steps = (
            self.md.preprocessors,
            self.md.parser.blockprocessors,
            self.md.inlinePatterns,
            self.md.treeprocessors,
        )
        self._steps_without = lru_cache(None)(self._fewer_steps)

    def render(self, page: Page) -> None:
        is_usual = _USUAL_EXTENSIONS.issuperset(self.config.markdown_extensions) and "title" in page.meta
        try:
            if is_usual:
                return self._convert(page)
        except _Unusual:
            pass
        return page.render(self.config, self.files)

    def _convert(self, page: Page) -> None:
        md, text = self.md.reset(), page.markdown or ""
        # Parsing an issue's cards would only find that they are HTML.
        start, end = cards.span() if (cards := _CARDS.search(text)) and "\t" not in text else (0, 0)
        text = "\n" + text[:start] + (f"{_STAND_IN}\n" if end else "") + text[end:]
        lacking = [names for sign, names in _NEEDS.items() if sign not in text]
        lacking += [] if _STARTS_HTML.search(text) else ["html_block"]
        md.preprocessors, md.parser.blockprocessors, inline, md.treeprocessors = self._steps_without(" ".join(lacking))
        md.treeprocessors["inline"].inlinePatterns = list(inline)
        self.links.page = page
        html = md.convert(text)
        page.content = html.replace(_STAND_IN, cards[0][:-1], 1) if cards and end else html
        page.toc = get_toc(md.toc_tokens)  # type: ignore[arg-type]

    def _fewer_steps(self, unwanted: str) -> list[Any]:
        kept = []
        for steps in self.steps:
            dropped, fewer = [steps[name] for name in unwanted.split() if name in steps], Registry[Any]()
            for number, step in enumerate(step for step in steps if step not in dropped):
                fewer.register(step, "inline" if step is self.steps[3]["inline"] else str(number), -number)
            kept.append(fewer)
        return kept


class _Links(Treeprocessor):
    page: Page

    def __init__(self, files: Files) -> None:
        self.files = files
        self._url_of = lru_cache(100_000)(self._look_up)

    def run(self, root: Element) -> None:
        if root.find(".//img") is not None:
            raise _Unusual
        folder, url = self.page.file.src_uri.rpartition("/")[0], self.page.url
        for link in root.iter("a"):
            if not (address := link.get("href", "")).startswith(("https://", "http://")):
                target, query = self._url_of(folder, address)
                link.set("href", get_relative_url(target, url) + query)

    def _look_up(self, folder: str, address: str) -> tuple[str, str]:
        parts = _INTERNAL.fullmatch(address)
        target = parts and self.files.get_file_from_path(posixpath.normpath(posixpath.join(folder, parts[1])))
        if not parts or not target or target.inclusion.is_excluded():  # type: ignore[no-untyped-call]
            raise _Unusual
        return target.url, parts[2] or ""


def _read_plain_links_at_once(pattern: Any) -> None:
    """Its own way visits each character, and for a link's text every one up to the paragraph's end."""
    get_text, get_link = pattern.getText, pattern.getLink

    def text(data: str, index: int) -> Any:
        return (plain[1], plain.end(), True) if (plain := _PLAIN_TEXT.match(data, index)) else get_text(data, index)

    def link(data: str, index: int) -> Any:
        plain = _PLAIN_LINK.match(data, index)
        return (plain[1], None, plain.end(), True) if plain else get_link(data, index)

    pattern.getText, pattern.getLink = text, link
