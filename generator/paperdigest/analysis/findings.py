"""The sentences that say what a paper found."""

import re
from itertools import pairwise

from paperdigest.analysis import anaphora, studies
from paperdigest.analysis.language.text import LINK, Text
from paperdigest.model import Span, as_heading

_HAS_FIGURE = re.compile(r"[0-9]|magnitude")
_MEASURE = re.compile(
    r"\d ?(?:%|×|x\b|-?fold|times\b|pp\b|percent|points?\b|dB|ms\b|FPS|BLEU|mAP|mIoU)|(?<![\w.-])\d+\.\d+(?![\w-])"
    r"|orders? of magnitude|\b\d+ (?:out )?of \d+"
)
_GAINS = tuple(
    "outperform improv achiev surpass reduc increas gain boost speed faster attain reach yield exceed cut lower higher "
    "better fewer less rais sav deliver accura obtain drop decreas match retain recover signific associat".split()
)
_MAY_CLAIM = frozenset("that prove find establish obtain derive".split())
_MAY_WIN = frozenset(
    "outperform outperforms outperformed outperforming surpasses surpassing achieves achieved attains beats exceeds "
    "consistently significantly substantially".split()
)
_CLAIM = re.compile(
    r"\b(?:[Ww]e(?: \w+){0,3}|[Rr]esults?|[Ff]indings|[Aa]nalys[ie]s|[Ee]xperiments?|[Ee]valuations?|[Ss]tudy"
    r"|[Ss]imulations|theory|[Aa]blations)"
    r"\b[^.]{0,120}?\b(?:show|find|found|prove|demonstrate|reveal|establish|observe|indicate|confirm|suggest"
    r"|discover|conclude)"
    r"(?:s|e?d)?(?: \w+ly)?(?:,[^,.]{1,60},)? that\b|\b[Ww]e (?:\w+ )?(?:prove|find|establish|obtain|derive) "
)
_WINS = re.compile(
    r"\b(?:outperform(?:s|ed|ing)?|surpass(?:es|ing)|achiev(?:es|ed)|attains|beats|matches or exceeds"
    r"|(?:consistently|significantly|substantially) (?:improve|reduce|enhance)[sd])\b"
)
_STATEMENTS = (_MAY_CLAIM, _CLAIM), (_MAY_WIN, _WINS)  # the words first, since the patterns are slow

_OUTCOME = re.compile(
    r"^(?:Empirically|Experimentally|Across|On \w+|Evaluat\w+|Applied|Compared|Notably|Surprisingly|Consequently)\b"
    r"|\b(?:[Ee]xperiments|[Rr]esults|[Ee]valuations?|[Ff]indings|[Aa]nalys[ie]s|research)\b[^.]{0,140}?"
    r"\b(?:show|demonstrat|reveal|indicat|confirm|suggest|highlight|impl[yi]|establish|find)"
    r"|\b[Ww]e (?:\w+ )?(?:show(?:case)?|observe|demonstrate|uncover)\b|\band (?:show|observe|establish|achieve|find)\b"
    r"|\b(?:achiev|obtain|deliver|yield)(?:e|s|ing)? [^.]{0,50}?"
    r"(?:state-of-the-art|gains?|improvements?|better|results)"
)
_SAYS_NOTHING = re.compile(r"\b(?:effectiveness|efficacy|superiority|validity|utility)(?: and \w+)? of\b[^,]{0,45}\.$")
_ANNOUNCEMENT = re.compile(
    r"^(?:(?:Empirically|Experimentally|Notably|Finally|Moreover|Further(?:more)?|Additionally|In addition), )?"
    r"(?:(?:[Ww]e(?: also| further)?|(?:\w+ ){0,2}?(?i:experiments|results|evaluations?|analys[ie]s|findings)) "
    r"(?:show(?:s|ed)?|demonstrate[sd]?|find|found|reveal(?:s|ed)?|confirm(?:s|ed)?) that )?(?=\w)"
)
_ASKS = re.compile(r"\?|\b(?:whether|ask)\b")
_ANSWERS = re.compile(r"\b(?:answer\w*\b[^.]{0,40}\b(?:negative|affirmative|positive|yes|no\b)|^(?:Yes|No)\b)")


def has_measure(sentence: str) -> bool:
    return bool(_MEASURE.search(sentence))


def without_announcement(sentence: str) -> str:
    """From after `Our experiments show that`. Words that limit the claim, as in `on two datasets`, keep it whole."""
    rest = _ANNOUNCEMENT.sub("", sentence)
    return as_heading(rest) if rest != sentence else sentence


def result(text: Text, statements: list[Span], summary: Span) -> Span | None:
    """In word indices."""
    if studies.is_structured(text):
        return studies.finding(text, summary)
    stated = _stated(text, statements, summary)
    return stated or (studies.finding(text, summary) if studies.conclusion(text) else None)


def _stated(text: Text, statements: list[Span], summary: Span) -> Span | None:
    """An answer to the summary, a measured gain, a stated finding, or the summary's own figure."""
    own_from = min([subject for subject, _ in statements] + [summary[0] if statements else text.sentences[0][1]])
    if _ASKS.search(text.between(*summary)):
        later = [span for span in text.sentences if span[0] >= summary[1]]
        for (first, end), (_, next_end) in pairwise([*later, *later[-1:]]):
            if _ANSWERS.search(text.between(first, end)):
                return first, next_end if end - first < 12 else end
    scored = []
    for first, end in text.sentences:
        if end <= own_from or end - first >= 120:
            continue
        sentence, words = text.between(first, end), text.lower[first:end]
        measures = len(_MEASURE.findall(sentence)) if _HAS_FIGURE.search(sentence) else 0
        gains = measures and sum(word.startswith(_GAINS) for word in words)
        is_stated = sum(not signs.isdisjoint(words) and bool(form.search(sentence)) for signs, form in _STATEMENTS)
        strength: float = 2 + min(measures, 2) + min(gains, 2) if measures and gains else is_stated
        if not strength and LINK not in "".join(words) and not _SAYS_NOTHING.search(sentence):
            strength = 0.5 if _OUTCOME.search(sentence) else 0
        if strength and (end != summary[1] or measures):
            scored.append((end != summary[1], strength - _flaws(text, first, end), -first, end))
    return (-max(scored)[2], max(scored)[3]) if scored else None


def _flaws(text: Text, first: int, end: int) -> float:
    for_length = 1 if end - first > 70 else 0
    for_pointing_back = 0.75 if anaphora.points_back(text, (first, end)) else 0
    return for_length + for_pointing_back
