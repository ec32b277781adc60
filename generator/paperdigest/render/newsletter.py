"""An issue or a week as a message: its leads, its picks, the publisher's notes and a short list by topic."""

import datetime
from collections import defaultdict
from html import escape
from itertools import accumulate
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.errors import DigestError
from paperdigest.model import OTHER
from paperdigest.render import subjects, weeks
from paperdigest.render.issues import with_links_from
from paperdigest.render.site import Site
from paperdigest.render.subjects import LeadView

# These keep a mail under the 102 KB at which Gmail clips it.
MAX_PICKS, MAX_SECTIONS, PAPERS_A_SECTION, MAX_INTRODUCTION = 25, 12, 3, 10_000
MAX_NOTED_BYTES = 8000


class Letter(NamedTuple):
    title: str
    url: str
    papers: int
    introduction: str
    picks: list[PublishedPaper]
    sections: list[tuple[str, int, list[PublishedPaper]]]  # each group with its count, and a few of its papers
    stories: list[LeadView]
    noted: list[PublishedPaper]  # with a note of the publisher's, but no picks
    noun: str

    @property
    def models(self) -> list[str]:
        listed = [*self.noted, *(paper for _, _, papers in self.sections for paper in papers)]
        of_briefing = subjects.models_of_briefing(self.stories, self.picks, "summary")
        return sorted({*of_briefing, *subjects.models_in(listed, "title")})


def letter_for(site: Site, site_url: str, names: list[str], is_weekly: bool, today: datetime.date) -> Letter:
    """`names` are what the asked-for issue may be called. Without any, it is the latest."""
    issues = [issue for issue in site.current_issues if not names or issue.name in names]
    if not issues or (is_weekly and not issues[-1].date):
        latest = ", ".join(issue.name for issue in site.current_issues[-5:]) or "none"
        raise DigestError(f"there is no such {'dated issue' if is_weekly else 'issue'}", f"The latest are: {latest}.")
    if not is_weekly:
        issue, in_catalogue = issues[-1], site.catalogue.issues
        introduction = site.introduction(issue)[:MAX_INTRODUCTION]
        picks, stories = site.papers(in_catalogue.picks(issue)), subjects.leads_of(site, [issue])
        letter = _letter(site, issue.label, site_url + addresses.url(issue.path), picks, [issue])
        text = with_links_from(introduction, lambda path: site_url + addresses.url(path))
        return letter._replace(introduction=text, stories=stories)
    days = [issue.date for issue in issues if issue.date]
    if today.weekday() == 0 and not names:  # on a Monday, the week that has just ended
        days = [day for day in days if day != today] or days
    week = next(week for week in weeks.group_into_weeks(site) if week.path == addresses.week(days[-1]))
    view = weeks.view_of(site, week)
    letter = _letter(site, week.label, site_url + addresses.url(week.linked_path), view.picks, week.issues)
    return letter._replace(stories=view.stories)


def _letter(site: Site, title: str, url: str, picks: list[PublishedPaper], issues: list[Issue]) -> Letter:
    groups, picks, everything = defaultdict(list), picks[:MAX_PICKS], []
    for issue in issues:
        new = site.papers(site.catalogue.issues.new_papers(issue))
        everything += new + site.papers(site.catalogue.issues.seen_before(issue))
        for paper in new:
            groups[paper.section].append(paper)
    noted = [paper for paper in dict.fromkeys(everything) if paper.note and paper not in picks]
    sizes = accumulate(200 + len(escape(paper.title[:200] + paper.note[:600])) for paper in noted)
    noted = [paper for paper, size in zip(noted, sizes, strict=True) if size <= MAX_NOTED_BYTES]
    sections = [
        (name, len(papers), _leading([paper for paper in papers if paper not in picks + noted]))
        for name, papers in sorted(groups.items(), key=lambda item: (item[0] == OTHER, -len(item[1])))
    ]
    total = sum(map(len, groups.values()))
    sections = [(name, count, papers) for name, count, papers in sections if papers][:MAX_SECTIONS]
    return Letter(title, url, total, "", picks, sections, [], noted, site.noun_for(issues))


def _leading(papers: list[PublishedPaper]) -> list[PublishedPaper]:
    """The closest to the interests, or without any, those with code and a finding; each on another topic."""

    def merit(paper: PublishedPaper) -> tuple[float, bool, bool]:
        interest = paper.interest
        return interest.score if interest else 0, paper.has_code, bool(paper.result)

    ranked = sorted(papers, key=merit, reverse=True)
    firsts = list({paper.topic: paper for paper in reversed(ranked)}.values())
    return sorted(ranked, key=lambda paper: paper not in firsts)[:PAPERS_A_SECTION]
