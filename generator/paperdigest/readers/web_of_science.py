"""Web of Science's plain text. Its tab-delimited files are tables with the same tags."""

import re
from collections.abc import Iterator

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, tagged

_TAG = re.compile(r"(?!FN |VR |E[RF]\s*$)([A-Z][A-Z0-9])(?:[^\S\n]|$)")
_ENDS = re.compile(r"^(?:E[RF][^\S\n]*|(?:FN|VR) .*)$", re.MULTILINE)


def recognises(text: str) -> bool:
    return bool(re.search(r"^PT\s[A-Z]\s*\n(?:AU|AF|TI|CA|GP|BE)\s", text[:2000], re.MULTILINE))


def read(text: str) -> Iterator[Record | Notice]:
    for tags, line in tagged.records(_ENDS.sub("", text), _TAG, once="PT", goes_on="\n"):
        found: dict[str, object] = {tag: lines[0] for tag, lines in tags.items() if tag != "ID"}  # its own keywords
        found |= {tag: tags[tag][0].split("\n") for tag in ("AU", "AF") if tag in tags}
        yield fields.record(found | {"date": f"{found.get('PD', '')} {found.get('PY', '')}".strip()}, line)
