"""The HTML of a Google Scholar alert: titles, links, authors' initials and the starts of abstracts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bs4 import BeautifulSoup

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, labels
from paperdigest.readers.identity import own_id
from paperdigest.readers.mail import earlier, html_text, links
from paperdigest.store.decoding import decode


def recognises(text: str) -> bool:
    return bool(re.search(r"<a\b[^<>]{0,3000}gse_alrt_title", text[:200_000]))


def is_in(data: bytes) -> bool:
    return b"gse_alrt_title" in data and recognises(decode(data))


def read(text: str) -> Iterator[Record | Notice]:
    for link in BeautifulSoup(html_text.parsable(text), "html.parser").select("a[class*=gse_alrt_title]"):
        byline, snippet = "", ""
        for block in (link.find_parent("h3") or link).find_next_siblings(["div", "h3"], limit=3):
            if block.name == "h3" or snippet:
                break
            for line_break in block.find_all("br"):
                line_break.replace_with(" ")
            words = " ".join(block.get_text().split())
            if "gse_alrt_sni" in str(block.get("class")):
                snippet = words
            else:
                byline = byline or words
        people, _, source = byline.partition(" - ")
        venue, year = re.sub(r",? ?(?:19|20)\d\d$", "", source), re.findall(r"\b(?:19|20)\d\d$", source)
        named = {"title": link.get_text(), "abstract": snippet, "authors": people.replace("…", "").split(", ")}
        named |= {"venue": "" if "…" in venue else venue, "year": year}
        address = str(link.get("href", ""))
        found, former = _record(named, links.public(address)), _record(named, earlier.address(address))
        if isinstance(found, Record) and isinstance(former, Record) and own_id(former) != own_id(found):
            found = replace(found, former_ids=(own_id(former),))
        yield found


def _record(named: Mapping[str, object], address: str) -> Record | Notice:
    return fields.record({**named, **labels.by_kind(filter(None, [address]))}, None, has_markup=False)
