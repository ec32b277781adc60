"""What an issue opens with, once its papers are in the catalogue: its leads, its week's, its sections and its picks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from paperdigest.analysis.tagging import subjects as broad_subjects
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.catalogue.issues import MIN_PAPERS_FOR_BRIEFING, Issue, monday_of, positions
from paperdigest.catalogue.leads import Period
from paperdigest.catalogue.tables import Catalogue
from paperdigest.corpus.corrections import Correction
from paperdigest.issue import leads, picks, subjects


@dataclass(frozen=True)
class Briefer:
    catalogue: Catalogue
    topics: Topics
    fixes: Mapping[str, list[Correction]]
    renamed: Mapping[str, str]
    picks: int

    def brief(self, issue: Issue) -> None:
        issues = self.catalogue.issues
        self._lead([issue], "issue")
        if issue.date:
            same_week = [each for each in issues.dated_before(issue)[-6:] if monday_of(each) == monday_of(issue)]
            self._lead([*same_week, issue], "week")
        corrected = [id for id in issues.seen_before(issue) + issues.new_papers(issue) if id in self.fixes]
        picked = [paper.id for paper in self.catalogue.papers.get(corrected) if paper.pick]
        by_editor = sorted(picked, key=self._line_of_pick)
        issues.add_picks(issue, picks.of_issue(self.catalogue, issue, by_editor, self.picks))

    def _lead(self, issues: Sequence[Issue], period: Period) -> None:
        catalogue = self.catalogue
        new = [id for issue in issues for id in catalogue.issues.new_papers(issue)]
        if len(new) < MIN_PAPERS_FOR_BRIEFING:
            return
        in_topics = [topic for topic in catalogue.papers.topics_of(new) if topic.name in self.topics.groups]
        fits_topics = 2 * len(in_topics) >= len(new)
        stories = [story for issue in issues for story in catalogue.issues.stories(issue)]
        ranked = subjects.ranked(catalogue, issues, self.topics if fits_topics else None)
        chosen = leads.choose(ranked, stories, self.renamed)
        catalogue.leads.add(issues[-1], period, leads.as_leads(chosen, stories, self.renamed, catalogue))
        if period == "issue" and not fits_topics:
            # Those of another field, and any that most papers share.
            shared = catalogue.tags.of_issues(positions(issues), least=len(new) // 2 + 1)
            unfit = {*self.topics.groups, *(tag.name for tag in shared if tag.name not in broad_subjects.groups())}
            catalogue.papers.add_sections(leads.sections(chosen, catalogue.papers.get(new), unfit))

    def _line_of_pick(self, id: str) -> int:
        return min(fix.line or 0 for fix in self.fixes[id] if fix.pick)
