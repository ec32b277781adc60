"""Take out of a mail's papers whatever could say who received it."""

import re
from collections.abc import Collection
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urlsplit

from paperdigest.model import Notice, Record

_ADDRESS = re.compile(r"https?://[^\s<>\"()\[\]]*[^\s<>\"()\[\].,;]")
_MAILBOX = re.compile(r"(?:mailto:)?(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}")
_TRACKER = re.compile(
    r"(?i)^(?:click|links?|track\w*|e?mail\w*|url\d+|t|go)\.|list-manage|sendgrid|safelinks|urldefense"
)
_TOKEN = re.compile(r"(?i)unsubscribe|opt-?out|preferences|/alerts?\b|/(?:click|track|c|e)/|(?=\w*\d)\w{24,}")
_FOOTER = re.compile(
    r"(?i)unsubscribe|\byou (?:\w+ ){0,2}(?:get|got|receiv\w+|subscribed|signed up)\b"
    r"|this (?:e-?mail|message) (?:was|is)"
    r"|intended recipient|view (?:this|it) in (?:a|your) browser|^(?:hi|hello|dear) "
)


def public_address(address: str) -> str:
    """Where a link leads without its redirects and parameters, or "" if it may be one person's own."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    query = dict(parse_qsl(parts.query))
    if inner := next((value for value in query.values() if value.startswith(("http://", "https://"))), ""):
        return public_address(inner)
    if _TRACKER.search(parts.netloc) or _TOKEN.search(parts.path) or "@" in parts.netloc or _MAILBOX.search(parts.path):
        return ""
    names_paper = re.search(r"(?:openreview\.net|plos\.org|ssrn\.com|ieee\.org)$", parts.netloc)
    kept = {name: value for name, value in query.items() if names_paper and name in ("id", "abstract_id", "arnumber")}
    return (
        ""
        if query and not kept and len(parts.path) < 12
        else parts._replace(query=urlencode(kept), fragment="").geturl()
    )


def without_addresses(text: str) -> str:
    return _MAILBOX.sub("", _ADDRESS.sub(lambda address: public_address(address[0]), text))


def published(item: Record | Notice, receivers: Collection[str]) -> Record | Notice:
    """No notice has an excerpt, which a receipt would show. A body's lines are not the file's, so none is given."""
    if isinstance(item, Notice):
        return replace(item, excerpt="", line=None)
    is_greeting = any(name in item.abstract for name in receivers)
    if not (item.arxiv_id or item.doi) and (is_greeting or _FOOTER.search(item.abstract)):
        return Notice("a mail's own words, not a paper")
    is_title_private = item.title_is_guess and (_FOOTER.search(item.title) or any(n in item.title for n in receivers))
    return replace(item, line=None, title="" if is_title_private else item.title)
