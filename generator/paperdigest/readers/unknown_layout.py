"""Notice when plain text has a structure that no reader knows, and so has probably been misread."""

import re
from collections import Counter
from collections.abc import Iterator

from paperdigest.model import Notice, Record

_LABEL = re.compile(r"^[-* \t]{0,6}([^\W\d][\w ;/()-]{0,24}?)\*{0,2} ?(?:[:：]|=>?|::)\*{0,2}(?=\s|$)", re.MULTILINE)
_READ = re.compile(
    r"(?i)title|authors?|author\(s\)|abstract|summary|keywords|categories|subjects|doi|arxiv(?: id)?|url|link|pdf|date"
    r"|published|year|venue|journal|comments|code|background|introduction|aims?|objectives?|purpose|context|design"
    r"|(?:materials and )?methods?|results?|findings|conclusions?|discussion|interpretation|significance|project page"
)
_MARKS = {
    "table bars": re.compile(r"^[^|\n$]*\|[^|\n$]* \| ", re.MULTILINE),
    "tags": re.compile(r"^[ \t]*(?:<(\w+)[^<>\n]*>(?:.*</\1>)?|</\w+>|\[(\w+)\].*\[/\2\])[ \t]*$", re.MULTILINE),
}


def notices(text: str, records: list[Record]) -> Iterator[Notice]:
    often = max(2, len(records) // 10)
    labels = Counter(label for label in _LABEL.findall(text) if not _READ.fullmatch(label))
    signs = [f"labels such as “{label}:”" for label, count in labels.most_common(1) if count >= often]
    signs += [name for name, mark in _MARKS.items() if len(mark.findall(text)) >= often]
    if signs and records:
        first = records[0]
        title = f"the title “{first.title[:80]}”" if first.title else "no title"
        reason = (
            f"this file has {' and '.join(signs)}, in a layout that is not known, so its papers may be misread. "
            f"The first has {title} and the abstract “{first.abstract[:100]}…”. If that is wrong, put `Title:` and "
            "`Abstract:` before those and take the rest out, or save it as CSV with those two columns."
        )
        yield Notice(reason, first.line, kind="caution")
