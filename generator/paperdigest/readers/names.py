"""Authors' names, with their parts where the dump gives them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperdigest.markup.prose import plain
from paperdigest.model import Name
from paperdigest.readers import publisher_markup, values

_OTHERS = re.compile(r"(?:^\{?others\}?|\b(?:and others|et\.? al\.?))[,;]?$")
_GROUP = re.compile(
    r"\b(?:and|of|for|the|Administration|Agency|Alliance|Association|Cent(?:er|re)s?|Collaborat\w+|Commission|Committee"
    r"|Consortium|Council|Department|Foundation|Group|Initiative|Institutes?|Investigators|Laboratory|Labs?|Ministry"
    r"|Network|Organi[sz]ation|Project|Research|Society|Task Force|Team|University|Inc|Ltd|LLC|GmbH)\b"
)
_COMPANY_FORMS = ("Inc", "Ltd", "LLC", "GmbH")
_INITIALS_LAST = re.compile(r"(?P<family>[^.,]{2,}?) (?P<given>(?:[A-ZÀ-Þ]\.?[ -]?){1,4})")
_FAMILY_NAME_FIRST = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")  # Chinese, Japanese and Korean


class Byline(NamedTuple):
    """The fields of a record that say who wrote it."""

    authors: tuple[str, ...] = ()
    name_parts: tuple[Name, ...] = ()
    has_more_authors: bool = False


def from_parts(family: str, given: str = "", suffix: str = "") -> Name:
    """Without a given name it is a group's."""
    family, given, suffix = map(_as_plain_text, (family, given, suffix))
    if not (family and given):
        whole = " ".join(filter(None, (given, family, suffix)))
        return Name(whole, whole)
    if _FAMILY_NAME_FIRST.fullmatch(family + given):
        return Name(family + given, family, given, suffix)
    return Name(f"{given} {family} {suffix}".strip(), family, given, suffix)


def byline(authors: object) -> Byline:
    """From one text with all of the names, or from a list of texts and `Name`s."""
    if isinstance(authors, Byline):
        return authors
    if isinstance(authors, str):
        return _from_text(_without_markup(authors))
    listed = authors if isinstance(authors, list) else [authors]
    return _from_list([each for each in listed if isinstance(each, str | Name)])


def from_bibtex(field: str) -> Byline:
    """Not by bibtexparser, which loses the accent of `\\.{Z}` after an `and`, and of `\\~n` anywhere."""
    return _from_list(_split_outside_braces(_without_markup(field), " and "), is_bibtex=True)


def from_export(authors: object, bibtex_authors: str) -> Byline:
    """Our exports have the names twice. If the two differ, `authors` may have been edited, so it counts."""
    cited = from_bibtex(bibtex_authors)
    if "; ".join(cited.authors) == "; ".join(values.texts(authors)):
        return cited
    shown = byline(authors)
    return shown._replace(
        name_parts=(*shown.name_parts, *cited.name_parts),
        has_more_authors=shown.has_more_authors
        or (cited.has_more_authors and len(shown.authors) == len(cited.authors)),
    )


def _from_text(text: str) -> Byline:
    if ";" not in text and re.search(r"(?:^| and )\{[^\\]", text):
        return from_bibtex(text)
    listed = _OTHERS.sub("", text).strip(" ,;")
    pieces = [piece.strip() for piece in values.split_authors(listed)]
    # The `and` in `Food and Drug Administration` leaves a word that is nobody's name.
    is_one_group = len(pieces) == 2 and not re.search(r"[,;|]", listed) and any(" " not in each for each in pieces)
    if is_one_group and any(map(_GROUP.search, pieces)):
        pieces = [listed]
    return _from_list(pieces)._replace(has_more_authors=bool(_OTHERS.search(text)))


def _from_list(listed: Sequence[str | Name], is_bibtex: bool = False) -> Byline:
    found, has_more = [], False
    for each in listed:
        if isinstance(each, Name):
            found.append(each)
            continue
        text = _without_markup(each).removeprefix("and ").removesuffix(" and")  # left by a split at commas
        if others := _OTHERS.search(text):
            text, has_more = text[: others.start()].strip(" ,"), True
        if not values.is_placeholder(text) and text.lower() != "[anonymous]":
            texts = values.split_authors(text) if _holds_several(text) else [text]
            found += [_name(one.strip(), is_bibtex) for one in texts]
    found = _in_one_style([name for name in found if name.shown], is_bibtex)
    return Byline(tuple(name.shown for name in found), tuple(name for name in found if name.family), has_more)


