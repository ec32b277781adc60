"""Leads and stories as templates see them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue, Story, positions
from paperdigest.catalogue.leads import Period
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import UNWRITTEN, TagLink, WrittenCard, as_heading
from paperdigest.render.site import Site

MAX_IDS_IN_A_LINK = 60  # a longer list is read from its tag's page, so that a mail stays small


class StoryView(NamedTuple):
    name: str
    tag: TagLink
    cards: list[PublishedPaper]  # the most central first
    earlier: int
    written: WrittenCard
    id: str

    @property
    def heading(self) -> str:
        return as_heading(self.name)

    @property
    def anchor(self) -> str:
        return story_anchor(self.name)


class LeadView(NamedTuple):
    """It has a story's fields too, since overrides of the feeds, the week and the newsletter take it for one."""

    name: str
    tag: TagLink
    cards: list[PublishedPaper]  # all of them, its two examples first
    earlier: int  # papers of earlier issues under its tag
    written: WrittenCard  # the words on a story of just these papers
    comparison: str
    stories: list[str]  # the names of those that lie within it
    path: str  # of its papers in the Compare view

    @property
    def heading(self) -> str:
        return as_heading(self.name)


def story_anchor(name: str) -> str:
    return f"story-{addresses.slug(name)}"


def story_views(site: Site, stories: Iterable[Story]) -> list[StoryView]:
    return [
        StoryView(
            each.name, each.tag, site.papers(each.members), each.earlier, site.cards.get(each.id, UNWRITTEN), each.id
        )
        for each in stories
    ]


def leads_of(site: Site, issues: Sequence[Issue], period: Period = "issue") -> list[LeadView]:
    catalogue, views = site.catalogue, []
    words = {frozenset(story.members): site.cards.get(story.id) for story in catalogue.issues.stories(issues[-1])}
    for lead in catalogue.leads.of(issues[-1], period):
        # A week may have lost its first issues to `full_issues`, and some of its papers with them.
        if ids := catalogue.tags.papers_tagged(lead.key, positions(issues)):
            if period == "issue" and (len(ids) <= MAX_IDS_IN_A_LINK or not issues[0].date):
                path = addresses.compare(ids, f"{as_heading(lead.name)}, {issues[0].label}", issues[0].path)
            else:
                path = addresses.compare_tag(lead.tag.path, issues[0].name, issues[-1].name)
            view = LeadView(
                name=lead.name,
                tag=lead.tag,
                cards=site.papers(dict.fromkeys([*(id for id in lead.examples if id in ids), *ids])),
                earlier=lead.earlier,
                written=words.get(frozenset(ids)) or UNWRITTEN,
                comparison=lead.comparison,
                stories=lead.stories,
                path=path,
            )
            views.append(view)
    return views


def models_in(papers: Iterable[PublishedPaper], *parts: str) -> list[str]:
    """The chat models that wrote any of these parts, such as `title` and `summary`, of these papers."""
    return sorted({paper.model for paper in papers if set(parts) & set(paper.by_model.split())})


def credit(models: Sequence[str]) -> str:
    return f"Some headlines and sentences here were written by {' and '.join(models)}." if models else ""


def models_of_briefing(leads: Sequence[LeadView], picks: Sequence[PublishedPaper], *more: str) -> list[str]:
    """Of the leads' words and first headlines, and of the picks' headlines, findings and `more` parts."""
    names = {lead.written.model_name for lead in leads if lead.written.is_by_model("story")}
    names.update(models_in((paper for lead in leads for paper in lead.cards[:3]), "title"))
    return sorted(names.union(models_in(picks, "title", "finding", *more)))
