"""Tell an abstract from what publishers put around it, or in its place."""

import re
from functools import lru_cache

MIN_WORDS = 8

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DOI = r"(?i:doi):? ?(?:https?://(?:dx\.)?doi\.org/)?10\.\d{4,9}/\S+"
_JOURNAL = r"(?:[A-Z][\w&:.’'()-]* (?:(?:of|and|the|in|on|for|&) ){0,3}){0,14}?[A-Z][\w.)-]*, "
_NUMBERS = (
    rf"(?:,? (?:(?:Issue|Number|No\.|Pages?|pp\.) [\w–-]+|(?:\d\d? )?{_MONTH}(?:[-/]{_MONTH})?(?: \d\d?,)? \d{{4}}))"
)
# Each says where it ends, so that it can also be taken from text that has lost its paragraphs.
_LEAD_IN = re.compile(
    rf"(?:{_JOURNAL})?(?:Early ?View|Ahead of Print|Accepted Article|Just Accepted|Online ?First"
    rf"|Vol(?:ume|\.) \d+{_NUMBERS}+) ?(?:\.\s*|$)"
    rf"|(?:{_JOURNAL})?Published online:? [\w ,]{{4,24}}?\d{{4}}[;.,]?\s*(?:{_DOI}(?: \(http\S+\))?)?\s*"
    rf"|[A-Z][\w ()]{{2,60}}\. \d{{4}}(?: {_MONTH}(?: \d\d?)?)?[;:.][\w():;. -]{{0,40}}{_DOI}\s*"
    r"(?:(?:Online ahead of print|Epub [\w ]{4,12}|eCollection[\w ]{4,12})\.\s*)*"
    r"|Publication date: .{0,400}?Source: .*?(?:\sAbstract:?\s|$)"
    r"|(?:©|Copyright:? ?©) ?\d{4},? .{0,100}?(?:All rights reserved\."
    r"|\b(?:B\.V|Ltd|Inc|LLC|GmbH|IEEE|ACM|Author\(s\)|Authors?)\.(?! ?All rights))\s*"
    r"|(?:Abstract|ABSTRACT)(?: ?[:.—–] ?| - |\n)|ABSTRACT "
)
# Paragraphs that are a citation, a byline or a notice. They count only at the start or the end.
_ASIDE = re.compile(
    r"(?:Publication date|Source|Authors?|Author\(s\)|Journal|Published|Pages?|PMID|PMCID|DOI|doi|Citation) ?:.*"
    r"|by [A-Z][^.]*(?:\b[A-Z]\.[^.]*)*|\[[^\]]*\d[^\]]*\] Published .*|(?:Graphical )?[Aa]bstract|ABSTRACT|Open Access"
    r"|(?:To cite this article|The content of this RSS Feed|This article is licensed under"
    r"|The post .* appeared first on).*"
    rf"|.{{0,120}}\b(?:Advance Article|Accepted Manuscript)|.{{0,80}}{_DOI}.{{0,60}}"
    r"|(?:[A-Z][\w.’'-]* ){1,4}[A-Z][\w’'-]+(?:,(?: and)? (?:[A-Z][\w.’'-]* ){1,4}[A-Z][\w’'-]+)+"
)
_RIGHTS = re.compile(
    r"(?:(?<=[.!?)\]\"”])|^)\s*(?:\(?(?:Crown )?(?:Copyright:? ?)?(?:©|\([cC]\) ?(?=(?:19|20)\d\d))"
    r"|(?:Crown )?Copyright:? (?:19|20)\d\d\b"
    r"|Copyright of .{3,150} is the property of|\[ABSTRACT FROM \w+\]|\(Psyc(?:INFO|Info) Database Record"
    r"|This article is protected by copyright|All rights reserved\.|Published by Elsevier|PMID: ?\d).{0,900}$"
)
# Each notice holds one of these, which are far quicker to look for.
_RIGHTS_SIGNS = ("©", "(c)", "(C)", "opyright", "[ABSTRACT", "(Psyc", "All rights", "Published by", "PMID")
_ADDRESS = re.compile(r"(?:https?://|www\.|doi:|10\.\d{4,9}/)\S+", re.IGNORECASE)
_GLUED_HEADING = re.compile(
    r"^Abstract ?(?!Meaning|Syntax|Reasoning|Interpretation|Argumentation|Visual|Data Type|State Mach|Algebra|Art\b"
    r"|Dialectical|Expressionis|Wiener)(?=[A-Z][a-z]|[A-Z]{2}|A )"
)
_BUTTON = re.compile(
    r"(?<=[.!?…)]) ?(?:(?:Show|Read|See|View) (?:[Mm]ore|[Ll]ess)|Continue reading|[▽△] (?:More|Less))\W{0,3}$"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_PLACE_IN_VOLUME = re.compile(r"\d ?\(\d+\)|\d: ?e?\d|\b(?:pp?|[Vv]ol)\. ?\d|\bVolume:? \d")
_LONGEST_ASIDE = 3000
_MIN_PROSE_LETTERS = 40


def abstract_among(texts: list[str]) -> str:
    """The first field that holds prose. A few words, or a teaser, give way to a field that has all of it."""
    found = list(filter(None, map(_abstract_in, texts)))
    if not found:
        return ""
    is_partial = found[0].endswith(("...", "…", "…]")) or (len(found[0].split()) < MIN_WORDS and found[0].isascii())
    fuller = (text for text in found[1:] if is_partial and len(found[0]) < len(text) < 5000)
    return next(fuller, found[0])


def is_citation(text: str, title: str) -> bool:
    """It says where a paper is, and apart from the title has hardly a word in lower case."""
    rest = text.replace(title, "")
    letters = 0
    for word in rest.split():
        if len(word) > 3 and word[0].isalpha() and not word[0].isupper() and "/" not in word:
            letters += len(word)
        if letters >= _MIN_PROSE_LETTERS:
            return False
    is_placed = re.search(_DOI, rest) or (_YEAR.search(rest) and (rest != text or _PLACE_IN_VOLUME.search(rest)))
    return bool(is_placed) and not rest.isupper()


@lru_cache(maxsize=8)  # a record's text is read again for its former ids
def _abstract_in(text: str) -> str:
    """The prose of a field whose paragraphs are its lines, or "" if it has none."""
    paragraphs = [each for each in map(str.strip, text.split("\n")) if each]
    cites = False
    for edge in (0, -1):
        while paragraphs and _is_aside(paragraphs[edge], is_alone=len(paragraphs) == 1):
            cites = True
            paragraphs.pop(edge)
    prose = "\n".join(paragraphs)
    for _ in range(4):
        if lead_in := _LEAD_IN.match(prose[:_LONGEST_ASIDE]):
            prose = prose[lead_in.end() :]
    prose = " ".join(prose.split())
    has_sign = any(sign in prose for sign in _RIGHTS_SIGNS)
    if has_sign and (rights := _RIGHTS.search(prose, max(len(prose) - 1200, 0))):
        prose = prose[: rights.start()]
    is_left_over = cites and len(prose) < 80 and len(prose.split()) < MIN_WORDS and not prose.endswith((".", "。"))
    return "" if is_left_over or _ADDRESS.fullmatch(prose) else prose


def without_buttons(abstract: str) -> str:
    """Without the words of a web page that a scraper or a copy glued to either end."""
    tail = _BUTTON.search(abstract, max(len(abstract) - 40, 0))
    return _GLUED_HEADING.sub("", abstract[: tail.start()] if tail else abstract)


def why_none(text: str) -> str:
    return "only a web address, and no abstract" if _ADDRESS.fullmatch(text) else "only a citation, and no abstract"


def doi_beside(text: str, abstract: str) -> str:
    """The paper's own DOI, where a citation stands before or after its abstract."""
    before, _, after = " ".join(text.split()).partition(abstract)
    found = re.search(_DOI, f"{before} {after}")
    return found[0] if found else ""


def _is_aside(paragraph: str, is_alone: bool) -> bool:
    if len(paragraph) > _LONGEST_ASIDE or not _ASIDE.fullmatch(paragraph):
        return False
    # With its paragraphs lost, a citation may run on into the abstract.
    return not is_alone or sum(word.isalpha() and word.islower() for word in paragraph.split()) < MIN_WORDS / 2
