"""What the readers of XML share: the root's name, and each record as an element with its line."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from paperdigest.errors import DigestError
from paperdigest.readers import limits
from paperdigest.readers.lines import Lines

_ROOT = re.compile(
    r"\s*(?:<\?[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*(?:\[[^\]]*\])?\s*>\s*)*+<(?:\w+:)?(\w+)", re.DOTALL
)


def root_of(text: str) -> str:
    found = _ROOT.match(text[:100_000])
    return found[1] if found else ""


def without_declaration(text: str) -> str:
    """It may name an encoding that the text has left behind."""
    return re.sub(r"^(\s*)<\?xml[^>]*>", r"\1", text)


def elements(text: str, *names: str) -> Iterator[tuple[Element, int | None]]:
    from defusedxml import ElementTree

    limits.check_xml(text)
    lines, starts = Lines(text), re.finditer(rf"<(?:{'|'.join(names)})[\s>/]", text)
    try:
        for _, element in ElementTree.iterparse(io.StringIO(without_declaration(text)), forbid_entities=False):
            if element.tag in names:
                start = next(starts, None)
                yield element, lines.at(start.start()) if start else None
                element.clear()
    except ParseError as error:
        raise DigestError(f"the XML is broken ({error.msg})", "Export it again.", line=error.position[0]) from None
    except ValueError:
        raise DigestError("the XML refers to another file", "Export it again.", line=1) from None


def text_of(element: Element | None) -> str:
    """With its formulas between dollars, and its sub- and superscripts still marked, for `publisher_markup`."""
    if element is None:
        return ""
    inner = (element.text or "") + "".join(text_of(child) + (child.tail or "") for child in element)
    if element.tag == "tex-math" and "$" not in inner:
        return f"${inner}$"
    if element.tag == "par":
        return f" {inner} "
    return f"<{element.tag}>{inner}</{element.tag}>" if element.tag in ("sub", "sup") else inner


def texts_at(element: Element, *paths: str) -> list[str]:
    return [text_of(found) for path in paths for found in element.iterfind(path)]
