"""Enter the tags and topics of a step's new papers, and list each paper under its own."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import subjects, synonyms
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.catalogue import addresses
from paperdigest.catalogue.tags import KnownTag, Tagging, Tags
from paperdigest.issue import in_passing
from paperdigest.issue.in_passing import Signs, ToTag
from paperdigest.model import Analysis, Tag, TagLink


@dataclass(frozen=True)
class Tagger:
    tags: Tags
    topics: Topics
    renamed: Mapping[str, str]  # the publisher's name for a story, and so for its tag, by the key of the derived one

    def enter(self, papers: Mapping[str, ToTag], own_topics: Iterable[str]) -> dict[str, dict[str, TagLink]]:
        """Returns each paper's links, by the keys of its spellings. One has a path if its tag has a page by now."""
        analyses = {id: paper.analysis for id, paper in papers.items()}
        used_topics = [each.topic for each in analyses.values() if each.topic]
        topic_names = dict.fromkeys([*self.topics.groups, *own_topics, *used_topics])
        spellings = dict.fromkeys(tag for each in analyses.values() for tag in _own_tags(each))
        for name in topic_names:
            self._enter(Tag(key_of(name), name, "topic"))
        for spelling in spellings:
            self._enter_spelling(spelling)
        for other_spelling, name in self.topics.same.items():
            if not self.tags.with_spelling(other_spelling) and (tag := self.tags.with_spelling(key_of(name))):
                self.tags.add_spelling(other_spelling, tag.key)
        self._list_earlier_papers()
        self.tags.add_mentions({id: each.subject_keys for id, each in analyses.items()})

        mentioned = {key for each in analyses.values() for key in each.subject_keys.split()}
        known = self.tags.spelled({*map(key_of, topic_names), *(tag.key for tag in spellings), *mentioned})
        listings = {id: self._listing_tags(analysis, known) for id, analysis in analyses.items()}
        for id, tag in in_passing.find(papers, listings, known, self.tags):
            del listings[id][tag]
        sizes = Counter(self.tags.sizes({tag.key for tag in known.values()}))
        sizes.update(tag.key for own in listings.values() for tag in own)
        self.tags.add_papers(
            Tagging(tag.key, id, papers[id].issue, tag.entry if tag.earns_page(sizes[tag.key]) else None, *signs)
            for id, own in listings.items()
            for tag, signs in own.items()
        )
        return {
            id: {
                key: known[key].link_with(sizes[known[key].key]) for key in _own_keys(analyses[id]) if known[key] in own
            }
            for id, own in listings.items()
        }

    def _list_earlier_papers(self) -> None:
        """A phrase is no tag until some paper has it as one. It then lists the recent papers that dwelt on it too."""
        new = self.tags.spelled(self.tags.spellings_of_this_step())
        sizes = self.tags.sizes({tag.key for tag in new.values()})
        wanted = {
            spelling: tag.key
            for spelling, tag in new.items()
            if not sizes[tag.key] and self._is_found_in_text(tag, in_field=False)
        }
        self.tags.add_papers(self.tags.recent_mentions(wanted))

    def _listing_tags(self, analysis: Analysis, known: Mapping[str, KnownTag]) -> dict[KnownTag, Signs]:
        dwelt_on = [known[key] for key in analysis.subject_keys.split() if key in known]
        shown = {known[key] for key in (*_topic_keys(analysis), *(tag.key for tag in analysis.tags))}
        in_field = analysis.topic in self.topics.groups
        listing = [known[key] for key in _own_keys(analysis)]
        listing += [tag for tag in dwelt_on if self._is_found_in_text(tag, in_field)]
        return {tag: Signs(tag in dwelt_on, tag in shown) for tag in listing}

    def _is_found_in_text(self, tag: KnownTag, in_field: bool) -> bool:
        """A paper of another field joins no topic of topics.yml by its words, and none a broad subject."""
        if tag.kind != "topic":
            return tag.kind == "phrase"
        return in_field if tag.name in self.topics.groups else tag.name not in subjects.groups()

    def _enter_spelling(self, spelling: Tag) -> None:
        tag = self.tags.with_spelling(spelling.key)
        if not tag:
            usual = synonyms.usual_name(spelling.name)
            usual_key = spelling.key if usual == spelling.name else key_of(usual)
            tag = self.tags.with_spelling(usual_key) or self._enter_as_named(Tag(usual_key, usual, spelling.kind))
            for key in dict.fromkeys([spelling.key, usual_key]):
                if key != tag.key:
                    self.tags.add_spelling(key, tag.key)
        if (spelling.name, spelling.kind) != (tag.name, tag.kind):
            self.tags.add_other_address(addresses.tag(spelling), tag.key)

    def _enter_as_named(self, tag: Tag) -> KnownTag:
        if name := self.renamed.get(tag.key):
            return self.tags.with_spelling(key_of(name)) or self._enter(Tag(key_of(name), name, tag.kind))
        return self._enter(tag)

    def _enter(self, tag: Tag) -> KnownTag:
        """A phrase may become a topic, and then its old address leads to the new one."""
        known = self.tags.with_key(tag.key)
        if known and known.kind == "topic":
            return known
        if known:
            self.tags.add_other_address(known.path, tag.key)
        path = addresses.tag(tag)
        if self.tags.is_taken(path):
            path = addresses.tag(tag._replace(name=f"{tag.name} ({tag.key})"))
        return self.tags.add(tag, path)


def _own_tags(analysis: Analysis) -> tuple[Tag, ...]:
    return analysis.listed + analysis.named + analysis.tags


def _topic_keys(analysis: Analysis) -> list[str]:
    return [key_of(analysis.topic)] if analysis.topic else []


def _own_keys(analysis: Analysis) -> list[str]:
    return [*_topic_keys(analysis), *(tag.key for tag in _own_tags(analysis))]
