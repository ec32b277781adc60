"""Choose a paper's tags from its topics and likely keywords."""

import math
from dataclasses import replace
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import Text, stems_of
from paperdigest.analysis.tagging import synonyms
from paperdigest.analysis.tagging.keywords import Keyword, known_phrases
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.model import Analysis, Tag

MAX_TAGS = 6
_SECOND_TOPIC_SHARE = 0.7  # of the main topic's score


class _Bar(NamedTuple):
    chance: float  # that a keyword needs
    unless_fewer_than: int


_SHOWN, _LISTED = _Bar(0.12, 2), _Bar(0.11, 3)
_LAST_RESORT_CHANCE, _SURE_CHANCE = 0.04, 0.25


def tag_for(name: str, topics: Topics) -> Tag:
    name = topics.same.get(key_of(name), name)
    key = key_of(name)
    return Tag(key, topics.by_key[key], "topic") if key in topics.by_key else Tag(key, name, "phrase")


def leading_topics(ranked: list[tuple[str, float]]) -> list[str]:
    return [topic for topic, score in ranked[:2] if score >= _SECOND_TOPIC_SHARE * ranked[0][1]]


def choose(fitting: list[str], keywords: list[Keyword], topics: Topics, unwanted: set[str]) -> tuple[Tag, ...]:
    """The paper's tags: its likeliest keywords that say something, each under its usual name."""
    renamed = (
        each._replace(name=synonyms.usual_name(each.name)) for each in keywords if each.chance >= _LAST_RESORT_CHANCE
    )
    telling = [keyword for keyword in renamed if not synonyms.is_vague(key_of(keyword.name))]
    chosen = _likeliest({}, telling, topics, unwanted, _SHOWN, bool(fitting), _SURE_CHANCE)
    return chosen or tuple(tag_for(name, topics) for name in fitting)


def listed(fitting: list[str], keywords: list[Keyword], topics: Topics, unwanted: set[str]) -> tuple[Tag, ...]:
    """Its topics, and the likeliest of the phrases that it uses."""
    chosen = {tag.key: tag for name in fitting if (tag := tag_for(name, topics))}
    return _likeliest(chosen, keywords, topics, unwanted, _LISTED, bool(fitting), math.inf)


def in_title(title: Text, topics: Topics, unwanted: set[str]) -> list[Tag]:
    found = (tag_for(name, topics) for name in known_phrases(title))
    return [tag for tag in found if tag.key not in unwanted and tag.kind != "topic"]


def _likeliest(
    chosen: dict[str, Tag],
    keywords: list[Keyword],
    topics: Topics,
    unwanted: set[str],
    bar: _Bar,
    in_field: bool,
    sure: float,
) -> tuple[Tag, ...]:
    """A keyword that is `sure` stays even beside a longer one that holds it."""
    for _, name, chance, _, _ in sorted(keywords, key=lambda keyword: -keyword.chance):
        if len(chosen) == MAX_TAGS or chance < (
            bar.chance if len(chosen) >= bar.unless_fewer_than else _LAST_RESORT_CHANCE
        ):
            break
        tag = tag_for(name, topics)
        if tag.kind == "topic" and not in_field:
            continue  # a paper from another field joins no topic by a chance word
        is_new = (in_field and chance > sure) or not any(_repeats(tag, other) for other in chosen.values())
        if tag.key and tag.key not in unwanted and is_new:
            chosen.setdefault(tag.key, tag)
    return tuple(chosen.values())


def _repeats(tag: Tag, other: Tag) -> bool:
    """A part of a chosen tag adds nothing, unless it is a topic."""
    is_same = tag.key == other.key or stems_of(tag.name.lower()) == stems_of(other.name.lower())
    return is_same or (tag.key in other.key and tag.kind != "topic")


def corrected(
    analysis: Analysis, topic: str, add: tuple[str, ...], remove: tuple[str, ...], topics: Topics
) -> Analysis:
    """With the publisher's changes. Taking away the main topic's tag takes away the topic."""
    removed = {tag_for(each, topics).key for name in remove for each in (name, synonyms.usual_name(name))}
    if topic:
        removed.add(key_of(analysis.topic))
    added = [tag_for(name, topics) for name in (topic, *add) if key_of(name)]
    kept = [tag for tag in analysis.tags if tag.key not in removed]
    tags = tuple({tag.key: tag for tag in added + kept}.values())[: max(MAX_TAGS, len(added))]
    main = topic or ("" if key_of(analysis.topic) in removed else analysis.topic)
    main = main or next((tag.name for tag in tags if tag.kind == "topic"), "")
    named, also = (
        tuple(t for t in each if key_of(synonyms.usual_name(t.name)) not in removed)
        for each in (analysis.named, analysis.listed)
    )
    subject_keys = " ".join(key for key in analysis.subject_keys.split() if key not in removed)
    return replace(analysis, topic=main, tags=tags, named=named, listed=also, subject_keys=subject_keys)


def with_tag(analysis: Analysis, tag: Tag) -> Analysis:
    """Shown, unless a tag that it has says the same or more. Either way the tag's page lists the paper."""
    if any(tag.key in other.key for other in analysis.tags + analysis.named):
        return replace(analysis, listed=(*analysis.listed, tag))
    kept, dropped = analysis.tags[: MAX_TAGS - 1], analysis.tags[MAX_TAGS - 1 :]
    return replace(analysis, tags=(*kept, tag), listed=analysis.listed + dropped)
