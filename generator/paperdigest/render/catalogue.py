"""Which tags and topics have a page, and which papers each one lists."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.tagging import subjects, synonyms
from paperdigest.model import Digest, Entry, Tag
from paperdigest.render import addresses

MIN_PAPERS = 2


class Chip(NamedTuple):
    name: str
    kind: str
    path: str  # "" for a tag without a page


class Catalogue(NamedTuple):
    chips: dict[str, Chip]  # by the key of any of its spellings
    pages: list[Chip]
    listed_in: dict[str, tuple[Chip, ...]]  # by paper
    other_addresses: dict[str, Chip]  # of other spellings, and of phrases that say too little for a page
    since: dict[Chip, int]  # the place in the digest of the paper that earned each tag its page

    def of_paper(self, entry: Entry, until: float = math.inf) -> dict[str, Any]:
        """Its `tags`, `named` and `listed_in`, with the pages that the papers up to that place had earned."""

        def at_the_time(chip: Chip) -> Chip:
            has_page = chip.kind == "topic" or self.since.get(chip, math.inf) <= until
            return chip if has_page or not chip.path else chip._replace(path="")

        tags, named = (
            tuple(dict.fromkeys(at_the_time(self.chips[tag.key]) for tag in each))
            for each in (entry.analysis.tags, entry.analysis.named)
        )
        listed_in = tuple(chip for chip in self.listed_in.get(entry.id, ()) if at_the_time(chip).path)
        return {"tags": tags, "named": named, "listed_in": listed_in}


def of(digest: Digest, published: Collection[str]) -> Catalogue:
    """A page that was published stays while it has a paper, and a topic's even without one."""
    spellings = dict.fromkeys(
        tag for e in digest.entries for tag in e.analysis.listed + e.analysis.named + e.analysis.tags
    )
    in_use = {entry.analysis.topic for entry in digest.entries}
    topics = {key_of(name): Tag(key_of(name), name, "topic") for name in digest.groups}
    broad = {key for key, tag in topics.items() if tag.name in subjects.groups()}
    tags = {key: tag for key, tag in topics.items() if key not in broad or tag.name in in_use}
    usual: dict[str, str] = {}
    for spelling in spellings:
        name = spelling.name if spelling.key in tags else synonyms.usual_name(spelling.name)
        key = usual.setdefault(spelling.key, spelling.key if name == spelling.name else key_of(name))
        tags.setdefault(key, Tag(key, name, spelling.kind))
    in_titles = {
        key_of(tag.name): key for key, tag in tags.items() if tag.kind in ("phrase", "topic") and key not in broad
    }
    in_titles |= {spelled: key for spelled, key in usual.items() if key in in_titles}
    keys_of = {entry.id: _keys(entry, usual, in_titles) for entry in digest.entries if not entry.is_archived}
    uses = Counter(key for keys in keys_of.values() for key in keys)

    chips, taken = {}, set()
    for key, tag in (topics | tags).items():
        path = addresses.tag(tag)
        path = addresses.tag(tag._replace(name=f"{tag.name} ({key})")) if path in taken else path
        taken.add(path)
        stays = addresses.url(path) in published and (uses[key] > 0 or tag.kind == "topic")
        has_page = (uses[key] >= MIN_PAPERS or stays) and (tag.kind == "topic" or not synonyms.is_vague(key))
        chips[key] = Chip(tag.name, tag.kind, path * has_page)
    pages = [chip for chip in chips.values() if chip.path]
    others = defaultdict(list)
    for spelling in spellings:
        if uses[usual[spelling.key]] >= MIN_PAPERS:
            others[addresses.tag(spelling)].append(chips[usual[spelling.key]])
    with_page = {chip.path for chip in pages}
    return Catalogue(
        chips | {spelled: chips[key] for spelled, key in usual.items()},
        pages,
        {id: tuple(chips[key] for key in keys if chips[key].path) for id, keys in keys_of.items()},
        {path: found[0] for path, found in others.items() if path not in with_page},
        {chips[key]: place for key, place in _earned(digest.entries, keys_of, usual).items()},
    )


def _earned(entries: Sequence[Entry], keys_of: dict[str, list[str]], usual: dict[str, str]) -> dict[str, int]:
    """A phrase in old titles is no tag until some paper has it as one."""
    uses, tagged, earned = Counter[str](), set[str](), dict[str, int]()
    for place, entry in enumerate(entries):
        tagged.update(usual[tag.key] for tag in entry.analysis.tags + entry.analysis.named + entry.analysis.listed)
        uses.update(keys := keys_of.get(entry.id, ()))
        earned.update((key, place) for key in keys if key not in earned and key in tagged and uses[key] >= MIN_PAPERS)
    return earned


def _keys(entry: Entry, usual: dict[str, str], in_titles: dict[str, str]) -> list[str]:
    found = entry.analysis
    own = [usual[tag.key] for tag in found.tags + found.named + found.listed]
    titled = [in_titles[key] for key in found.subject_keys.split() if key in in_titles]
    return list(dict.fromkeys([*[key_of(found.topic)] * bool(found.topic), *own, *titled]))
