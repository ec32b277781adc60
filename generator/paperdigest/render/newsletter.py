"""An issue or a week as a message: its picks, and a short list by topic."""

import datetime
import json
from collections import defaultdict
from typing import NamedTuple

from paperdigest.errors import DigestError
from paperdigest.progress import counted
from paperdigest.render import addresses, weeks
from paperdigest.render.card import Card
from paperdigest.render.issues import with_links_from
from paperdigest.render.page import Page
from paperdigest.render.templates import Templates
from paperdigest.render.views import OTHER, Issue, Site

# These keep a mail under the 102 KB at which Gmail clips it, and a Slack message within its 50 blocks.
MAX_PICKS, MAX_SECTIONS, PAPERS_A_SECTION, MAX_INTRODUCTION = 25, 12, 3, 6000
_SLACK_TEXT, _SLACK_HEADER = 3000, 150


class Letter(NamedTuple):
    title: str
    url: str
    papers: int
    introduction: str
    picks: list[Card]
    sections: list[tuple[str, int, list[Card]]]  # each group with its count, and a few of its papers


def of(site: Site, site_url: str, names: list[str], is_weekly: bool) -> Letter:
    """`names` are what the asked-for issue may be called. Without any, it is the latest."""
    issues = [issue for issue in site.current_issues if not names or issue.name.name in names]
    if not issues or (is_weekly and not issues[-1].name.date):
        latest = ", ".join(issue.name.name for issue in site.current_issues[-5:]) or "none"
        raise DigestError(f"there is no such {'dated ' * is_weekly}issue", f"The latest are: {latest}.")
    issue = issues[-1]
    if not is_weekly:
        introduction = with_links_from(
            issue.introduction[:MAX_INTRODUCTION], lambda path: site_url + addresses.url(path)
        )
        return _letter(issue.name.label, site_url + addresses.url(issue.name.path), introduction, issue.picks, [issue])
    day = issue.name.date or datetime.date.min
    week = next(week for week in weeks.of(site) if week.path == addresses.week(day))
    own = weeks.by_monday(site)[day - datetime.timedelta(day.weekday())]
    return _letter(week.label, site_url + addresses.url(week.path), "", week.picks, own)


def written(letter: Letter, form: str, templates: Templates) -> str:
    if form == "slack":
        return json.dumps(_slack(letter, templates.site_name, templates.site_url), ensure_ascii=False, indent=1) + "\n"
    return templates.render(Page("", f"newsletter.{'md' if form == 'markdown' else form}.j2", {"letter": letter}))


def _letter(title: str, url: str, introduction: str, picks: list[Card], issues: list[Issue]) -> Letter:
    groups, picks = defaultdict(list), picks[:MAX_PICKS]
    for card in (card for issue in issues for card in issue.new):
        groups[card.group].append(card)
    sections = [
        (name, len(cards), _leading([card for card in cards if card not in picks]))
        for name, cards in sorted(groups.items(), key=lambda item: (item[0] == OTHER, -len(item[1])))
    ]
    papers = sum(count for _, count, _ in sections)
    return Letter(title, url, papers, introduction, picks, [each for each in sections if each[2]][:MAX_SECTIONS])


def _leading(cards: list[Card]) -> list[Card]:
    """The closest to the interests, or without any, those with code and a finding; each on another topic."""
    ranked = sorted(
        cards,
        key=lambda c: (c.entry.interest.score if c.entry.interest else 0, bool(c.entry.code_url), bool(c.entry.result)),
        reverse=True,
    )
    firsts = list({card.topic: card for card in reversed(ranked)}.values())
    return sorted(ranked, key=lambda card: card not in firsts)[:PAPERS_A_SECTION]


def _slack(letter: Letter, site_name: str, site_url: str) -> dict[str, object]:
    def link(card: Card) -> str:
        title = _for_slack(card.title, 200).replace("|", "∣")
        return f"<{site_url}{addresses.url(card.path)}|{title}>" + " _(derived headline)_" * card.entry.title_is_derived

    def section(text: str, kind: str = "mrkdwn") -> dict[str, object]:
        # Verbatim, or Slack turns a paper's @word and #word into mentions.
        return {
            "type": "section",
            "text": {"type": kind, "text": text[:_SLACK_TEXT]} | ({"verbatim": True} if kind == "mrkdwn" else {}),
        }

    title = f"{site_name}: {letter.title}"
    blocks: list[dict[str, object]] = [
        {"type": "header", "text": {"type": "plain_text", "text": title[:_SLACK_HEADER]}}
    ]
    blocks += [section(letter.introduction, "plain_text")] if letter.introduction else []
    for card in letter.picks:
        lines = [_for_slack(each, 450) for each in (card.entry.summary, card.entry.note, card.reason) if each]
        blocks.append(section("\n".join([f"*{link(card)}*", *lines])))
    for name, count, cards in letter.sections:
        blocks.append(
            section("\n".join([f"*{_for_slack(name, 100)}* ({count})", *(f"• {link(card)}" for card in cards)]))
        )
    blocks.append(section(f"<{letter.url}|All {counted(letter.papers, 'paper')}>"))
    return {"text": _for_slack(title, 300), "blocks": blocks}


def _for_slack(text: str, most: int) -> str:
    """Slack has no escape for its emphasis, but a zero-width space on both sides keeps a sign from starting any."""
    signs = {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {sign: f"\u200b{sign}\u200b" for sign in "*_~`"}
    escaped = ""
    for character in text:
        if len(escaped) >= most:
            return escaped + "…"
        escaped += signs.get(character, character)
    return escaped
