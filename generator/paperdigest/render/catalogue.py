"""Which tags and topics have a page, and which papers each one lists."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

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

    def of_tags(self, tags: tuple[Tag, ...]) -> tuple[Chip, ...]:
        return tuple(dict.fromkeys(self.chips[tag.key] for tag in tags))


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
    )


def _keys(entry: Entry, usual: dict[str, str], in_titles: dict[str, str]) -> list[str]:
    found = entry.analysis
    own = [usual[tag.key] for tag in found.tags + found.named + found.listed]
    titled = [in_titles[key] for key in found.title_keys.split() if key in in_titles]
    return list(dict.fromkeys([*[key_of(found.topic)] * bool(found.topic), *own, *titled]))
