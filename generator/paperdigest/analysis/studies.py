"""The conclusion and the finding of an abstract that reports a study, as in medicine or ecology."""

import re

from paperdigest.analysis import anaphora
from paperdigest.analysis.language.text import LINK, Text
from paperdigest.model import Span

_AFTER_LABEL = r"(?: ?[:.] ?| (?=[A-Z0-9]))"
_CONCLUSION_LABEL = re.compile(rf"(?i:(?:authors'? )?conclusions?(?: and \w+|/\w+)?|interpretation){_AFTER_LABEL}")
_RESULTS_LABEL = re.compile(
    rf"(?i:(?:main |principal |key |methods?(?:ology)?(?: and |/)(?:principal )?)?(?:results?|findings)"
    rf"(?: and \w+)?|(?:evidence|data) synthesis){_AFTER_LABEL}"
)
_EMPIRICAL = re.compile(
    r"\b(?:patients|participants|respondents|cohort|randomi[sz]ed|mice|rats|interviews|questionnaires?|prevalence"
    r"|odds ratio|95% (?:CI|confidence)|[Pp] ?[<=] ?0?\.\d|aimed to|was to|(?:was|were) (?:\w+ly )?\w+ed"
    r"|associated with|meta-analysis)\b"
)
_PRESENTS = re.compile(r"\b(?:[Ww]e|paper|work) (?:\w+ )?(?:propose|introduce|present)s?\b|\b(?:is|was) proposed\b")
_CONCLUDES = re.compile(
    r"\b(?:suggests?|indicates?|conclu\w+|findings|results|demonstrates?|supports?|Overall|Thus|together)\b"
)
_AFTERWORD = re.compile(
    r"(?i)\b(?:further|future|more|larger) (?:\w+ )?(?:research|stud|work|trial|investig)|regist|funding|discussed"
)
_OUTCOME = re.compile(
    r"\b(?:significant\w*|associated with|correlated|(?:in|de)creased|reduced|improved|higher|lower|greater|better"
    r"|superior|ranged|varied|differed|found|showed|revealed|no (?:\w+ )?(?:difference|evidence|effect)s?)\b"
    r"|\d ?%|\b(?:CI|OR|RR|HR)\b"
)
# What was done, or how many studies a review took in.
_PROCEDURE = re.compile(
    r"(?i)\b(?:search\w*|screen\w*|eligib\w+|inclusion|retrieved|extracted|databases?|aim\w*|objectives?|whether"
    r"|(?:was|were|we) (?:\w+ )?(?:included|identified|assessed|performed|calculated|conducted|used|selected))\b"
)
_LONGEST, _MOST_SIGNS = 60, 3  # words; signs of an outcome that count


def conclusion(text: Text) -> Span | None:
    """There the aim says little, so this is the summary."""
    if labelled := _after_label(text, _CONCLUSION_LABEL):
        return labelled
    if len(text.sentences) < 4 or _PRESENTS.search(text.plain) or len(_EMPIRICAL.findall(text.plain)) < 3:
        return None
    endings = [span for span in text.sentences[-3:] if not _AFTERWORD.search(text.between(*span))]
    endings = [(first, end) for first, end in endings if end - first > 7 and LINK not in "".join(text.words[first:end])]
    return next((span for span in endings if _CONCLUDES.search(text.between(*span))), endings[-1] if endings else None)


def is_structured(text: Text) -> bool:
    return bool(_after_label(text, _RESULTS_LABEL) or _after_label(text, _CONCLUSION_LABEL))


def finding(text: Text, summary: Span) -> Span | None:
    """The sentence that best states an outcome, from `Results` on or else in the second half. Or the conclusion."""
    results, concluded = _after_label(text, _RESULTS_LABEL), conclusion(text)
    start = results[0] if results else text.sentences[len(text.sentences) // 2][0]
    spans = [
        next((own for own in (results, concluded) if own and own[1] == end), (first, end))
        for first, end in text.sentences
        if end > start and end != summary[1]
    ]
    best = max(spans, key=lambda span: _merit(text, span), default=None)
    if best and _merit(text, best) > 0:
        return best
    if concluded and concluded[1] != summary[1]:
        return concluded
    # Under those labels, whatever tells of no procedure is a finding.
    labelled = results or _after_label(text, _CONCLUSION_LABEL)
    plain = (span for span in spans if labelled and span[1] > labelled[0] and not _is_aside(text.between(*span)))
    return next(plain, None)


def _merit(text: Text, span: Span) -> float:
    sentence = text.between(*span)
    if _is_aside(sentence):
        return 0
    merit: float = min(len(set(_OUTCOME.findall(sentence))), _MOST_SIGNS)
    if span[1] - span[0] > _LONGEST:
        merit /= 2
    return merit / 2 if anaphora.points_back(text, span) else merit


def _is_aside(sentence: str) -> bool:
    return bool(_PROCEDURE.search(sentence) or _AFTERWORD.search(sentence))


def _after_label(text: Text, label: re.Pattern[str]) -> Span | None:
    """The first sentence under it."""
    for first, _ in text.sentences[1:]:
        if found := label.match(text.plain, text.places[first][0]):
            start = next((i for i in range(first, len(text.words)) if text.places[i][0] >= found.end()), None)
            return None if start is None else (start, text.sentences[text.sentence_of[start]][1])
    return None
