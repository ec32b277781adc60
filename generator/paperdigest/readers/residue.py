"""Take out the marks that a service's own software leaves in an abstract, in whatever format it arrives."""

import re

ANNOUNCEMENT = re.compile(r"\s*arXiv:(?P<id>\S+)\s+Announce Type:\s*(?P<type>\S+)\s+(?:Abstract:\s*)?")

_COPYRIGHT = re.compile(r"<CopyrightInformation>[^<]*(?:</CopyrightInformation>)?", re.IGNORECASE)
# bioRxiv and medRxiv open each element with O_ and close it with C_, and glue both to the words.
_FIGURE = re.compile(r"O_(?:FIG|TBL)(?:_DISPLAY\w*)?\s(?:.*?C_(?:FIG|TBL)(?:_DISPLAY)?|.*)", re.DOTALL)
_SMALL_CAPITALS = re.compile(r"[OC]_SCP(?:LOW|CAP)")
_BLOCK_MARK = re.compile(r"([OC]_(?:LI|LST|ST_ABS|TEXTBOX|QD))")
_GLUED_HEADING = re.compile(
    r"[.!?:)]\s(?=[A-Z])(?P<heading>(?i:abstract|summary|background|introduction|motivation|importance|objectives?"
    r"|aims?|purpose|design|setting|participants|(?:materials and )?methods?|results?|findings|discussion"
    r"|interpretation|conclusions?|significance|funding))(?=[A-Z][a-z]|A )"
)
_MAX_HEADING_WORDS = 6


def removed(text: str, title: str) -> str:
    """Each paragraph of the text is a line."""
    if announced := ANNOUNCEMENT.match(text):
        text = text[announced.end() :]
    first_paragraph, _, rest = text.partition("\n")
    if rest and first_paragraph.casefold().removesuffix(".") == title.casefold().removesuffix("."):
        text = rest
    if "<" in text:
        text = _COPYRIGHT.sub("", text)
    has_marks = "O_" in text and ("C_" in text or "O_LINKSMALLFIG" in text)
    unmarked = _without_marks(text) if has_marks else text
    after_stop = f". {unmarked}"  # so that its first word starts a sentence like any other
    # One such word alone could be a method's name, as DesignBench is.
    if unmarked != text or len(set(_GLUED_HEADING.findall(after_stop))) > 1:
        return _GLUED_HEADING.sub(r"\g<0>: ", after_stop).removeprefix(". ")
    return text


def _without_marks(text: str) -> str:
    *before_figures, end = _FIGURE.split(_SMALL_CAPITALS.sub("", text))
    text = " ".join([*map(_without_last_heading, before_figures), end])
    pieces = _BLOCK_MARK.split(text)
    blocks, marks = pieces[::2], pieces[1::2]
    if not any(mark.startswith("O") and f"C{mark[1:]}" in text for mark in set(marks)):
        return text
    return " ".join(filter(None, [*map(_punctuated, blocks, marks), blocks[-1].strip()]))


def _without_last_heading(text: str) -> str:
    """Without the few words, such as `Graphical abstract`, that stand between the last sentence and a figure."""
    sentences, stop, heading = text.replace("\n", " ").rpartition(". ")
    is_heading = len(heading.split()) <= _MAX_HEADING_WORDS and not heading.rstrip().endswith((".", "?", "!"))
    return text[: len(sentences + stop)] if is_heading else text


def _punctuated(block: str, next_mark: str) -> str:
    """What an item's end closes is a sentence, and anything else before a mark is a heading."""
    block = block.strip()
    if not block[-1:].isalnum():
        return block
    return block + ("." if next_mark in ("C_LI", "C_TEXTBOX", "C_QD") else ":")