def _holds_several(text: str) -> bool:
    """One person has at most three parts, of which one is a suffix."""
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    if len(pieces) < 3 or "{" in text or _is_group_with_comma(text, pieces):
        return False
    return len(pieces) > 3 or all(" " in piece for piece in pieces)


def _name(text: str, is_bibtex: bool) -> Name:
    if "{" in text and ("," in text or text.endswith("}")):
        return _from_pieces(_bibtex_pieces(text), is_bibtex=True)
    if "," not in text:
        shown = _as_plain_text(text)
        return Name(shown, shown if _GROUP.search(shown) else "")
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    if len(pieces) == 2 and " " in pieces[0] and values.NAME_SUFFIX.fullmatch(pieces[1]):
        return Name(_as_plain_text(text))
    if len(pieces) > 3 or (not is_bibtex and _is_group_with_comma(text, pieces)):
        return from_parts(text.replace(",,", ",").strip(" ,"))
    return _from_pieces(pieces, is_bibtex)


def _is_group_with_comma(text: str, pieces: list[str]) -> bool:
    """RIS and EndNote mark a group by a comma at its end, or by a doubled one."""
    has_initials = values.INITIALS.fullmatch(pieces[-1])
    is_marked = (text.endswith(",") and not has_initials) or ",," in text
    is_named = " " in pieces[0] and bool(_GROUP.search(text))
    return is_marked or is_named or pieces[-1].removesuffix(".") in _COMPANY_FORMS


def _bibtex_pieces(text: str) -> list[str]:
    """Without a comma, the family name is the last word, or all that the last braces hold."""
    pieces = _split_outside_braces(text, ",")
    if len(pieces) > 1:
        return pieces
    *given, family = _split_outside_braces(text, " ")
    return [family, " ".join(given)]


def _split_outside_braces(text: str, separator: str) -> list[str]:
    pieces, start, depth = [], 0, 0
    for token in re.finditer(rf"\\\S|[{{}}]|{separator}", text, re.IGNORECASE):
        if token[0] in "{}":
            depth += 1 if token[0] == "{" else -1
        elif depth <= 0 and token[0].lower() == separator:
            pieces.append(text[start : token.start()])
            start = token.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def _from_pieces(pieces: list[str], is_bibtex: bool) -> Name:
    """BibTeX puts a suffix before the given names, RIS after them, and MEDLINE at their end."""
    family, given, suffix = [*pieces, "", "", ""][:3]
    if suffix and not values.NAME_SUFFIX.fullmatch(suffix) and (is_bibtex or values.NAME_SUFFIX.fullmatch(given)):
        given, suffix = suffix, given
    start, _, last_word = given.rpartition(" ")
    if start and not suffix and values.NAME_SUFFIX.fullmatch(last_word):
        given, suffix = start, last_word
    return from_parts(family, given, suffix)


def _in_one_style(names: list[Name], is_bibtex: bool) -> list[Name]:
    """A list shows its own style: `Fable ZQ` among others like it, and a group among people who have commas."""
    parted = [name if name.family else _with_initials_last(name.shown) for name in names]
    if _are_mostly_parted(names) and not is_bibtex:
        return [name if name.family else Name(name.shown, name.shown) for name in parted]
    return parted if _are_mostly_parted(parted) else names


def _are_mostly_parted(names: list[Name]) -> bool:
    return sum(bool(name.given) for name in names) > sum(not name.family for name in names)


def _with_initials_last(shown: str) -> Name:
    start, _, last_word = shown.rpartition(" ")
    suffix = last_word if values.NAME_SUFFIX.fullmatch(last_word) else ""
    match = _INITIALS_LAST.fullmatch(start if suffix else shown)
    return Name(shown, match["family"], match["given"], suffix) if match and not shown.isupper() else Name(shown)


def _without_markup(text: str) -> str:
    return values.tidy(publisher_markup.strip(text) if "<" in text or "&" in text else text)


def _as_plain_text(text: str) -> str:
    text = plain(_without_markup(text)).replace("{", "").replace("}", "")
    return " ".join(word for word in text.split() if "." not in word.partition("@")[2])  # without mail addresses
