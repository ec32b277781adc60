"""The title in a line of Markdown that also holds a number, badges, links such as [code], or the abstract itself."""

import re
from itertools import groupby

from paperdigest.markup import links
from paperdigest.readers import labels
from paperdigest.readers.markdown_inline import Span, Text, without_marks
from paperdigest.readers.markdown_labels import field_named
from paperdigest.readers.text_pieces import size

MIN_TITLE_WORDS, MIN_ABSTRACT_WORDS = 3, 25
# A number, a box to tick, a picture, or a tag such as [ICLR 2026].
_LEAD = re.compile(
    r"(?:[\s\u2600-\u27bf\u2b50\ufe0f\U0001f300-\U0001faff]|\[[ xX]\]|(?:\d{1,5}[.)]|#\d+)(?=\s)"
    r"|[\[(](?:\d{1,5}|[^\[\]()]{0,25}\d\d[^\[\]()]{0,12})[\])](?=\s))*"
)
_SHORT_LINK = Span("\0", "", "")  # the parser leaves no such character in a text
_BRACKETED_LINKS = re.compile(r"\([^()\0]*\0[^()]*\)|\\?\[?\0(?:\\?\])?")
_EMPTY_BRACKETS = re.compile(r"[\[(][\s,|/\[\]]*[\])]|\{#[\w-]+\}")
_BEFORE_ABSTRACT = re.compile(r"[\])]*(?:\s*[\[(]\S{1,300}[\])])*[\s\[(|,]*[-–—:.]?\s*")


def title_in(text: Text) -> str:
    """The stretch that is bold or linked, where that opens the line, follows its authors or is the most of it."""
    kept = [span if not span.href or size(span.words) >= MIN_TITLE_WORDS else _SHORT_LINK for span in text.spans]
    whole = _cleaned(Text(kept))
    bold = [_cleaned(Text(list(run))) for is_bold, run in groupby(kept, lambda span: span.is_bold) if is_bold]
    linked = [_cleaned(Text([span])) for span in text.spans if span.href]
    longest = max(bold + linked, key=len, default="")
    if not whole:  # a short name, unless it only says where its link leads
        return "" if field_named(longest) else longest
    before = whole.partition(longest)[0] if longest else ""
    opens = size(before) < MIN_TITLE_WORDS or labels.people(before.rstrip(" .,:"))
    stands_out = opens or longest in linked or 2 * len(longest) > len(whole)
    return longest if size(longest) >= MIN_TITLE_WORDS and stands_out else whole


def split_from_abstract(text: Text) -> tuple[Text, Text | None]:
    """For a paper on one line: a marked title, its links, and then prose."""
    has_title = False
    for place, span in enumerate(text.spans):
        if has_title and not span.is_marked and len(_words_after_title(span)) > 1:
            rest = Text(text.spans[place:])
            if size(rest.words) > MIN_ABSTRACT_WORDS and (between := _BEFORE_ABSTRACT.match(rest.prose)):
                return Text(text.spans[:place]), rest.after(between[0])
            break
        has_title |= span.is_marked and bool(span.words)
        if not has_title and _cleaned(Text([span])).strip("[("):
            break
    return text, None


def _words_after_title(span: Span) -> list[str]:
    return re.findall(r"\w+", _BEFORE_ABSTRACT.sub("", span.words[:400], count=1))


def _cleaned(text: Text) -> str:
    words = _EMPTY_BRACKETS.sub("", _BRACKETED_LINKS.sub("", re.sub(links.ADDRESS, "", text.words[:3000])))
    return without_marks(_LEAD.sub("", words, count=1).strip(" |-–—:,·"))
