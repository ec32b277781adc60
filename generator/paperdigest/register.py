"""Who is who: every paper's ids and sightings, found from fingerprints, with no abstract loaded that need not be."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from paperdigest.corpus import continuity, corrections, likeness, merging
from paperdigest.corpus.corrections import Correction
from paperdigest.corpus.likeness import NearPair
from paperdigest.corpus.merging import Sighting
from paperdigest.inputs import Inputs
from paperdigest.model import Paper, Record, Source
from paperdigest.stages import Shelf
from paperdigest.store.cache import Cache
from paperdigest.store.ledger import Ledger, PaperLine
from paperdigest.store.stamps import stamp


class Known(NamedTuple):
    id: str
    aliases: tuple[str, ...]
    sightings: list[Sighting]


class Register:
    def __init__(self, inputs: Inputs, fixes: list[Correction], ledger: Ledger, cache: Cache) -> None:
        self.ledger = ledger
        self.shelf = Shelf(inputs.dumps, cache, "dump")
        self.identified = Shelf(inputs.identified, cache, "identified file")
        self._lines = {dump.name: dump.lines for dump in self.shelf.dumps}
        sightings = merging.told_apart(list(self._sightings()), ledger.papers)
        self.prints = {sighting.print.own_id: sighting.print for sighting in reversed(sightings)}
        self.identified_ids = {sighting.print.own_id for sighting in sightings if sighting.is_identified}

        forced, forbidden = corrections.pairs(fixes)
        heirs = continuity.successors(self.prints, ledger, forbidden)
        forced, forbidden = ([(heirs.get(a, a), heirs.get(b, b)) for a, b in each] for each in (forced, forbidden))
        old_ids = defaultdict(list)
        for old, heir in sorted(heirs.items()):
            old_ids[heir].append(old)
        self.papers: dict[str, Known] = {}
        for found in merging.group(sightings, self._near_pairs(sightings, cache), forced, forbidden):
            id, *aliases = ids = dict.fromkeys([sighting.print.own_id for sighting in found])
            aliases += [old for each in ids for old in old_ids.get(each, ())]
            self.papers[id] = Known(id, tuple(aliases), found)
        owners = {each: known.id for known in self.papers.values() for each in (known.id, *known.aliases)}
        self.fixes, self.warnings = corrections.by_paper(fixes, owners, self.identified_ids)

    def paper(self, known: Known, dumps: Collection[str] | None = None) -> Paper:
        """From all of its records, or as it was known when there were only those dumps."""
        seen = [each for each in known.sightings if dumps is None or each.is_identified or each.dump in dumps]
        paper = merging.as_paper(seen, list(map(self._record, seen)))
        return corrections.amended(replace(paper, aliases=known.aliases), self.fixes.get(known.id, []))

    def sources(self, known: Known) -> tuple[Source, ...]:
        return tuple([Source(s.dump, self._lines[s.dump][s.number]) for s in known.sightings if not s.is_identified])

    def file_stamp(self, sighting: Sighting) -> str:
        return self._shelf_of(sighting).files[sighting.dump].stamp

    def new_lines(self, shown: Collection[str]) -> Iterator[PaperLine]:
        for known in self.papers.values():
            yield from continuity.new_lines((known.id, *known.aliases), known.id in shown, self.prints, self.ledger)

    def _shelf_of(self, sighting: Sighting) -> Shelf:
        return self.identified if sighting.is_identified else self.shelf

    def _record(self, sighting: Sighting) -> Record:
        return self._shelf_of(sighting).records(sighting.dump)[sighting.number]

    def _sightings(self) -> Iterator[Sighting]:
        for shelf in (self.shelf, self.identified):
            for dump in shelf.dumps:
                for number, each in enumerate(shelf.prints[dump.name]):
                    yield Sighting(dump.name, number, each, shelf is self.identified)

    def _near_pairs(self, sightings: list[Sighting], cache: Cache) -> list[NearPair]:
        """A dump's pairs depend on it and those before it, so they are kept under a key of just those."""
        files = [(shelf, dump.name) for shelf in (self.shelf, self.identified) for dump in shelf.dumps]
        keys = list(accumulate((shelf.files[name].stamp for shelf, name in files), stamp, initial="pairs"))[1:]
        ends = list(accumulate(len(shelf.prints[name]) for shelf, name in files))

        def compute(missing: list[range]) -> list[list[NearPair]]:
            prints = [sighting.print for sighting in sightings]
            found = list(likeness.near_pairs(prints, lambda place: self._record(sightings[place]), missing[0].start))
            return [[pair for pair in found if pair.later in places] for places in missing]

        by_dump = cache.through(dict(zip(keys, map(range, [0, *ends], ends), strict=True)), compute)
        return [pair for pairs in by_dump.values() for pair in pairs]
