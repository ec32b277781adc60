"""Choose a paper's tags from its topics and likely keywords."""

from dataclasses import replace

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import stems_of
from paperdigest.analysis.tagging.keywords import Keyword
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.model import Analysis, Tag

MAX_TAGS, MIN_TAGS = 6, 3
MIN_CHANCE, LAST_RESORT_CHANCE = 0.11, 0.04
_SECOND_TOPIC_SHARE = 0.7  # of the main topic's score


def tag_for(name: str, topics: Topics) -> Tag:
    name = topics.same.get(key_of(name), name)
    key = key_of(name)
    return Tag(key, topics.by_key[key], "topic") if key in topics.by_key else Tag(key, name, "phrase")


def choose(
    ranked: list[tuple[str, float]], keywords: list[Keyword], topics: Topics, unwanted: set[str]
) -> tuple[Tag, ...]:
    """The main topic, then the likeliest of the given keywords and the text's phrases."""
    names = [topic for topic, score in ranked[:2] if score >= _SECOND_TOPIC_SHARE * ranked[0][1]]
    chosen = {tag.key: tag for name in names if (tag := tag_for(name, topics))}
    for _, name, chance, _, _ in sorted(keywords, key=lambda keyword: -keyword.chance):
        if len(chosen) == MAX_TAGS or chance < (MIN_CHANCE if len(chosen) >= MIN_TAGS else LAST_RESORT_CHANCE):
            break
        tag = tag_for(name, topics)
        if tag.kind == "topic" and not ranked:
            continue  # a paper from another field joins no topic by a chance word
        if tag.key and tag.key not in unwanted and not any(_repeats(tag, other) for other in chosen.values()):
            chosen[tag.key] = tag
    return tuple(chosen.values())


def _repeats(tag: Tag, other: Tag) -> bool:
    """A part of a chosen tag adds nothing, unless it is a topic."""
    is_same = tag.key == other.key or stems_of(tag.name.lower()) == stems_of(other.name.lower())
    return is_same or (tag.key in other.key and tag.kind != "topic")


def corrected(
    analysis: Analysis, topic: str, add: tuple[str, ...], remove: tuple[str, ...], topics: Topics
) -> Analysis:
    """With the publisher's changes. Taking away the main topic's tag takes away the topic."""
    removed = {tag_for(name, topics).key for name in remove}
    if topic:
        removed.add(key_of(analysis.topic))
    added = [tag_for(name, topics) for name in (topic, *add) if key_of(name)]
    kept = [tag for tag in analysis.tags if tag.key not in removed]
    tags = tuple({tag.key: tag for tag in added + kept}.values())[: max(MAX_TAGS, len(added))]
    main = topic or ("" if key_of(analysis.topic) in removed else analysis.topic)
    main = main or next((tag.name for tag in tags if tag.kind == "topic"), "")
    return replace(
        analysis, topic=main, tags=tags, named=tuple(t for t in analysis.named if key_of(t.name) not in removed)
    )


def respelled(analysis: Analysis, spellings: dict[str, Tag]) -> Analysis:
    """With each tag spelled as the first paper to have it did. `spellings` collects those."""
    tags, named = (
        tuple(spellings.setdefault(tag.key, tag) for tag in each) for each in (analysis.tags, analysis.named)
    )
    return analysis if (tags, named) == (analysis.tags, analysis.named) else replace(analysis, tags=tags, named=named)
