"""TeX formulas to MathML and to plain text."""

import html
import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

MAX_FORMULA_LENGTH = 1000

# The converter passes \href, \style and unescaped \text through, so only what is named here reaches a page.
_ELEMENTS = frozenset(
    "mi mn mo mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom msub msup msubsup munder mover munderover "
    "mtable mtr mtd".split()
)
_ATTRIBUTES = frozenset(
    "mathvariant stretchy fence form accent width minsize maxsize linethickness displaystyle lspace rspace".split()
)
_SCRIPTS = {
    "^": dict(zip("0123456789+-−()ni*∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿⁱ**′", strict=True)) | {"∘": "°"},
    "_": dict(zip("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋", strict=True)),
}
_SCRIPT_SIGNS = {"msup": "^", "msub": "_", "msubsup": "_^", "munder": "_", "munderover": "_^"}
_ACCENTS = {"~": "\u0303", "^": "\u0302", "¯": "\u0304", "―": "\u0304", "˙": "\u0307", "→": "\u20d7"}
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_TEXT_WITH_MATHS = re.compile(r"\\(?:text|mbox)\{(?:[^{}$]*\$[^$]*\$)+[^{}$]*\}")
_SYNONYMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:bm|pmb)\b", r"\\boldsymbol"),
        (r"\\(?:mathbbm|mathds)\b", r"\\mathbb"),
        (r"\\(?:textsc|textnormal|textup)\b", r"\\text"),
        (r"\\(math(?:cal|bb|scr|frak|bf|sf|rm|it|tt)|boldsymbol) +([A-Za-z0-9])", r"\\\1{\2}"),
        (r"\{\\cal +([A-Z])\}", r"\\mathcal{\1}"),
        (r"\\emph\b", r"\\textit"),
        (r"\\(?:ensuremath|xspace|nonumber|!)", " "),  # not nothing, or a command would run on into the next letter
        (r"\\(?:nicefrac|sfrac)\b", r"\\frac"),
        (r"\\[bB]igg?[lrm]?(?![A-Za-z])", " "),
        (r"(?<!\\)%", r"\\%"),
    )
]


@lru_cache(maxsize=4096)
def convert(tex: str, display: bool) -> tuple[str, str] | None:
    """The formula as (plain text, MathML), or None where it does not parse."""
    braces = re.sub(r"\\.|[^{}]", "", tex)
    if len(tex) > MAX_FORMULA_LENGTH or braces.count("{") != braces.count("}"):
        return None
    tex = _TEXT_WITH_MATHS.sub(lambda text: re.sub(r"\$([^$]*)\$", r"} \1 \\text{", text[0]), tex)
    for pattern, replacement in _SYNONYMS:
        tex = pattern.sub(replacement, tex)
    try:
        root = convert_to_element(tex)
        body, text = "".join(map(_serialise, root)), _plain(root)
    except Exception:  # the converter's errors have no common base, and include IndexError and RecursionError
        return None
    attribute = ' display="block"' if display else ""
    return " ".join(text.split()), f"<math{attribute}>{body}</math>"


def _text(node: Element) -> str:
    text = html.unescape(node.text or "")
    return _COMMAND.sub(r"[\1]", re.sub(r"\\([%&#$_ ])", r"\1", text))


def _serialise(node: Element) -> str:
    inner = html.escape(_text(node), quote=False) + "".join(map(_serialise, node))
    tag = node.tag if node.tag in _ELEMENTS else "mrow"
    attributes = "".join(f' {k}="{html.escape(v)}"' for k, v in node.attrib.items() if k in _ATTRIBUTES)
    if tag == "mrow" and len(node) == 1 and not node.text:
        return inner
    return f"<{tag}{attributes}>{inner}</{tag}>"


def _plain(node: Element) -> str:
    parts = [_plain(child) for child in node]
    if node.tag in _SCRIPT_SIGNS and parts:
        return parts[0] + "".join(map(_script, _SCRIPT_SIGNS[node.tag], parts[1:]))
    if node.tag == "mfrac":
        return "/".join(map(_bracketed, parts))
    if node.tag == "msqrt":
        return "√" + _bracketed("".join(parts))
    if node.tag == "mover" and len(parts) == 2:
        return unicodedata.normalize("NFC", parts[0] + _ACCENTS.get(parts[1], ""))
    if node.tag == "mspace":
        return " "
    text = "".join(unicodedata.normalize("NFKC", c) if c >= "\U0001d400" else c for c in _text(node))
    is_function = node.tag in ("mi", "mo") and text in ("log", "ln", "exp", "sin", "cos")
    return f" {text} " if is_function else text + "".join(parts)


def _script(sign: str, text: str) -> str:
    small = _SCRIPTS[sign]
    return "".join(small[c] for c in text) if all(c in small for c in text) else sign + _bracketed(text)


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if len(text) == 1 or text.isalnum() else f"({text})"
