"""Letters in the alphabets of maths. Chromium ignores `mathvariant`, so each must be its own character of Unicode."""

import unicodedata
from contextlib import suppress

# Unicode's names for a Latin, Greek or numeric sign in each alphabet start so.
_NAME_STARTS = {
    "bold": ["MATHEMATICAL BOLD"],
    "italic": ["MATHEMATICAL ITALIC"],
    "bold-italic": ["MATHEMATICAL BOLD ITALIC", "MATHEMATICAL BOLD"],
    "script": ["MATHEMATICAL SCRIPT", "SCRIPT"],
    "bold-script": ["MATHEMATICAL BOLD SCRIPT"],
    "fraktur": ["MATHEMATICAL FRAKTUR", "BLACK-LETTER"],
    "bold-fraktur": ["MATHEMATICAL BOLD FRAKTUR"],
    "double-struck": ["MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"],
    "sans-serif": ["MATHEMATICAL SANS-SERIF"],
    "bold-sans-serif": ["MATHEMATICAL SANS-SERIF BOLD"],
    "sans-serif-italic": ["MATHEMATICAL SANS-SERIF ITALIC"],
    "monospace": ["MATHEMATICAL MONOSPACE"],
}
_BOLD_FORMS = {"SCRIPT": "bold-script", "FRAKTUR": "bold-fraktur", "SANS-SERIF": "bold-sans-serif"}


def letter(character: str, alphabet: str) -> str:
    """The character itself, where that alphabet lacks it."""
    name = unicodedata.name(character, "")
    has_alphabet = unicodedata.decomposition(character).startswith("<font>")
    if has_alphabet and alphabet.startswith("bold"):
        alphabet = next((bold for word, bold in _BOLD_FORMS.items() if word in name), "")
        name = unicodedata.name(unicodedata.normalize("NFKC", character)[0])
    sign = " ".join(word for word in name.split() if word not in ("LATIN", "GREEK", "LETTER", "LUNATE"))
    for start in _NAME_STARTS.get(alphabet, []):
        with suppress(KeyError):
            return unicodedata.lookup(f"{start} {sign}")
    return character
