"""A page for each week, with its leads, its picks and the tags that rose."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from paperdigest.analysis.similarity import interests
from paperdigest.analysis.surprise import Counts
from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue, monday_of, positions
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.catalogue.tags import KnownTag, Support
from paperdigest.model import TagLink, long_date
from paperdigest.render import subjects
from paperdigest.render.page import Page, PageSet, sample, single
from paperdigest.render.site import Site
from paperdigest.render.subjects import LeadView

WEEKS_BACK, MIN_WEEKS, MIN_PAPERS_BEFORE = 4, 2, 40
MIN_PAPERS, MAX_TRENDS, PAPERS_A_TREND, MAX_TOPICS = 4, 8, 5, 10


class Week(NamedTuple):
    monday: datetime.date
    issues: list[Issue]
    earlier: list[Issue]  # of the weeks that its trends are measured against

    @property
    def label(self) -> str:
        return f"Week of {long_date(self.monday)}"

    @property
    def path(self) -> str:
        return addresses.week(self.monday)

    @property
    def linked_path(self) -> str:
        """A week of one issue only repeats it, so links lead to the issue."""
        return self.path if len(self.issues) > 1 else self.issues[0].path


class Trend(NamedTuple):
    tag: TagLink
    papers: int
    papers_before: int
    examples: list[PublishedPaper]
    comparison: str
    path: str  # this and the next of those papers in the Compare view
    path_before: str


class WeekView(NamedTuple):
    """A week as templates see it."""

    label: str
    path: str
    linked_path: str
    issues: list[tuple[Issue, int]]  # each with its count of new papers
    papers: int
    noun: str
    picks: list[PublishedPaper]
    topics: list[tuple[TagLink, int]]
    trends: list[Trend]
    weeks_before: int  # that the trends are measured against; 0 with too little history
    papers_before: int
    stories: list[LeadView]

    def path_of(self, tag: TagLink) -> str:
        """Of this week's papers on it, in the Compare view."""
        (first, _), (last, _) = self.issues[0], self.issues[-1]
        return addresses.compare_tag(tag.path, first.name, last.name)

    @property
    def models(self) -> list[str]:
        examples = subjects.models_in((paper for trend in self.trends for paper in trend.examples), "title")
        return sorted({*subjects.models_of_briefing(self.stories, self.picks, "summary"), *examples})


def page_sets(site: Site) -> Iterator[PageSet]:
    weeks, listed = group_into_weeks(site), []
    for week in weeks:
        yield PageSet(("week", version_of(site, week)), partial(_page, site, week))
        listed.append((week.label, week.linked_path, sum(map(site.catalogue.issues.count_new, week.issues))))
    yield single(Page("weeks/index.md", "weeks.md.j2", {"weeks": listed[::-1]}))


def group_into_weeks(site: Site) -> list[Week]:
    """Oldest first."""
    by_monday = defaultdict(list)
    for issue in site.current_issues:
        if monday := monday_of(issue):
            by_monday[monday].append(issue)
    weeks = []
    for monday, issues in by_monday.items():
        before = (monday - datetime.timedelta(weeks=back) for back in range(WEEKS_BACK, 0, -1))
        weeks.append(Week(monday, issues, [issue for day in before for issue in by_monday.get(day, ())]))
    return weeks


def version_of(site: Site, week: Week) -> object:
    return list(map(site.version_of_issue, week.issues)), week.earlier


def view_of(site: Site, week: Week) -> WeekView:
    """It knows only the tags that there were by its end, so no later week changes it."""
    catalogue = site.catalogue
    weeks_before = len(set(map(monday_of, week.earlier)))
    papers_before = catalogue.papers.count_in(positions(week.earlier))
    if weeks_before < MIN_WEEKS or papers_before < MIN_PAPERS_BEFORE:
        weeks_before = papers_before = 0
    tags = catalogue.tags.of_issues(positions(week.issues), least=1)
    topics = [(tag.link, support.papers) for tag, support in tags.items() if tag.kind == "topic"]
    return WeekView(
        label=week.label,
        path=week.path,
        linked_path=week.linked_path,
        issues=[(issue, catalogue.issues.count_new(issue)) for issue in week.issues],
        papers=sum(map(catalogue.issues.count_new, week.issues)),
        noun=site.noun_for(week.issues),
        picks=_picks(site, week.issues),
        topics=sorted(topics, key=lambda item: -item[1])[:MAX_TOPICS],
        trends=_trends(site, week, tags) if weeks_before else [],
        weeks_before=weeks_before,
        papers_before=papers_before,
        stories=subjects.leads_of(site, week.issues, "week"),
    )


def _page(site: Site, week: Week) -> Iterator[Page]:
    papers = sample([id for issue in week.issues for id in site.catalogue.issues.new_papers(issue)])
    yield Page(week.path, "week.md.j2", {"week": view_of(site, week)}, papers=papers)


def _picks(site: Site, issues: list[Issue]) -> list[PublishedPaper]:
    """The publisher's own, and then the closest to the interests or, without any, each issue's in turn."""
    picks = [site.papers(site.catalogue.issues.picks(issue)) for issue in issues]
    own = list(dict.fromkeys(paper for each in picks for paper in each if paper.pick))
    in_turn = zip_longest(*([paper for paper in each if paper not in own] for each in picks))
    others = {paper.id: paper for turn in in_turn for paper in turn if paper}
    closest = {id: paper.interest for id, paper in others.items() if paper.interest}
    room = max(site.settings.picks - len(own), 0)
    return own + [others[id] for id in (interests.in_turns(closest, room) or list(others)[:room])]


def _trends(site: Site, week: Week, supports: Mapping[KnownTag, Support]) -> list[Trend]:
    tags, now, before = site.catalogue.tags, positions(week.issues), positions(week.earlier)
    total, total_before = site.catalogue.papers.count_in(now), site.catalogue.papers.count_in(before)
    counts = {
        tag: Counts(support.papers, total, len(tags.papers_tagged(tag.key, before)), total_before)
        for tag, support in supports.items()
        if support.papers >= MIN_PAPERS and tag.earns_page(support.papers)
    }
    risen = [tag for tag in counts if counts[tag].is_rise(among=len(counts))]
    trends: list[Trend] = []
    told: set[str] = set()
    for tag in sorted(risen, key=lambda tag: counts[tag].chance()):
        own = tags.papers_tagged(tag.key, now)
        if len(told.intersection(own)) * 2 <= len(own):  # else it is another name for a trend above
            told.update(own)
            trend = Trend(
                tag=tag.link,
                papers=len(own),
                papers_before=counts[tag].before,
                examples=site.papers(own[:PAPERS_A_TREND]),
                comparison=counts[tag].in_words() if counts[tag].before else "",
                path=addresses.compare_tag(tag.path, week.issues[0].name, week.issues[-1].name),
                path_before=addresses.compare_tag(tag.path, week.earlier[0].name, week.earlier[-1].name),
            )
            trends.append(trend)
    return trends[:MAX_TRENDS]
