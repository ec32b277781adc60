"""Know a paper again after its id has changed, so that its old addresses, corrections and stars follow it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from paperdigest.corpus.likeness import Fingerprint, hashes_in
from paperdigest.corpus.merging import are_two_publications
from paperdigest.store.ledger import Ledger, PaperLine

MIN_SHARED = 9  # of a print's 16 hashes; a mended typo changes one or two


def successors(live: Mapping[str, Fingerprint], ledger: Ledger, forbidden: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each id that no record has any more, the id of the record that is the same paper."""
    found: dict[str, str] = {}
    for id, each in live.items():
        for former in each.former_ids:
            line = ledger.papers.get(former, PaperLine(former))
            if former not in live and (line.at == id or _may_be(line, each)):
                found.setdefault(former, id)
    # A release may have garbled the title or cut the DOI, and then only the words show that it is the same paper.
    for id, each in live.items():
        for former in each.former_ids:
            is_lost = former in ledger.papers and former not in live and former.isalnum()
            if is_lost and hashes_in(ledger.papers[former].print) & hashes_in(each.printed):
                found.setdefault(former, id)
    if not ledger.papers.keys() - live.keys() - found.keys():
        return found
    # A paper that was there beside the lost one is another paper, however alike the two are.
    arrivals: dict[str, list[Fingerprint]] = defaultdict(list)
    for id in live.keys() - ledger.papers.keys():
        for each_hash in hashes_in(live[id].printed):
            arrivals[each_hash].append(live[id])
    apart = set(map(frozenset, forbidden))
    for ids in _same_papers(ledger):
        if lost := [id for id in ids if id not in live and id not in found]:
            heirs = [found.get(id, id) for id in ids if id not in lost]
            heir = heirs[0] if heirs else _closest([ledger.papers[id] for id in ids if id in ledger.papers], arrivals)
            found |= {id: heir for id in lost if heir and frozenset((id, heir)) not in apart}
    return found


def new_lines(
    ids: Iterable[str], is_shown: bool, live: Mapping[str, Fingerprint], ledger: Ledger
) -> Iterator[PaperLine]:
    """For the ids of one paper, its own first. A hidden paper has lines too, or a mended typo would publish it."""
    own_id, *aliases = ids
    for id in (own_id, *aliases):
        last, now = ledger.papers.get(id, PaperLine("", unpublished=True)), live.get(id)
        line = PaperLine(
            id,
            last.print or (now.printed if now else ""),
            "" if id == own_id else own_id,
            last.unpublished and not is_shown,
            (now and now.title) or last.title,
            bool(now.doi) if now else last.has_doi,
        )
        if line != last:
            yield line


def _same_papers(ledger: Ledger) -> Iterable[list[str]]:
    """The ids that the ledger has under one paper."""
    groups = {id: [id] for line in ledger.papers.values() for id in (line.paper, line.at) if id}
    for line in ledger.papers.values():
        if line.at and groups[line.at] is not groups[line.paper]:
            small, large = sorted((groups[line.paper], groups[line.at]), key=len)
            large += small
            groups.update(dict.fromkeys(small, large))
    return {group[0]: group for group in groups.values()}.values()


def _may_be(line: PaperLine, arrival: Fingerprint) -> bool:
    has_two_arxiv_ids = not line.paper.isalnum() and bool(arrival.arxiv_id)
    has_two_dois = line.has_doi and bool(arrival.doi)
    return not has_two_arxiv_ids and not are_two_publications(line.title, arrival.title, has_two_dois)


def _closest(lines: list[PaperLine], arrivals: dict[str, list[Fingerprint]]) -> str:
    best_count, best_id = 0, ""
    for line in lines:
        shared = Counter(arrival for each in hashes_in(line.print) for arrival in arrivals.get(each, ()))
        for arrival, count in shared.items():
            if count >= MIN_SHARED and all(_may_be(each, arrival) for each in lines):
                best_count, best_id = max((best_count, best_id), (count, arrival.own_id))
    return best_id
