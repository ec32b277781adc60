"""Which tags and topics have a page, and which papers each one lists, as the issues add to them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import subjects, synonyms
from paperdigest.catalogue import addresses
from paperdigest.digest import Chip, Tags
from paperdigest.model import Analysis, Entry, Tag

MIN_PAPERS = 2


class TagChanges(NamedTuple):
    keys: dict[str, str]
    chips: dict[str, Chip]
    listed: dict[str, list[str]]
    other_addresses: dict[str, str]


class TagBook:
    def __init__(self) -> None:
        self.keys: dict[str, str] = {}  # by the key of any spelling
        self.chips: dict[str, Chip] = {}
        self.listed: dict[str, list[str]] = defaultdict(list)
        self.other_addresses: dict[str, str] = {}
        self._taken: set[str] = set()

    def apply(self, changes: TagChanges) -> None:
        self.keys |= changes.keys
        self.chips |= changes.chips
        self.other_addresses |= changes.other_addresses
        self._taken.update([chip.path for chip in changes.chips.values()])
        for key, ids in changes.listed.items():
            self.listed[key] += ids

    def add(
        self, entries: Sequence[Entry], topics: Iterable[str], mentioning: Callable[[set[str]], dict[str, list[str]]]
    ) -> TagChanges:
        """A phrase is no tag until some paper has it as one. It then lists the recent papers that dwelt on it too."""
        changes = TagChanges({}, {}, defaultdict(list), {})
        for name in dict.fromkeys([*topics, *(entry.analysis.topic for entry in entries if entry.analysis.topic)]):
            self._enter(Tag(key_of(name), name, "topic"), changes)
        for spelling in dict.fromkeys(tag for entry in entries for tag in _own_tags(entry.analysis)):
            self._enter_spelling(spelling, changes)
        earlier = mentioning({key for key in changes.chips if not self.listed.get(key) and self._is_found_in_text(key)})
        changes.listed.update({key: earlier[key] for key in changes.chips if key in earlier})
        for entry in entries:
            for key in self.keys_of(entry.analysis):
                changes.listed[key].append(entry.id)
        self.apply(changes)
        return changes

    def keys_of(self, analysis: Analysis) -> list[str]:
        topic = [key_of(analysis.topic)] if analysis.topic else []
        own = [self.keys[tag.key] for tag in _own_tags(analysis)]
        mentioned = [self.keys[key] for key in analysis.subject_keys.split() if key in self.keys]
        return list(dict.fromkeys([*topic, *own, *filter(self._is_found_in_text, mentioned)]))

    def chip(self, spelling_key: str) -> Chip:
        key = self.keys[spelling_key]
        return self.chips[key] if self._has_page(key) else self.chips[key]._replace(path="")

    def as_tags(self) -> Tags:
        with_page = list(filter(self._has_page, self.chips))
        return Tags(self.keys, self.chips, dict(self.listed), with_page, self.other_addresses)

    def _has_page(self, key: str) -> bool:
        papers = len(self.listed.get(key, ()))
        return papers > 0 if self.chips[key].kind == "topic" else papers >= MIN_PAPERS and not synonyms.is_vague(key)

    def _is_found_in_text(self, key: str) -> bool:
        chip = self.chips[key]
        return chip.kind == "phrase" or (chip.kind == "topic" and chip.name not in subjects.groups())

    def _enter_spelling(self, spelling: Tag, changes: TagChanges) -> None:
        if spelling.key not in self.keys:
            name = synonyms.usual_name(spelling.name)
            key = spelling.key if name == spelling.name else key_of(name)
            if key not in self.keys:
                self._enter(Tag(key, name, spelling.kind), changes)
            self.keys[spelling.key] = changes.keys[spelling.key] = self.keys[key]
        key = self.keys[spelling.key]
        if (spelling.name, spelling.kind) != (self.chips[key].name, self.chips[key].kind):
            changes.other_addresses[addresses.tag(spelling)] = key

    def _enter(self, tag: Tag, changes: TagChanges) -> None:
        """A phrase may become a topic, and then its old address leads to the new one."""
        known = self.chips.get(tag.key)
        if known and known.kind == "topic":
            return
        if known:
            changes.other_addresses[known.path] = tag.key
        path = addresses.tag(tag)
        if path in self._taken:
            path = addresses.tag(tag._replace(name=f"{tag.name} ({tag.key})"))
        self._taken.add(path)
        self.keys[tag.key] = changes.keys[tag.key] = tag.key
        self.chips[tag.key] = changes.chips[tag.key] = Chip(tag.name, tag.kind, path)


def _own_tags(analysis: Analysis) -> tuple[Tag, ...]:
    return analysis.listed + analysis.named + analysis.tags
