"""One step of the fold: it reads what the earlier steps left in the catalogue, and adds its own rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from paperdigest.analysis import cached
from paperdigest.analysis.cached import Analysed
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity import related
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.tagging import synonyms, tags
from paperdigest.catalogue.issues import Issue, Story
from paperdigest.catalogue.published import FullText
from paperdigest.catalogue.tables import Catalogue
from paperdigest.corpus import selection
from paperdigest.inputs.merged_papers import MergedPapers
from paperdigest.inputs.parsed_dumps import ParsedDumps
from paperdigest.issue import interests, own_topics, stories
from paperdigest.issue.briefing import Briefer
from paperdigest.issue.in_passing import ToTag
from paperdigest.issue.steps import Step
from paperdigest.issue.tagging import Tagger
from paperdigest.model import OTHER, UNWRITTEN, Analysis, Interest, Paper, TagLink, WrittenCard, WrittenHeadline
from paperdigest.search import index, matching
from paperdigest.settings import Project
from paperdigest.store.cache import Cache
from paperdigest.store.stamps import stamp

_NO_TOPIC = TagLink("", "topic", "")


@dataclass(frozen=True)
class Editor:
    project: Project
    cache: Cache
    catalogue: Catalogue
    merged: MergedPapers
    examples: ParsedDumps  # of the digest's interests
    headlines: Mapping[str, WrittenHeadline]
    cards: Mapping[str, WrittenCard]
    story_names: Mapping[str, str]

    def edit(self, step: Step, papers: Sequence[Paper], analysed: Sequence[Analysed]) -> None:
        """`papers` are the step's, as they were known by its end."""
        catalogue = self.catalogue
        catalogue.start_step(step.key)
        catalogue.add_cache_keys(each.cache_key for each in analysed)
        catalogue.dumps.add(step.dumps)
        issue_of_dump = catalogue.issues.add(step.dumps)
        catalogue.dumps.add_appearances(papers, issue_of_dump)

        texts = {paper.id: self._full_text(paper, each) for paper, each in zip(papers, analysed, strict=True)}
        seen_before = {paper.id for paper in catalogue.papers.get(texts)}
        new = self._let_in([paper for paper in papers if paper.id not in seen_before], texts)
        issue_of = {
            paper.id: next(issue_of_dump[dump] for dump, _ in paper.sources if dump in issue_of_dump)
            for paper in papers
        }
        self._settle(new, texts, issue_of)

        shown = [paper for paper in papers if paper.id in seen_before or paper.id in new]
        for paper in shown:
            serial = self.merged.serial((paper.id, *paper.aliases))
            catalogue.texts.add(paper, texts[paper.id], serial)
        self._make_searchable([paper.id for paper in shown])
        briefer = Briefer(catalogue, self.merged.topics, self.merged.fixes, self._renamed, self.project.settings.picks)
        for issue in dict.fromkeys(issue_of_dump.values()):
            briefer.brief(issue)

    def _full_text(self, paper: Paper, analysed: Analysed) -> FullText:
        """With the publisher's own words, but nothing that depends on other papers."""
        summary, note, pick = "", "", None
        for fix in self.merged.fixes.get(paper.id, ()):
            summary, note, pick = fix.summary or summary, fix.note or note, pick if fix.pick is None else fix.pick
        return FullText(
            record=paper.record,
            text_id=paper.text_id,
            prose=analysed.prose,
            analysis=analysed.analysis,
            written=self.cards.get(paper.text_id, UNWRITTEN),
            has_headline_line=paper.text_id in self.headlines,
            own_summary=summary,
            note=note,
            pick=pick,
        )

    def _let_in(self, arrivals: Sequence[Paper], texts: Mapping[str, FullText]) -> dict[str, Analysis]:
        """The corrected analyses of the papers that the digest shows. The others are entered as left out."""
        topics = self.merged.topics
        analyses = {paper.id: texts[paper.id].analysis for paper in arrivals}
        analyses = own_topics.with_own_topics(analyses, topics, self.catalogue.topics)
        groups, shown = self.catalogue.topics.groups(), {}
        for paper in arrivals:
            analysis, fixes = analyses[paper.id], self.merged.fixes.get(paper.id, ())
            for fix in fixes:
                analysis = tags.corrected(
                    analysis, fix.topic, fix.add_tags, self._under_either_name(fix.remove_tags), topics
                )
            topic_and_group = analysis.topic, groups.get(analysis.topic, "")
            is_picked = bool(texts[paper.id].pick)
            if reason := selection.reason_to_leave_out(
                paper.record, topic_and_group, fixes, is_picked, self.project.settings
            ):
                self.catalogue.dumps.leave_out(paper, reason)
            else:
                shown[paper.id] = analysis
        return shown

    def _settle(self, new: dict[str, Analysis], texts: Mapping[str, FullText], issue_of: Mapping[str, Issue]) -> None:
        """All that a paper keeps for good: its related papers, its story, its topic and its tags."""
        catalogue, topics = self.catalogue, self.merged.topics
        vectors = related.chunk_of(list(new.values()), self._sentence_vectors([texts[id] for id in new]))
        related_to, closest_interests = self._relate(list(new), vectors)

        by_issue: dict[Issue, dict[str, int]] = {}
        for place, id in enumerate(new):
            if not texts[id].record.is_revision:
                by_issue.setdefault(issue_of[id], {})[id] = place
        groupings = {
            issue: stories.find(
                {id: new[id] for id in places}, vectors.at(list(places.values())), self.merged.fixes, self._renamed
            )
            for issue, places in by_issue.items()
        }
        all_groupings = [grouping for own in groupings.values() for grouping in own]
        story_of = {id: grouping.name for grouping in all_groupings for id in grouping.members}
        new = stories.with_their_tags(new, all_groupings, topics)

        story_tags = {id: each.derived_name for each in all_groupings for id in each.members}
        to_tag = {
            id: ToTag(analysis, issue_of[id].position, related_to[id], self._sure_tags(id, story_tags.get(id, "")))
            for id, analysis in new.items()
        }
        links = Tagger(catalogue.tags, topics, self._renamed).enter(to_tag, catalogue.topics.arisen().values())
        groups = catalogue.topics.groups()
        for (id, analysis), interest in zip(new.items(), closest_interests, strict=True):
            catalogue.papers.add(
                id,
                issue=issue_of[id],
                group=groups.get(analysis.topic, OTHER),
                topic=links[id][key_of(analysis.topic)] if analysis.topic else _NO_TOPIC,
                tags=list(dict.fromkeys(links[id][tag.key] for tag in analysis.tags if tag.key in links[id])),
                named=list(dict.fromkeys(links[id][tag.key] for tag in analysis.named if tag.key in links[id])),
                genre=analysis.genre,
                story=story_of.get(id, ""),
                interest=interest,
                is_revision=texts[id].record.is_revision,
            )
        for issue, own in groupings.items():
            catalogue.issues.add_stories(issue, [self._story(grouping, issue) for grouping in own])

    def _sure_tags(self, id: str, story: str) -> set[str]:
        names = [story, *(name for fix in self.merged.fixes.get(id, ()) for name in fix.add_tags)]
        return {tags.tag_for(name, self.merged.topics).key for name in names}

    def _sentence_vectors(self, texts: Sequence[FullText]) -> list[bytes]:
        if not self.project.settings.semantic:
            return []
        whole = [f"{text.record.title} {text.prose.text}".strip() for text in texts]
        vectors, keys = cached.embed(whole, self.project, self.cache)
        self.catalogue.add_cache_keys(keys)
        return vectors

    def _relate(self, new: list[str], vectors: Chunk) -> tuple[dict[str, list[str]], list[Interest | None]]:
        """Enter each new paper's related papers. Returns those, and the interest that is closest to each."""
        earlier, their_vectors = self.catalogue.related.recent_vectors()
        ids, pool = earlier + new, related.joined([their_vectors, vectors])
        nearest = related.nearest(pool, len(earlier), self.catalogue.related.leading_links_to(ids))
        links = {id: [ids[place] for place in places] for id, places in zip(new, nearest, strict=True)}
        self.catalogue.related.add(links, vectors)
        return links, interests.closest(pool, len(earlier), self._interests)

    @cached_property
    def _renamed(self) -> dict[str, str]:
        """What the publisher calls a story or a lead, by the key of its usual name. "" drops it."""
        return {key_of(synonyms.usual_name(old)): new for old, new in self.story_names.items()}

    def _under_either_name(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """A tag may be taken from a paper under the name that the publisher gave it."""
        keys = set(map(key_of, names))
        return *names, *(old for old, new in self.story_names.items() if key_of(new) in keys)

    @cached_property
    def _interests(self) -> interests.Wanted:
        return interests.wanted(self.examples, self.project.settings.interests, self.merged.topics, self.cache)

    def _story(self, grouping: stories.Grouping, issue: Issue) -> Story:
        known_tags, members = self.catalogue.tags, list(grouping.members)
        key, link, earlier = "", TagLink(grouping.name, "phrase", ""), 0
        # There is none if the publisher took it from every member.
        if tag := known_tags.with_spelling(tags.tag_for(grouping.derived_name, self.merged.topics).key):
            key, link = tag.key, tag.link_with(len(known_tags.papers_tagged(tag.key)))
            # Undated issues have no order, and no issue comes before them.
            earlier = len(known_tags.papers_tagged(tag.key, range(issue.position))) if issue.date else 0
        return Story(grouping.name, grouping.derived_name, key, link, members, earlier, stamp(sorted(members))[:12])

    def _make_searchable(self, ids: list[str]) -> None:
        documents = list(map(index.of_paper, self.catalogue.papers.each(ids)))
        self.catalogue.documents.add(documents)
        queries = [(name, matching.matcher(text)) for name, text in self.project.settings.queries]
        for document in documents:
            names = dict.fromkeys(name for name, matches in queries if matches(document.line))
            self.catalogue.texts.add_matches(document.id, names)
