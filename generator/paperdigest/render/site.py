"""What pages are made from: the catalogue, and the little that no step of the fold depends on."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import synonyms
from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue, is_of_another_time
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.catalogue.tables import Catalogue
from paperdigest.catalogue.tags import KnownTag
from paperdigest.model import WrittenCard
from paperdigest.settings import Settings
from paperdigest.store.ledger import Ledger
from paperdigest.store.stamps import stamp


@dataclass(frozen=True)
class Site:
    catalogue: Catalogue
    settings: Settings
    ledger: Ledger  # with this build's papers already
    introductions: dict[str, str]  # Markdown, by issue
    cards: dict[str, WrittenCard]  # for the stories' words; a paper's are in the catalogue

    def papers(self, ids: Iterable[str]) -> list[PublishedPaper]:
        return self.catalogue.papers.get(ids)

    def noun_for(self, issues: Iterable[Issue]) -> str:
        """A library is not news."""
        for issue in issues:
            if is_of_another_time(self.catalogue.papers.earliest_date(self.catalogue.issues.new_papers(issue)), issue):
                return "paper"
        return "new paper"

    def introduction(self, issue: Issue) -> str:
        return self.introductions.get(issue.name, "")

    @cached_property
    def current_issues(self) -> list[Issue]:
        return self.catalogue.issues.current()

    @cached_property
    def shared_tags(self) -> dict[KnownTag, int]:
        return self.catalogue.tags.shared()

    @cached_property
    def tag_pages(self) -> dict[KnownTag, list[str]]:
        """Each with its papers. A page that was published stays while it has one, and a topic's even without."""
        earned = [tag for tag, size in self.shared_tags.items() if tag.earns_page(size)]
        found = {
            tag: list(map(sys.intern, self.catalogue.tags.papers_tagged(tag.key)))  # since a paper has many tags
            for tag in [*earned, *self._published_tags(earned)]
        }
        return {tag: ids for tag, ids in found.items() if ids or tag.kind == "topic"}

    @cached_property
    def topic_pages(self) -> dict[KnownTag, list[str]]:
        return {tag: ids for tag, ids in self.tag_pages.items() if tag.kind == "topic"}

    @cached_property
    def version(self) -> object:
        """It changes whenever anything in the catalogue does."""
        return self.catalogue.step_keys()[-1:], self.current_issues[:1]

    def version_of(self, ids: Sequence[str]) -> str:
        """It changes whenever the list does, or anything that is known of a paper in it."""
        return " ".join([*ids, *map(self._paper_versions.__getitem__, ids)])

    def version_of_issue(self, issue: Issue) -> str:
        """It changes whenever the issue does, or one before it, or anything that is known of its papers."""
        return self._issue_versions[issue]

    @cached_property
    def _paper_versions(self) -> dict[str, str]:
        return self.catalogue.papers.versions()

    @cached_property
    def _issue_versions(self) -> dict[Issue, str]:
        issues, current = self.catalogue.issues, set(self.current_issues)
        return {
            issue: stamp(
                [issue.name, issues.key(issue), issue in current, self.version_of(issues.all_papers(issue))],
                [self.introduction(issue), [self.cards.get(id) for id in issues.story_ids(issue)]],
            )
            for issue in issues.all()
        }

    def _published_tags(self, besides: list[KnownTag]) -> list[KnownTag]:
        known = {addresses.url(tag.path) for tag in besides}
        keys = {
            url: key_of(line.name)
            for url, line in self.ledger.pages.items()
            if url.startswith(("tags/", "topics/")) and line.name and url not in known
        }
        tags = self.catalogue.tags.spelled(keys.values())
        return [
            tags[key]
            for url, key in keys.items()
            if key in tags and addresses.url(tags[key].path) == url and not synonyms.is_vague(tags[key].key)
        ]
