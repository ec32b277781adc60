"""The authors' own main clauses, word for word. One is the headline where the other drafts are more doubtful."""

from collections.abc import Iterator

from paperdigest.analysis.abstract import Abstract
from paperdigest.analysis.headline import boundaries
from paperdigest.analysis.headline.openings import CLAIMS
from paperdigest.analysis.headline.phrases import capitalised
from paperdigest.analysis.headline.signs import Candidate, HeadlineSigns
from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.text import GAP, LINK, Text

MIN_WORDS, _MIN_WORDS_OF_A_REPORT, MAX_WORDS = 6, 9, 20
_STATEMENTS, _CUTS = 3, 2  # the first of the abstract, and the longest of each
_REPORTS = frozenset("that how whether why when if".split())
_BEFORE_A_CLAUSE = frozenset(", : ; . – — and but here herein thus therefore hence then".split())
_OF_THIS_PAPER = frozenset(["this", "these", "our", "present"])
_ENDS_OF_A_REPORT = frozenset(["stop", "comma", "and"])  # since to cut off a condition would change the claim
_ENDS = _ENDS_OF_A_REPORT | {"relative", "means", "participle", "to"}


def candidates(abstract: Abstract, signs: HeadlineSigns) -> Iterator[Candidate]:
    text, (main_first, main_end) = abstract.text, abstract.sentences[0].span
    verbs = {
        subject: grammar.base_form(text.lower[verb])
        for number, (subject, verb) in enumerate(abstract.statements)
        if (number < _STATEMENTS or main_first <= subject < main_end) and _opens_a_main_clause(text, subject)
    }
    is_background = any(subject >= main_end for subject, _ in abstract.statements[:1])
    if not is_background and not any(main_first <= subject < main_end for subject in verbs):
        verbs[main_first] = ""
    for first, verb in verbs.items():
        for end, ending in list(_ends(text, first))[-_CUTS:]:
            words = capitalised(text.between(first, end))
            own = {f"ends at {ending}": 1, "offers": verb in grammar.OFFERS, "claims": verb in CLAIMS}
            own |= {"speaks": bool(verb), "sets the scene": not verb and first == 0}
            yield Candidate(words, "clause", signs.of_words(words) | signs.of_cut(end - 1) | own)


def _opens_a_main_clause(text: Text, subject: int) -> bool:
    """Not as in `how far can we trust it?` or `the best model we found`, which say something else once cut out."""
    first, _ = text.sentences[text.sentence_of[subject]]
    if subject == first or text.lower[subject - 1] in _BEFORE_A_CLAUSE:
        return True
    return not _OF_THIS_PAPER.isdisjoint(text.lower[first:subject][-3:-1])  # `In this short paper we`


def _ends(text: Text, first: int) -> Iterator[tuple[int, str]]:
    last = text.sentences[text.sentence_of[first]][1]
    is_report = not _REPORTS.isdisjoint(text.lower[first + 2 : first + 4])
    end = first + 1
    while end <= last and LINK not in text.words[end - 1] and GAP not in text.words[end - 1]:
        ending = "stop" if end == last else boundaries.between(text, end - 1, end)
        if ending in (_ENDS_OF_A_REPORT if is_report else _ENDS):
            words = len(text.between(first, end).split())
            if (_MIN_WORDS_OF_A_REPORT if is_report else MIN_WORDS) <= words <= MAX_WORDS:
                yield end, ending
            if ending == "stop" or words > MAX_WORDS:
                return
        end = text.brackets.get(end, end + 1)
