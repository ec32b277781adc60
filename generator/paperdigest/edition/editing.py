"""One step of the fold: a batch's papers and the past go in, and an edition comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from paperdigest import stages
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity import related
from paperdigest.analysis.tagging import tags
from paperdigest.corpus import selection
from paperdigest.digest import OTHER, Chip, Listing, Story
from paperdigest.edition import briefs, picks, ranking, telling
from paperdigest.edition.batches import Batch
from paperdigest.edition.past import Absence, Edition, Past, Trace
from paperdigest.model import Entry, Paper, WrittenCard
from paperdigest.register import Register
from paperdigest.settings import Project
from paperdigest.stages import Analyst, Job, Shelf
from paperdigest.store.cache import Cache
from paperdigest.store.stamps import stamp

_NO_TOPIC = Chip("", "topic", "")


@dataclass(frozen=True)
class Editor:
    project: Project
    cache: Cache
    register: Register
    analyst: Analyst
    interests: Shelf
    headlines: Mapping[str, str]
    cards: Mapping[str, WrittenCard]
    story_names: Mapping[str, str]

    def job(self, paper: Paper) -> Job:
        return Job(paper.record, "" if paper.record.title else self.headlines.get(paper.text_id, ""))

    def entry(self, paper: Paper) -> Entry:
        """With the publisher's own words, but nothing that depends on other papers."""
        entry = Entry(paper, *self.analyst.one(self.job(paper)), written=self.cards.get(paper.text_id, WrittenCard()))
        for fix in self.register.fixes.get(paper.id, ()):
            pick = entry.pick if fix.pick is None else fix.pick
            entry = replace(entry, own_summary=fix.summary or entry.own_summary, note=fix.note or entry.note, pick=pick)
        return entry

    def edit(self, batch: Batch, papers: Sequence[Paper], past: Past) -> tuple[Edition, Trace]:
        """`papers` are the batch's, as they were known by its end. It enters topics and tags in `past`."""
        settings = self.project.settings
        issue_of = {dump.name: dump.issue for dump in batch.dumps}
        issues = {p.id: list(dict.fromkeys(issue_of[s.dump] for s in p.sources if s.dump in issue_of)) for p in papers}
        entries = list(map(self.entry, papers))
        again = [entry for entry in entries if entry.id in past.listings]
        arrivals = [entry for entry in entries if entry.id not in past.listings]

        votes = [vote for entry in arrivals for vote in past.own_topics.votes_of(entry.analysis)]
        past.own_topics.count(votes)
        new, left_out = self._selected([self._corrected(entry, past) for entry in arrivals], past)

        embedded = stages.embed(new, self.project, self.cache) if settings.semantic else {}
        vectors = related.chunk_of([entry.analysis for entry in new], list(embedded.values()))
        ids, recent = past.recent()
        pool, first_new = related.joined([recent, vectors]), len(ids)
        ids += [entry.id for entry in new]
        nearest = related.nearest(pool, first_new, [past.leading_links[id] for id in ids])
        new = [
            replace(entry, related=tuple(ids[place] for place in places), interest=interest)
            for entry, places, interest in zip(new, nearest, ranking.rank(pool, first_new, self._wanted), strict=True)
        ]

        by_issue: dict[str, list[int]] = {dump.issue: [] for dump in batch.dumps}
        for place, entry in enumerate(new):
            if not entry.paper.record.is_revision:
                by_issue[issues[entry.id][0]].append(place)
        drafts = {
            issue: telling.drafts([new[p] for p in places], vectors.at(places), self.register.fixes, self.story_names)
            for issue, places in by_issue.items()
        }
        new = telling.with_stories(new, [draft for each in drafts.values() for draft in each], self.analyst.topics)
        topics = [*self.analyst.topics.groups, *past.own_topics.arisen.values()]
        changes = past.book.add(new, topics, past.mentioning)
        stories = {issue: [self._story(draft, past) for draft in each] for issue, each in drafts.items()}

        editors = sorted((entry for entry in again + new if entry.pick), key=self._line_of_pick)
        reasons = {
            issue: picks.of_issue(
                [entry.id for entry in editors if issue in issues[entry.id]],
                [new[place] for place in places],
                stories[issue],
                settings.picks,
            )
            for issue, places in by_issue.items()
        }
        edition = Edition(
            listings=[_listing(e, issues[e.id][0], reasons[issues[e.id][0]].get(e.id, ""), past) for e in new],
            briefs={e.id: briefs.brief_of(e, settings.queries, e.paper.text_id in self.headlines) for e in again + new},
            left_out=left_out,
            stories=stories,
            picks={issue: list(each) for issue, each in reasons.items()},
            tags=changes,
            votes=votes,
            cache_keys=[*(entry.stamp for entry in entries), *embedded],
        )
        return edition, Trace(vectors, _mentions(new))

    @cached_property
    def _wanted(self) -> ranking.Wanted:
        return ranking.wanted(self.interests, self.project.settings.interests, self.analyst)

    def _corrected(self, entry: Entry, past: Past) -> Entry:
        found = past.own_topics.applied(entry.analysis)
        for fix in self.register.fixes.get(entry.id, ()):
            found = tags.corrected(found, fix.topic, fix.add_tags, fix.remove_tags, self.analyst.topics)
        return replace(entry, analysis=found)

    def _selected(self, entries: list[Entry], past: Past) -> tuple[list[Entry], dict[str, Absence]]:
        shown, left_out = [], {}
        for entry in entries:
            fixes, group = self.register.fixes.get(entry.id, ()), past.own_topics.groups.get(entry.analysis.topic, "")
            if reason := selection.reason_to_leave_out(entry, fixes, group, self.project.settings):
                left_out[entry.id] = Absence(reason, entry.paper.record.arxiv_id)
            else:
                shown.append(entry)
        return shown, left_out

    def _story(self, draft: telling.Draft, past: Past) -> Story:
        key = tags.tag_for(draft.name, self.analyst.topics).key
        if key not in past.book.keys:  # the publisher took the tag from every member
            return Story(draft.name, draft.derived_name, Chip(draft.name, "phrase", ""), draft.members, 0)
        earlier = sum(id in past.listings for id in past.book.listed[past.book.keys[key]])
        return Story(draft.name, draft.derived_name, past.book.chip(key), draft.members, earlier)

    def _line_of_pick(self, entry: Entry) -> int:
        return min(fix.line or 0 for fix in self.register.fixes[entry.id] if fix.pick)


def _listing(entry: Entry, issue: str, reason: str, past: Past) -> Listing:
    """It links the tags that have a page by now, and never those that earn one later."""
    found, book = entry.analysis, past.book
    listing = Listing(
        id=entry.id,
        issue=issue,
        group=past.own_topics.groups.get(found.topic, OTHER),
        topic=book.chip(key_of(found.topic)) if found.topic else _NO_TOPIC,
        tags=tuple(dict.fromkeys(book.chip(tag.key) for tag in found.tags)),
        named=tuple(dict.fromkeys(book.chip(tag.key) for tag in found.named)),
        listed_in=tuple(chip for chip in map(book.chip, book.keys_of(found)) if chip.path),
        related=entry.related,
        interest=entry.interest,
        genre=found.genre,
        story=entry.story,
        is_revision=entry.paper.record.is_revision,
        reason=reason,
    )
    return listing._replace(stamp=stamp(listing))


def _mentions(entries: Sequence[Entry]) -> str:
    return "\n".join(f"{entry.analysis.subject_keys} {entry.id}" for entry in entries)
