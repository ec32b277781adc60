"""TeX formulas to MathML and to plain text."""

from functools import lru_cache

from latex2mathml.converter import convert_to_element

from paperdigest.markup import mathml, maths_text, tex

MAX_FORMULA_LENGTH = 1000


@lru_cache(maxsize=4096)
def convert(source: str, display: bool) -> tuple[str, str] | None:
    """The formula as (plain text, MathML), or None where it does not parse."""
    if len(source) > MAX_FORMULA_LENGTH or not tex.is_convertible(source):
        return None
    try:
        root = convert_to_element(tex.for_converter(source, display), display="block" if display else "inline")
        mathml.mend(root)
        return maths_text.plain(root), mathml.serialise(root, display)
    except Exception:  # the converter's errors have no common base, and include IndexError and RecursionError
        return None
