"""Links that stand alone in plain text. Whether they lead or follow their abstracts is decided from the whole file."""

import re
from collections.abc import Iterator

from paperdigest.model import Notice
from paperdigest.readers.text_pieces import Piece

_LINK = re.compile(r"[<*_]*(https?://[^\s>]+?|arXiv: ?\S+?|(?i:doi): ?10\.\S+?)[>*_.]*")
_MARKS = ("rule", "number")


def attach(pieces: list[Piece]) -> tuple[list[Piece], list[Notice]]:
    """The pieces without those links, which their paragraphs now hold."""
    rest, runs = list[Piece](), dict[int, list[Piece]]()  # each run of links, by the place of the piece after it
    for piece in pieces:
        if piece.kind in ("title", "paragraph") and (link := _LINK.fullmatch(piece.text[:2000])):
            runs.setdefault(len(rest), []).append(piece._replace(text=link[1]))
        else:
            rest.append(piece)
    sides = {place: _side(rest, place, run) for place, run in runs.items()}
    paragraphs = [place for place, piece in enumerate(rest) if _is_prose(piece)]
    known = {side for place, side in sides.items() if side and not _is_in_head(rest, place)}
    usual = known.pop() if len(known) == 1 else ""
    notices, owners = [], set()
    for place, run in runs.items():
        side = sides[place] or usual
        owner = _owner(rest, place, side) if side and paragraphs else None
        if owner is None:
            notices += [Notice("a link that could belong to either paper beside it", e.line, e.text[:120]) for e in run]
            continue
        links = tuple(link.text for link in run)
        piece = rest[owner]
        if side == "above":
            rest[owner] = piece._replace(links_above=piece.links_above + links)
        else:
            rest[owner] = piece._replace(links_below=piece.links_below + links)
        if place < len(rest) and not run[0].attached and not _is_in_head(rest, place):
            rest[place] = rest[place]._replace(attached=False)
        owners.add(side)
    return rest, [*notices, *_told(owners, notices)]


def _told(sides: set[str], unsure: list[Notice]) -> Iterator[Notice]:
    for side in sorted(sides):
        yield Notice(f"a link that stands alone {side} an abstract was read as that paper's", kind="note")
    if unsure:
        cure = "Put each right under its abstract, with no blank line between."
        reason = f"links stand between abstracts, and may lead or follow them, so they are not used. {cure}"
        yield Notice(reason, unsure[0].line, kind="caution")


def _is_prose(piece: Piece) -> bool:
    return piece.kind == "paragraph" or (piece.label in ("abstract", "summary") and bool(piece.text))


def _is_in_head(pieces: list[Piece], place: int) -> bool:
    """Between a title and its abstract."""
    return place > 0 and (pieces[place - 1].kind == "title" or pieces[place - 1].label in ("title", "authors"))


def _side(pieces: list[Piece], place: int, run: list[Piece]) -> str:
    """Where the links stand of their paper, as far as their own place shows."""
    if not place or pieces[place - 1].kind in _MARKS or _is_in_head(pieces, place):
        return "above"
    if place == len(pieces) or pieces[place].kind in _MARKS:
        return "below"
    if run[0].attached != pieces[place].attached:
        return "below" if run[0].attached else "above"
    return ""


def _owner(pieces: list[Piece], place: int, side: str) -> int | None:
    near = range(place, min(place + 12, len(pieces))) if side == "above" else range(place - 1, max(place - 12, -1), -1)
    return next((each for each in near if _is_prose(pieces[each])), None)
