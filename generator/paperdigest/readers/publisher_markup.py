"""Take publishers' HTML and JATS out of a field, and leave prose such as `<eos>` or `a<b` alone.

Ids are hashed from what this returns, so a change to the letters and digits that it keeps needs a former id.
"""

import html
import re

from paperdigest.readers import values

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
# Tags that the prose speaks of: `<code> and </code>`, `the <b> tag`, `<answer>…</answer> tokens`.
_MENTION = re.compile(
    rf"(?<![^\s(`'\"“])(?:<({_NAME})>(?: (?:and|or) |, |/| ?(?:\.\.\.|…) ?)</\1>"
    rf"|</?({_NAME})>(?:[^<>]{{0,40}}</\2>)?(?=[`'\"”]? (?:HTML )?(?:tags?|tokens?|markers?|delimiters?)\b)"
    rf"|</?{_NAME}>(?=`))"
)
_PROTECTED = "\x01"  # stands for a `<` that is to stay; no field holds one
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]{2,10});")


def strip(text: str) -> str:
    """Each paragraph becomes a line."""
    text = _MENTION.sub(lambda mention: mention[0].replace("<", _PROTECTED), _unescaped(text))
    text = re.sub(r"<cite\b[^<>]{0,200}>([^<>]*)</cite>", r"<i>\1</i>", text)
    return "\n".join(map(values.tidy, _stripped(text, "\n").replace(_PROTECTED, "<").split("\n"))).strip()


def strip_as_format_1(text: str) -> str:
    return _stripped(_unescaped(text), " ") if "<" in text or "&" in text else text


def _unescaped(text: str) -> str:
    return html.unescape(text) if re.search(rf"&lt;/{_NAME}&gt;", text) else text  # escaped twice


def _stripped(text: str, between_blocks: str) -> str:
    closed = {name.lower() for name in re.findall(rf"</({_NAME})>", text, re.IGNORECASE)}
    if _UNPAIRED.search(text) or any(tag[1].lower() in closed and tag[0][1] != "/" for tag in _TAG.finditer(text)):
        text = _HEADING.sub(r":\1", _HIDDEN.sub(" ", text))
        text = _LINK.sub(lambda link: link[2] if link[3].strip() in link[2] else f"{link[3]} ({link[2]})", text)
        text = _SCRIPT.sub(_script, text)
        text = _TAG.sub(
            lambda tag: between_blocks if re.fullmatch(_BLOCKS, tag[1].lower().rpartition(":")[2]) else "", text
        )
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _script(match: re.Match[str]) -> str:
    sign, table = ("^", _HIGH) if match[1].lower() == "sup" else ("_", _LOW)
    if re.fullmatch(r"[\d+−-]+", match[2]):
        return match[2].translate(table)
    return match[2] if match[2] in ("st", "nd", "rd", "th", "®", "TM") else sign + match[2]
