"""The converter's tree, mended for MathML Core, which is all that Chromium draws, and written out safely."""

import html
import re
import unicodedata
from itertools import pairwise
from xml.etree.ElementTree import Element

from paperdigest.markup import alphabets

THIN_SPACE = "0.167em"
# The converter passes \href, \style and unescaped \text through, so only what is named here reaches a page.
_ELEMENTS = frozenset(
    "mi mn mo mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom msub msup msubsup munder mover munderover "
    "mtable mtr mtd".split()
)
_ATTRIBUTES = frozenset(
    "mathvariant stretchy fence form accent width minsize maxsize linethickness displaystyle lspace rspace "
    "columnalign".split()
)
# What Core leaves to CSS. Words keep their own letters, so that a reader can find and copy them.
_STYLES = {
    ("mtext", "mathvariant", "bold"): "font-weight:bold",
    ("mtext", "mathvariant", "italic"): "font-style:italic",
    ("mtext", "mathvariant", "monospace"): "font-family:monospace",
    ("mtext", "mathvariant", "sans-serif"): "font-family:sans-serif",
    ("mtd", "columnalign", "left"): "text-align:-webkit-left;padding-left:0",
    ("mtd", "columnalign", "right"): "text-align:-webkit-right;padding-right:0",
    ("menclose", "notation", "box"): "border:1px solid;padding:0.2em",
    ("menclose", "notation", "updiagonalstrike"): (
        "background:linear-gradient(to bottom right,#0000 46%,currentColor 50%,#0000 54%)"
    ),
}
_SCRIPT_COUNTS = {"msub": 1, "msup": 1, "munder": 1, "mover": 1, "msubsup": 2, "munderover": 2}
_LOOSE_SLASH, _STRIKE = "\N{BIG SOLIDUS}", "\N{COMBINING LONG SOLIDUS OVERLAY}"
_WITH_STRUCK_FORM = str.maketrans("|‖⊧", "∣∥⊨")  # look-alikes that Unicode has a negation of


def mend(node: Element) -> None:
    text = re.sub(r"\\([%&#$_ ])", r"\1", html.unescape(node.text or ""))
    node.text = re.sub(r"\\([A-Za-z]+)", r"[\1]", text)  # a command that nobody defined
    for child in node:
        mend(child)
    if len(node) and node.tag in ("mi", "mo"):  # as from \mathop{…}
        node.tag, node.attrib = "mrow", {}
    if node.tag in _SCRIPT_COUNTS:
        _group_base(node)
    elif node.tag not in ("mfrac", "mroot"):
        _strike_negated(node)
        _space_operator_names(node)


def serialise(root: Element, display: bool) -> str:
    attribute = ' display="block"' if display else ""
    return f"<math{attribute}>{''.join(map(_element, root))}</math>"


def _group_base(script: Element) -> None:
    """The converter leaves a matrix or a binomial and its brackets as three children."""
    size = len(script) - _SCRIPT_COUNTS[script.tag]
    if size > 1:
        base = Element("mrow")
        base.extend(script[:size])
        script[:size] = [base]


def _strike_negated(row: Element) -> None:
    for slash, negated in list(pairwise(row)):
        sign = next((each for each in negated.iter() if each.text), None)
        if slash.tag == "mpadded" and "".join(slash.itertext()) == _LOOSE_SLASH and sign is not None:
            struck = (sign.text or "").translate(_WITH_STRUCK_FORM) + _STRIKE
            sign.tag, sign.text = "mo", unicodedata.normalize("NFC", struck)
            row.remove(slash)


def _space_operator_names(row: Element) -> None:
    """As TeX does: `n log n`, but `O(log(n))`."""
    cores = [None, *map(_core, row), None]
    for before, core, after in zip(cores, cores[1:], cores[2:], strict=False):
        if core is not None and _is_operator_name(core):
            follows_operand = _is_operand(before) or (before is not None and before.text in (")", "]"))
            core.tag = "mo"
            core.set("lspace", THIN_SPACE if follows_operand else "0")
            core.set("rspace", THIN_SPACE if _is_operand(after) or _is_operator_name(after) else "0")


def _core(node: Element) -> Element:
    """Without its scripts, and without a group around it alone."""
    is_wrapper = node.tag in _SCRIPT_COUNTS or (node.tag == "mrow" and len(node) == 1)
    return _core(node[0]) if is_wrapper and len(node) else node


def _is_operator_name(node: Element | None) -> bool:
    return node is not None and node.tag in ("mi", "mo") and bool(re.fullmatch(r"[A-Za-z\s]{2,}", node.text or ""))


def _is_operand(node: Element | None) -> bool:
    if node is None or node.tag in ("mo", "mspace") or _is_operator_name(node):
        return False
    return not (len(node) and node[0].get("form") == "prefix")


def _element(node: Element) -> str:
    tag = node.tag if node.tag in _ELEMENTS else "mrow"
    attributes = {name: value for name, value in node.attrib.items() if name in _ATTRIBUTES}
    for name, value in node.attrib.items():
        if style := _STYLES.get((node.tag, name, value)):
            attributes["style"] = style
    text = node.text or ""
    if tag != "mtext" and (alphabet := attributes.get("mathvariant")):
        styled = "".join(alphabets.letter(character, alphabet) for character in text)
        if styled != text:
            text = styled
            del attributes["mathvariant"]
    inner = html.escape(text, quote=False) + "".join(map(_element, node))
    if tag == "mrow" and len(node) == 1 and not text and not attributes:
        return inner
    written = "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{inner}</{tag}>"
