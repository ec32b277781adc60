"""Which records are which paper, found from their fingerprints, so that few abstracts have to be loaded."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain

from paperdigest.analysis.tagging import subjects, topics
from paperdigest.corpus import continuity, corrections, likeness, merging
from paperdigest.corpus.likeness import NearPair
from paperdigest.corpus.merging import RecordPlace
from paperdigest.inputs import Inputs
from paperdigest.inputs.parsed_dumps import ParsedDumps
from paperdigest.model import Paper, Record
from paperdigest.settings import Project
from paperdigest.store import ledger as ledgers
from paperdigest.store.cache import Cache
from paperdigest.store.ledger import PaperLine
from paperdigest.store.stamps import stamp


class MergedPapers:
    """A later record can show that two earlier ones are one paper, so this looks at all dumps at once."""

    def __init__(self, project: Project, inputs: Inputs, cache: Cache) -> None:
        self.topics = topics.from_yaml(inputs.topics)
        fixes = corrections.from_yaml(inputs.corrections, [*subjects.groups(), *self.topics.groups])
        self.ledger = ledgers.parse(inputs.ledger, project.ledger)
        self.parsed = ParsedDumps(inputs.dumps, cache, "dump")
        self._identified = ParsedDumps(inputs.identified, cache, "identified file")
        places = merging.told_apart(list(self._all_places()), self.ledger.papers)
        self._prints = {place.print.own_id: place.print for place in reversed(places)}
        self.identified_ids = {place.print.own_id for place in places if place.is_identified}

        forced, forbidden = corrections.pairs(fixes)
        heirs = continuity.successors(self._prints, self.ledger, forbidden)
        self._former_ids: dict[str, list[str]] = defaultdict(list)
        for former, heir in sorted(heirs.items()):
            self._former_ids[heir].append(former)
        groups = merging.group(
            places, self._near_pairs(places, cache), _with_heirs(forced, heirs), _with_heirs(forbidden, heirs)
        )
        self.places = {group[0].print.own_id: group for group in groups}  # by the paper's id, oldest first
        self._all_ids = {id: self.ids(group) for id, group in self.places.items()}
        owners = {each: id for id, ids in self._all_ids.items() for each in ids}
        self.fixes, self.warnings = corrections.by_paper(fixes, owners, self.identified_ids)
        in_order_of_arrival = dict.fromkeys(chain(self.ledger.papers, owners))
        self._serials = {id: number for number, id in enumerate(in_order_of_arrival, start=1)}

    def ids(self, places: Sequence[RecordPlace]) -> list[str]:
        """Of the paper with these records: its own, those of its later records, and those that it once had."""
        own = dict.fromkeys([place.print.own_id for place in places])
        return [*own, *(former for id in own for former in self._former_ids.get(id, ()))]

    def serial(self, ids: Sequence[str]) -> int:
        """The place in the ledger that a paper with these ids has, or is about to get."""
        return min(map(self._serials.__getitem__, ids))

    def paper(self, places: Sequence[RecordPlace]) -> Paper:
        paper = merging.as_paper(places, list(map(self._record, places)))
        with_former_ids = replace(paper, aliases=tuple(self.ids(places)[1:]))
        return corrections.amended(with_former_ids, self.fixes.get(paper.id, []))

    def file_stamp(self, place: RecordPlace) -> str:
        return self._dumps_with(place).files[place.dump].stamp

    def new_ledger_lines(self, shown: Collection[str]) -> Iterator[PaperLine]:
        for id, ids in self._all_ids.items():
            yield from continuity.new_lines(ids, id in shown, self._prints, self.ledger)

    def _dumps_with(self, place: RecordPlace) -> ParsedDumps:
        return self._identified if place.is_identified else self.parsed

    def _record(self, place: RecordPlace) -> Record:
        return self._dumps_with(place).records(place.dump)[place.number]

    def _all_places(self) -> Iterator[RecordPlace]:
        for parsed in (self.parsed, self._identified):
            for dump in parsed.dumps:
                for number, each in enumerate(parsed.prints[dump.name]):
                    yield RecordPlace(dump.name, number, each, parsed is self._identified)

    def _near_pairs(self, places: list[RecordPlace], cache: Cache) -> list[NearPair]:
        """A dump's pairs depend on it and those before it, so they are kept under a key of just those."""
        files = [(parsed, dump) for parsed in (self.parsed, self._identified) for dump in parsed.dumps]
        keys = list(accumulate((parsed.files[dump.name].stamp for parsed, dump in files), stamp, initial="pairs"))[1:]
        ends = list(accumulate(dump.size for _, dump in files))

        def compute(missing: list[range]) -> list[list[NearPair]]:
            prints = [place.print for place in places]
            found = list(likeness.near_pairs(prints, lambda number: self._record(places[number]), missing[0].start))
            return [[pair for pair in found if pair.later in numbers] for numbers in missing]

        by_dump = cache.through(dict(zip(keys, map(range, [0, *ends], ends), strict=True)), compute)
        return [pair for pairs in by_dump.values() for pair in pairs]


def _with_heirs(pairs: list[tuple[str, str]], heirs: dict[str, str]) -> list[tuple[str, str]]:
    return [(heirs.get(one, one), heirs.get(other, other)) for one, other in pairs]
