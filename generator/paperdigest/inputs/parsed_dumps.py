"""Dumps as the readers understood them, through the cache and on all cores."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from paperdigest.corpus import dates, likeness
from paperdigest.errors import DigestError
from paperdigest.inputs import DumpFile, files
from paperdigest.model import Dump, Record
from paperdigest.readers import read_dump
from paperdigest.runtime import workers
from paperdigest.runtime.progress import counted, stage
from paperdigest.store.cache import Cache


class _Parsed(NamedTuple):
    dump: Dump
    prints: list[likeness.Fingerprint]


class ParsedDumps:
    """Oldest first, with their fingerprints. A dump's records are loaded when one is asked for."""

    def __init__(self, found: Sequence[DumpFile], cache: Cache, noun: str) -> None:
        self.files, self.cache, self.noun = {file.name: file for file in found}, cache, noun
        self._records: dict[str, tuple[Record, ...]] = {}
        parsed = cache.through({file.stamp: file for file in found}, self._parse)
        cache.used.update(map(_records_key, found))
        self.prints = {file.name: parsed[file.stamp].prints for file in found}
        dated = (dates.dated(parsed[file.stamp].dump, file.committed) for file in found)
        self.dumps = sorted(dated, key=dates.oldest_first)

    def records(self, name: str) -> tuple[Record, ...]:
        if name not in self._records:
            file = self.files[name]
            stored = self.cache.load([_records_key(file)])
            self._records[name] = stored[_records_key(file)] if stored else _parse_file(file).dump.records
        return self._records[name]

    def _parse(self, missing: list[DumpFile]) -> list[_Parsed]:
        with stage(f"Reading {counted(len(missing), self.noun)}"):
            parsed = workers.spread(_parse_file, missing)
        self._records |= {dump.name: dump.records for dump, _ in parsed}
        self.cache.store({_records_key(file): self._records[file.name] for file in missing})
        return [_Parsed(replace(dump, records=(), size=len(dump.records)), prints) for dump, prints in parsed]


def _records_key(file: DumpFile) -> str:
    return f"{file.stamp} records"


def _parse_file(file: DumpFile) -> _Parsed:
    try:
        dump = read_dump(file.name, files.read(file.path))
    except DigestError as error:
        raise DigestError(error.problem, error.cure, file.path, error.line) from None
    return _Parsed(dump, [likeness.fingerprint(record) for record in dump.records])
