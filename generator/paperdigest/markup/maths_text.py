"""A formula's plain form, such as O(n²), for headlines, search and exports."""

import unicodedata
from xml.etree.ElementTree import Element

from paperdigest.markup import alphabets
from paperdigest.markup.mathml import THIN_SPACE

_SCRIPTS = {
    "^": dict(zip("0123456789+-−()ni*∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿⁱ**′", strict=True)) | {"∘": "°"},
    "_": dict(zip("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋", strict=True)),
}
_SCRIPT_SIGNS = {"msup": "^", "msub": "_", "msubsup": "_^", "munder": "_", "munderover": "_^"}
_ACCENTS = {"~": "\u0303", "^": "\u0302", "¯": "\u0304", "―": "\u0304", "˙": "\u0307", "→": "\u20d7"}


def plain(root: Element) -> str:
    return " ".join(_plain(root).split())


def _plain(node: Element) -> str:
    parts = [_plain(child) for child in node]
    if node.tag in _SCRIPT_SIGNS and parts:
        base = parts[0].rstrip()
        return base + "".join(map(_script, _SCRIPT_SIGNS[node.tag], parts[1:])) + parts[0][len(base) :]
    match node.tag:
        case "mfrac":
            return (" choose " if node.get("linethickness") == "0" else "/").join(map(_bracketed, parts))
        case "msqrt":
            return "√" + _bracketed("".join(parts))
        case "mroot":
            return _script("^", parts[1]) + "√" + _bracketed(parts[0])
        case "mover" if len(parts) == 2:
            return unicodedata.normalize("NFC", parts[0] + _ACCENTS.get(parts[1], ""))
        case "mtable":
            return "; ".join([*(row.rstrip(" ,;") for row in parts[:-1]), *parts[-1:]])
        case "mtr":
            return " ".join(parts)
        case "mspace" | "mphantom":
            return " "
    before, after = (" " if node.get(side) == THIN_SPACE else "" for side in ("lspace", "rspace"))
    return before + _letters(node) + "".join(parts) + after


def _letters(node: Element) -> str:
    """In the ordinary alphabet, which search and every font know. But an indicator is not the number 1."""
    text = node.text or ""
    if node.tag == "mn" and node.get("mathvariant") == "double-struck":
        return "".join(alphabets.letter(digit, "double-struck") for digit in text)
    return "".join(unicodedata.normalize("NFKC", each) if each >= "\U0001d400" else each for each in text)


def _script(sign: str, text: str) -> str:
    small = _SCRIPTS[sign]
    return "".join(small[c] for c in text) if all(c in small for c in text) else sign + _bracketed(text)


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if len(text) == 1 or text.isalnum() else f"({text})"
