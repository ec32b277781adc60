"""What a heading or the start of a line says that the text after it is."""

import re
from functools import lru_cache
from typing import NamedTuple

from paperdigest.readers import labels
from paperdigest.readers.markdown_inline import Text

# Besides the fields of `labels`.
NOTES, TRANSLATION, PART, DETAILS, UNKNOWN = "notes", "translation", "part", "details", "unknown"

_NAMES = {
    "abstract": r"(?:english|original|full|paper) abstract|(?:show|view|read) abstract|英文摘要|原文摘要",
    "authors": r"first ?author",
    "url": r"resources|source|read more|链接|论文链接",
    "venue": r"publication|published in",
    TRANSLATION: r"translat\w+(?: abstract)?|\w+ (?:abstract|translation)|r[ée]sum[ée]|resum(?:en|o)|zusammenfassung"
    r"|аннотация|\w{0,4}(?:摘要|翻译|翻譯)\w{0,2}|概要|要旨|和訳|초록|요약",
    DETAILS: r"(?:paper |basic |bibliographic )?(?:meta ?data|info|information|details)",
    PART: r"background|introduction|context|aims?|objectives?|purpose|motivation|importance|design|setting"
    r"|(?:materials and )?methods?|results?|findings|conclusions?|discussion|interpretation|significance",
    NOTES: r"my \w+|(?:(?:our|personal|reading|zotero|closing|final|key|open) )?(?:notes?|thoughts|remarks?|words?"
    r"|takeaways?|ideas|questions|highlights|annotations|quotes)|closing|to ?do|references|related(?: \w+)?|see also"
    r"|further reading|cite|citation|bibtex|acknowledge?ments?|contribut(?:ing|ors)|licen[cs]e|contact|disclaimer"
    r"|about(?: this \w+| me| us)?|\w{0,4}(?:笔记|筆記)|メモ",
}
_NAME = re.compile(
    r"[^\w\[]{0,8}(?:\d\d?[.)] )?(?P<name>[^\W_][^:：*\[]{0,40}?)[. ]?"
    r"(?:[*_]{0,3} ?(?P<colon>[:：]+|(?<=\w)—)(?!//)[*_]{0,3}|\*\*+|[*_]*$)\s*"
)
_LANGUAGE = re.compile(r"(?P<name>.+?) ?[(（](?P<language>[^()（）]+)[)）]")
_RUN_IN = ("abstract", "authors", "keywords", "short")  # known in bold type without a colon


class Label(NamedTuple):
    field: str  # "" for a line without a label
    name: str
    rest: Text


def label_of(text: Text, is_heading: bool = False) -> Label:
    if text.prose.startswith("[[") and text.prose.endswith("]]") and field_named(text.words):  # as outliners link it
        return Label(field_named(text.words), text.words, Text())
    prose = text.prose
    match = _NAME.match(prose)
    if not match:
        return Label("", "", text)
    name, is_whole, is_bold = match["name"], match.end() == len(prose), "**" in match[0]
    field = field_named(name)
    if is_whole:
        is_label = is_heading or is_bold or match["colon"] or (labels.labelled(prose).field and not prose.islower())
    elif field in (NOTES, TRANSLATION, PART, DETAILS) and (is_heading or match["colon"] == "—"):
        is_label = False  # a title, such as “Context: a survey”
    else:
        is_label = match["colon"] or field in _RUN_IN
    if not field and match["colon"] and not is_heading and (match[0].count("**") > 1 or match["colon"] == "::"):
        field = UNKNOWN if len(name.split()) <= 5 else ""
    return Label(field, name, text.after(match[0])) if field and is_label else Label("", "", text)


@lru_cache(maxsize=1024)
def field_named(name: str) -> str:
    """`Abstract (EN)` is the abstract, and `Abstract (ZH)` a translation."""
    name = name.lower()
    field, rest = labels.labelled(name)
    if field and not rest and name.isascii():
        return field
    if known := next((field for field, names in _NAMES.items() if re.fullmatch(names, name)), ""):
        return known
    if qualified := _LANGUAGE.fullmatch(name):
        field = labels.labelled(qualified["name"]).field
        if qualified["language"] in ("en", "eng", "english", "original", "英文"):
            return field
        return {"abstract": TRANSLATION, "title": "other"}.get(field, field)
    return "" if rest else field
