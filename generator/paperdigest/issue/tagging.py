"""Enter the tags and topics of a step's new papers, and list each paper under its own."""

from collections import Counter
from collections.abc import Iterable, Mapping

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import subjects, synonyms
from paperdigest.catalogue import addresses
from paperdigest.catalogue.issues import Issue
from paperdigest.catalogue.tags import KnownTag, Tagging, Tags
from paperdigest.model import Analysis, Tag, TagLink


def enter(
    analyses: Mapping[str, Analysis], issue_of: Mapping[str, Issue], topics: Iterable[str], tags: Tags
) -> dict[str, TagLink]:
    """Returns the link for the key of each spelling. It has a path if the tag has a page by now, and never later."""
    topic_names = dict.fromkeys([*topics, *(each.topic for each in analyses.values() if each.topic)])
    spellings = dict.fromkeys(tag for each in analyses.values() for tag in _own_tags(each))
    for name in topic_names:
        _enter(Tag(key_of(name), name, "topic"), tags)
    for spelling in spellings:
        _enter_spelling(spelling, tags)

    # A phrase is no tag until some paper has it as one. It then lists the recent papers that dwelt on it too.
    new_phrases = {tag.key for tag in tags.entered_in_this_step() if _is_found_in_text(tag)}
    tags.add_papers(tags.recent_mentions({key for key, size in tags.sizes(new_phrases).items() if not size}))
    tags.add_mentions({id: each.subject_keys for id, each in analyses.items()})

    mentioned = {key for each in analyses.values() for key in each.subject_keys.split()}
    known = tags.spelled({*map(key_of, topic_names), *(tag.key for tag in spellings), *mentioned})
    listings = {id: _listing_tags(analysis, known) for id, analysis in analyses.items()}
    sizes = Counter(tags.sizes({tag.key for tag in known.values()}))
    sizes.update(tag.key for own in listings.values() for tag in own)
    tags.add_papers(
        Tagging(tag.key, id, issue_of[id].position, tag.entry if tag.earns_page(sizes[tag.key]) else None)
        for id, own in listings.items()
        for tag in own
    )
    return {key: tag.link_with(sizes[tag.key]) for key, tag in known.items()}


def _listing_tags(analysis: Analysis, known: Mapping[str, KnownTag]) -> list[KnownTag]:
    topic = [known[key_of(analysis.topic)]] if analysis.topic else []
    own = [known[tag.key] for tag in _own_tags(analysis)]
    mentioned = [known[key] for key in analysis.subject_keys.split() if key in known]
    return list(dict.fromkeys([*topic, *own, *filter(_is_found_in_text, mentioned)]))


def _is_found_in_text(tag: KnownTag) -> bool:
    return tag.kind == "phrase" or (tag.kind == "topic" and tag.name not in subjects.groups())


def _enter_spelling(spelling: Tag, tags: Tags) -> None:
    tag = tags.with_spelling(spelling.key)
    if not tag:
        name = synonyms.usual_name(spelling.name)
        key = spelling.key if name == spelling.name else key_of(name)
        tag = tags.with_spelling(key) or _enter(Tag(key, name, spelling.kind), tags)
        if key != spelling.key:
            tags.add_spelling(spelling.key, tag.key)
    if (spelling.name, spelling.kind) != (tag.name, tag.kind):
        tags.add_other_address(addresses.tag(spelling), tag.key)


def _enter(tag: Tag, tags: Tags) -> KnownTag:
    """A phrase may become a topic, and then its old address leads to the new one."""
    known = tags.with_key(tag.key)
    if known and known.kind == "topic":
        return known
    if known:
        tags.add_other_address(known.path, tag.key)
    path = addresses.tag(tag)
    if tags.is_taken(path):
        path = addresses.tag(tag._replace(name=f"{tag.name} ({tag.key})"))
    return tags.add(tag, path)


def _own_tags(analysis: Analysis) -> tuple[Tag, ...]:
    return analysis.listed + analysis.named + analysis.tags
