"""A page for each week, with its picks and the phrases that rose."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity import interests
from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import LEADING_STORIES, Issue, Story
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import TagLink, long_date
from paperdigest.render.page import Page, PageSet, sample, single
from paperdigest.render.site import Site, StoryView

WEEKS_BACK, MIN_WEEKS, MIN_PAPERS_BEFORE = 4, 2, 40
MIN_PAPERS, MAX_TRENDS, PAPERS_A_TREND, MAX_TOPICS = 4, 8, 5, 10
MIN_SURPRISE = 10.8  # the G statistic that chance reaches for one phrase in a thousand


class Week(NamedTuple):
    monday: datetime.date
    issues: list[Issue]
    earlier: list[list[Issue]]  # those of each of the weeks that its trends are measured against

    @property
    def label(self) -> str:
        return f"Week of {long_date(self.monday)}"

    @property
    def path(self) -> str:
        return addresses.week(self.monday)


class Trend(NamedTuple):
    tag: TagLink
    papers: int
    papers_before: int
    examples: list[PublishedPaper]


class WeekView(NamedTuple):
    """A week as templates see it."""

    label: str
    path: str
    issues: list[tuple[Issue, int]]  # each with its count of new papers
    papers: int
    picks: list[PublishedPaper]
    topics: list[tuple[TagLink, int]]
    trends: list[Trend]
    weeks_before: int  # that the trends are measured against; 0 with too little history
    papers_before: int
    stories: list[StoryView]


def page_sets(site: Site) -> Iterator[PageSet]:
    weeks = group_into_weeks(site)
    for week in weeks:
        yield PageSet(("week", version_of(site, week)), partial(_page, site, week))
    listed = [(week.label, week.path, sum(map(site.catalogue.issues.count_new, week.issues))) for week in weeks]
    yield single(Page("weeks/index.md", "weeks.md.j2", {"weeks": listed[::-1]}))


def group_into_weeks(site: Site) -> list[Week]:
    """Oldest first."""
    by_monday = defaultdict(list)
    for issue in site.current_issues:
        if issue.date:
            by_monday[issue.date - datetime.timedelta(issue.date.weekday())].append(issue)
    return [
        Week(monday, issues, [own for day, own in by_monday.items() if 0 < (monday - day).days <= 7 * WEEKS_BACK])
        for monday, issues in by_monday.items()
    ]


def version_of(site: Site, week: Week) -> object:
    return list(map(site.version_of_issue, week.issues)), week.earlier


def view_of(site: Site, week: Week) -> WeekView:
    """It counts the tags that papers had in their own issues, so no later week changes it."""
    ids = _new_papers(site, week.issues)
    earlier = [own for issues in week.earlier if (own := _new_papers(site, issues))]
    before = [id for own in earlier for id in own]
    if len(earlier) < MIN_WEEKS or len(before) < MIN_PAPERS_BEFORE:
        earlier, before = [], []
    return WeekView(
        label=week.label,
        path=week.path,
        issues=[(issue, site.catalogue.issues.count_new(issue)) for issue in week.issues],
        papers=len(ids),
        picks=_picks(site, week.issues),
        topics=Counter(site.catalogue.papers.topics_of(ids)).most_common(MAX_TOPICS),
        trends=_trends(site, ids, before) if before else [],
        weeks_before=len(earlier),
        papers_before=len(before),
        stories=_stories(site, week.issues),
    )


def _page(site: Site, week: Week) -> Iterator[Page]:
    yield Page(week.path, "week.md.j2", {"week": view_of(site, week)}, papers=sample(_new_papers(site, week.issues)))


def _new_papers(site: Site, issues: list[Issue]) -> list[str]:
    return [id for issue in issues for id in site.catalogue.issues.new_papers(issue)]


def _picks(site: Site, issues: list[Issue]) -> list[PublishedPaper]:
    """The publisher's own, and then the closest to the interests or, without any, each issue's in turn."""
    picks = [site.papers(site.catalogue.issues.picks(issue)) for issue in issues]
    own = list(dict.fromkeys(paper for each in picks for paper in each if paper.pick))
    in_turn = zip_longest(*([paper for paper in each if paper not in own] for each in picks))
    others = {paper.id: paper for turn in in_turn for paper in turn if paper}
    closest = {id: paper.interest for id, paper in others.items() if paper.interest}
    room = max(site.settings.picks - len(own), 0)
    return own + [others[id] for id in (interests.in_turns(closest, room) or list(others)[:room])]


def _stories(site: Site, issues: list[Issue]) -> list[StoryView]:
    """Those of one name are one, which has no id and so no written words. The largest lead."""
    joined: dict[str, Story] = {}
    for issue in filter(site.catalogue.issues.has_briefing, issues):
        for story in site.catalogue.issues.stories(issue):
            if known := joined.get(key_of(story.name)):
                story = known._replace(members=known.members + story.members, tag=story.tag, id="")
            joined[key_of(story.name)] = story
    return site.stories(sorted(joined.values(), key=lambda story: -len(story.members))[:LEADING_STORIES])


def _trends(site: Site, ids: list[str], earlier_ids: list[str]) -> list[Trend]:
    now, before = site.catalogue.tags.linked_by(ids), site.catalogue.tags.linked_by(earlier_ids)
    share = len(ids) / (len(ids) + len(earlier_ids))  # of a phrase's papers that this week would have by chance

    def surprise(tag: TagLink) -> float:
        total = now[tag] + before[tag]
        sides = ((now[tag], total * share), (before[tag], total * (1 - share)))
        return 2 * sum(seen * math.log(seen / expected) for seen, expected in sides if seen)

    frequent = [tag for tag, count in now.items() if count >= MIN_PAPERS]
    rose = [tag for tag in frequent if now[tag] / len(ids) >= 1.5 * before[tag] / len(earlier_ids)]
    trends: list[Trend] = []
    told: set[str] = set()
    for tag in sorted((tag for tag in rose if surprise(tag) >= MIN_SURPRISE), key=surprise, reverse=True):
        own = site.catalogue.tags.papers_linking(tag, ids)
        if len(told.intersection(own)) * 2 <= len(own):  # else it is another name for a trend above
            trends.append(Trend(tag, len(own), before[tag], site.papers(own[:PAPERS_A_TREND])))
            told.update(own)
        if len(trends) == MAX_TRENDS:
            break
    return trends
