"""A newsletter as a Slack message."""

import json
import re
from urllib.parse import quote, urljoin

import markdown
from bs4 import BeautifulSoup, Comment, Tag
from bs4.element import PageElement

from paperdigest.catalogue import addresses
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.render.newsletter import Letter
from paperdigest.render.paper_attributes import reason
from paperdigest.render.subjects import credit
from paperdigest.runtime.progress import counted

# Slack allows 50 blocks and 3,000 characters in one, and refuses a message of about 13,000 in all.
MAX_BLOCKS, MAX_TEXT, MAX_HEADER, MAX_MESSAGE = 50, 3000, 150, 11_900
_STYLES = {"strong": "*", "b": "*", "em": "_", "i": "_", "code": "`", "del": "~"}
# Slack has no escape for its emphasis, but a zero-width space on both sides keeps a sign from starting any.
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {sign: f"\u200b{sign}\u200b" for sign in "*_~`"}


def message(letter: Letter, site_name: str, site_url: str) -> str:
    """What the publisher wrote has the first claim to the room, and the list by topic the last."""

    def link(paper: PublishedPaper) -> str:
        title = _escaped(paper.title, 200).replace("|", "∣")
        mark = " _(derived headline)_" if paper.title_is_derived else ""
        return f"<{site_url}{addresses.url(paper.path)}|{title}>{mark}"

    def told(paper: PublishedPaper, *lines: str) -> str:
        return "\n".join([f"*{link(paper)}*", *(_escaped(line, 450) for line in lines if line)])

    def listed(name: str, count: int, papers: list[PublishedPaper]) -> str:
        return "\n".join([f"*{_escaped(name, 100)}* ({count})", *(f"• {link(paper)}" for paper in papers)])

    def written(texts: list[str]) -> str:
        blocks = [
            {"type": "header", "text": {"type": "plain_text", "text": title[:MAX_HEADER]}},
            *map(_section, [*texts, f"<{letter.url}|All {counted(letter.papers, 'paper')}>"]),
        ]
        return json.dumps({"text": _escaped(title, 300), "blocks": blocks}, ensure_ascii=False) + "\n"

    title = f"{site_name}: {letter.title}"
    claims = [(0, text) for text in _introduction(letter.introduction, site_url)]
    if letter.models:
        claims.append((0, _escaped(credit(letter.models), 300)))
    claims += [(2, listed(story.heading, len(story.cards), story.cards[:1])) for story in letter.stories]
    claims += [
        (1 if paper.pick else 2, told(paper, paper.summary, paper.note, reason(paper))) for paper in letter.picks
    ]
    claims += [(1, told(paper, paper.note)) for paper in letter.noted]
    claims += [(3, listed(*section)) for section in letter.sections]
    kept: dict[int, str] = {}
    for place, (_, text) in sorted(enumerate(claims), key=lambda item: item[1][0]):
        if len(kept) < MAX_BLOCKS - 2 and len(written([*kept.values(), text])) < MAX_MESSAGE:
            kept[place] = text
    return written([kept[place] for place in sorted(kept)])


def _section(text: str) -> dict[str, object]:
    # Verbatim, or Slack turns a paper's @word and #word into mentions.
    return {"type": "section", "text": {"type": "mrkdwn", "text": text[:MAX_TEXT], "verbatim": True}}


def _introduction(source: str, site_url: str) -> list[str]:
    """In Slack's own markup, cut into blocks between words."""
    text = _converted(BeautifulSoup(markdown.markdown(source), "html.parser"), site_url)
    blocks = [""]
    for word in re.findall(r"<[^>]*>\s*|[^\s<]{1,1000}\s*", re.sub(r"\n{3,}", "\n\n", text)):
        if len(blocks[-1]) + len(word) > MAX_TEXT:
            blocks.append("")
        blocks[-1] += word
    return [block.strip() for block in blocks if block.strip()]


def _converted(node: PageElement, site_url: str) -> str:
    if not isinstance(node, Tag):
        return "" if isinstance(node, Comment) or node.text == "\n" else _escaped(node.text.replace("\n", " "), 10**6)
    inner = "".join(_converted(child, site_url) for child in node.children)
    if node.name == "a":
        return f"<{quote(urljoin(site_url, str(node.get('href', ''))), safe='%/:?#&=+,;@')}|{inner}>"
    if node.name in _STYLES:
        return _STYLES[node.name] + inner + _STYLES[node.name]
    if re.fullmatch(r"h\d", node.name):
        return f"*{inner}*\n"
    if node.name == "li":
        return f"• {inner.strip()}\n"
    return inner + {"p": "\n\n", "ul": "\n", "ol": "\n", "br": "\n"}.get(node.name, "")


def _escaped(text: str, most: int) -> str:
    escaped = ""
    for character in text:
        if len(escaped) >= most:
            return escaped + "…"
        escaped += _ESCAPES.get(character, character)
    return escaped
