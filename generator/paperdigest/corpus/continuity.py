"""Know a paper again after its id has changed, so that its old addresses, corrections and stars follow it."""

import base64
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from paperdigest.corpus.likeness import SKETCH_SIZE
from paperdigest.corpus.merging import Sighting
from paperdigest.model import Paper
from paperdigest.store.ledger import Ledger, PaperLine

MIN_SHARED = 9  # of a print's 16 hashes; a mended typo changes one or two
_HASH_CHARACTERS = 4


def successors(sightings: Sequence[Sighting], ledger: Ledger, forbidden: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each id that no record has any more, the id of the record that is the same paper."""
    live = {sighting.print.own_id for sighting in sightings}
    found = {
        s.record.former_id: s.print.own_id for s in sightings if s.record.former_id and s.record.former_id not in live
    }
    if not ledger.papers.keys() - live - found.keys():
        return found
    # A paper that was there beside the lost one is another paper, however alike the two are.
    arrivals: dict[str, list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        if sighting.print.own_id not in ledger.papers:
            for each in _hashes(print_of(sighting)):
                arrivals[each].append(sighting)
    apart = set(map(frozenset, forbidden))
    for ids in _same_papers(ledger):
        heirs = [found.get(id, id) for id in ids if id in live or id in found]
        if lost := [id for id in ids if id not in live and id not in found]:
            heir = heirs[0] if heirs else _closest([ledger.papers[id] for id in ids if id in ledger.papers], arrivals)
            found |= {id: heir for id in lost if heir and frozenset((id, heir)) not in apart}
    return found


def with_old_ids(papers: list[Paper], heirs: dict[str, str]) -> list[Paper]:
    inherited = defaultdict(list)
    for old, heir in sorted(heirs.items()):
        inherited[heir].append(old)
    extras = ([old for id in (paper.id, *paper.aliases) for old in inherited.get(id, ())] for paper in papers)
    return [replace(p, aliases=(*p.aliases, *sorted(old))) if old else p for p, old in zip(papers, extras, strict=True)]


def new_lines(
    papers: Iterable[Paper], shown: Collection[str], sightings: Sequence[Sighting], ledger: Ledger
) -> Iterator[PaperLine]:
    """Hidden papers too, or a mended typo would publish them."""
    by_id = {sighting.print.own_id: sighting for sighting in sightings}
    for paper in papers:
        for id in (paper.id, *paper.aliases):
            last = ledger.papers.get(id)
            is_unpublished = paper.id not in shown and (not last or last.unpublished)
            known_print = last.print if last and last.print else print_of(by_id[id]) if id in by_id else ""
            line = PaperLine(id, known_print, "" if id == paper.id else paper.id, is_unpublished)
            if line != last:
                yield line


def print_of(sighting: Sighting) -> str:
    """Three bytes of each hash in its sketch. A text too short for one gets a sketch of its letters."""
    text = sighting.record.abstract.casefold()
    hashes = sighting.print.sketch or sorted({zlib.crc32(text[i : i + 4].encode()) for i in range(len(text))})
    return base64.urlsafe_b64encode(b"".join(each.to_bytes(4)[1:] for each in hashes[:SKETCH_SIZE])).decode()


def _hashes(printed: str) -> set[str]:
    return {printed[start : start + _HASH_CHARACTERS] for start in range(0, len(printed), _HASH_CHARACTERS)}


def _same_papers(ledger: Ledger) -> Iterable[list[str]]:
    """The ids that the ledger has under one paper."""
    groups = {id: [id] for line in ledger.papers.values() for id in (line.paper, line.at) if id}
    for line in ledger.papers.values():
        if line.at and groups[line.at] is not groups[line.paper]:
            small, large = sorted((groups[line.paper], groups[line.at]), key=len)
            large += small
            groups.update(dict.fromkeys(small, large))
    return {group[0]: group for group in groups.values()}.values()


def _closest(lines: list[PaperLine], arrivals: dict[str, list[Sighting]]) -> str:
    has_arxiv_id = any(not line.paper.isalnum() for line in lines)
    best = (MIN_SHARED - 1, "")
    for line in lines:
        met = (
            s
            for each in _hashes(line.print)
            for s in arrivals.get(each, ())
            if not (has_arxiv_id and s.record.arxiv_id)
        )
        shared = Counter((s.print.own_id, s.dump, s.record.line) for s in met)
        best = max([best, *((count, id) for (id, _, _), count in shared.items() if count >= MIN_SHARED)])
    return best[1]
