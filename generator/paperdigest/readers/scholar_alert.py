"""The HTML of a Google Scholar alert: titles, links, authors' initials and the starts of abstracts."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, labels, private


def recognises(text: str) -> bool:
    return bool(re.search(r"<a\b[^<>]{0,3000}gse_alrt_title", text[:200_000]))


def read(text: str) -> Iterator[Record | Notice]:
    for link in BeautifulSoup(text, "html.parser").select("a[class*=gse_alrt_title]"):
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
        address = private.public_address(str(link.get("href", "")))
        yield fields.record(named | labels.by_kind(filter(None, [address])), None, has_markup=False)
