"""Topics for a digest of another field: a phrase becomes one when several papers of a broad subject share it."""

from collections.abc import Mapping
from dataclasses import replace

from paperdigest.analysis.tagging import subjects
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.catalogue.topics import TopicsInForce
from paperdigest.model import Analysis

MIN_PAPERS, MAX_OWN_TOPICS, LEADING_TAGS = 3, 60, 3


def starting_groups(known: Topics) -> dict[str, str]:
    """The topics of topics.yml and then the broad subjects, each with its group."""
    return known.groups | {name: group for name, group in subjects.groups().items() if name not in known.groups}


def with_own_topics(analyses: Mapping[str, Analysis], known: Topics, in_force: TopicsInForce) -> dict[str, Analysis]:
    """The papers first vote for their leading phrases. One of a broad subject then takes the first that is a topic."""
    if not in_force.groups():
        in_force.add(starting_groups(known))
    broad = subjects.groups().keys() - known.groups.keys()
    voters = {id: analysis for id, analysis in analyses.items() if analysis.topic in broad}
    for analysis in voters.values():
        _vote(analysis, in_force)
    arisen, found = in_force.arisen(), dict(analyses)
    for id, analysis in voters.items():
        if own := [arisen[tag.key] for tag in analysis.tags[:LEADING_TAGS] if tag.key in arisen]:
            found[id] = replace(analysis, topic=own[0])
    return found


def _vote(analysis: Analysis, in_force: TopicsInForce) -> None:
    for tag in analysis.tags[:LEADING_TAGS]:
        is_term = tag.kind == "phrase" and (" " in tag.name or tag.name.isupper())
        has_enough = is_term and in_force.add_vote(tag.key) == MIN_PAPERS
        if has_enough and len(in_force.arisen()) < MAX_OWN_TOPICS and tag.name not in in_force.groups():
            in_force.add({tag.name: subjects.groups()[analysis.topic]}, tag.key)
