"""Take publishers' HTML and JATS out of a field, and leave prose such as `<eos>` or `a<b` alone.

Ids are hashed from what this returns, so the letters and digits that it keeps must never change.
"""

import html
import re

_BLOCKS = "p|div|br|hr|li|ul|ol|h[1-6]|title|sec|section|abstract|abstracttext|blockquote|list|list-item|table|tr|td|th"
_INLINE = (
    "a|b|i|u|em|strong|span|font|small|code|tt|sub|sup|inf|italic|bold|sc|scp|underline|monospace|img|figure|xref|uri|"
    "ext-link|named-content|styled-content|inline-formula|formula|tex-math|tex|alternatives|math|mrow|mi|mo|mn|msub|msup"
)
_NAME = rf"(?:(?:jats|mml|ns\d):[\w-]+|{_BLOCKS}|{_INLINE})"
_TAG = re.compile(rf"</?({_NAME})(?:\s+[\w:-]+\s*=[^<>]{{0,2000}})?\s*/?>", re.IGNORECASE)
_UNPAIRED = re.compile(r"<br\s*/?>|<img\s|^\s*<p>", re.IGNORECASE)
_HIDDEN = re.compile(
    r"<(script|style)\b[^<>]{0,200}>[^<]*</\1>|<!--[^<>]*-->|<((?:jats:)?title|h\d)>\s*(?:abstract|summary)\W*</\2>",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(?<=\w)(</(?:(?:jats:)?title|h\d)>)", re.IGNORECASE)
_LINK = re.compile(
    r"<(a|(?:jats:)?ext-link)\s[^<>]{0,500}?href=[\"'](https?://[^\"'<>]+)[^<>]*>([^<>]*)</\1>", re.IGNORECASE
)
_SCRIPT = re.compile(r"<(?:jats:)?(sub|sup|inf)>([^<>]{1,20})</(?:jats:)?\1>", re.IGNORECASE)
_LOW, _HIGH = (str.maketrans("0123456789+-−", small) for small in ("₀₁₂₃₄₅₆₇₈₉₊₋₋", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"))
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]{2,10});")


def strip(text: str) -> str:
    if re.search(rf"&lt;/{_NAME}&gt;", text):  # escaped twice
        text = html.unescape(text)
    closed = {name.lower() for name in re.findall(rf"</({_NAME})>", text, re.IGNORECASE)}
    if _UNPAIRED.search(text) or any(tag[1].lower() in closed and tag[0][1] != "/" for tag in _TAG.finditer(text)):
        text = _HEADING.sub(r":\1", _HIDDEN.sub(" ", text))
        text = _LINK.sub(lambda link: link[2] if link[3].strip() in link[2] else f"{link[3]} ({link[2]})", text)
        text = _SCRIPT.sub(_script, text)
        text = _TAG.sub(lambda tag: " " * bool(re.fullmatch(_BLOCKS, tag[1].lower().rpartition(":")[2])), text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _script(match: re.Match[str]) -> str:
    sign, table = ("^", _HIGH) if match[1].lower() == "sup" else ("_", _LOW)
    if re.fullmatch(r"[\d+−-]+", match[2]):
        return match[2].translate(table)
    return match[2] if match[2] in ("st", "nd", "rd", "th", "®", "TM") else sign + match[2]
