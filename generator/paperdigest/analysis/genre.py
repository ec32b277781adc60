"""What kind of paper it is, from what its authors say that they do."""

import re
from itertools import chain

from paperdigest.analysis import models
from paperdigest.analysis.language.text import Text, stems_of
from paperdigest.model import Genre

_WE = r"(?:\b[Ww]e|\b(?:[Tt]his|[Oo]ur|[Tt]he present) (?:\w+ ){0,2}?(?:paper|work|article|study|chapter|report|note))"
_OFFER = (
    r"(?:(?:propos|introduc|releas|curat|creat|contribut|compil)(?:es?|ed|ing)"
    r"|(?:present|develop|construct|build|design|collect)(?:s|ed|ing)?)"
)
_OFFERED = re.compile(
    rf"(?:{_WE}(?: [\w,]+){{0,2}}?| and(?: \w+ly)?| by) {_OFFER}\b(?=(?P<object>[^;]{{0,220}}))",
)
_PASSIVE = re.compile(
    r"\b(?:is|are|was) (?:proposed|introduced|developed)\b|\b[Oo]ur (?:proposed )?(?:method|approach)"
)
# Where the name of what is offered ends, and what it is for begins.
_PURPOSE = re.compile(
    r" (?:for|to|that|which|(?<!preview )(?<!suite )(?<!version )of|with|by|via|from|on|in|through|using"
    r"|based|designed|comprising|consisting|containing"
    r"|covering|spanning|featuring|built|trained|where|across|tailored|aimed|enabling|including)\b|\. "
)
_DATA = re.compile(r"(?i)\b(?:benchmark|data ?set|corpus|testbed|(?:evaluation|test) suite)s?\b(?!-)|\w-?Bench\b")
_DATA_STEMS = [stems_of(word) for word in ("benchmark", "dataset", "corpus")]
_TOOL = re.compile(
    r"(?i)\b(?:method|approach|framework|model|algorithm|architecture|network|system|technique|strategy|module"
    r"|mechanism|pipeline|paradigm|agent|optimizer|loss|scheme|generator|distillation|condensation)s?\b"
)
_ANALYSIS = re.compile(r"(?i)\b(?:study|analysis|evaluation|comparison|investigation|examination|audit)\b")
_SURVEY = re.compile(
    r"\b(?:[Tt]his|[Oo]ur|[Tt]he present) (?:[\w-]+ ){0,3}?(?:survey|review|tutorial|overview)\b"
    r"(?! (?:of \d|data|process))"
    rf"|{_WE}(?: \w+ly| also| first| then| aims to)? (?:surveys?|reviews?) (?!\d)"
    rf"|{_WE} (?:\w+ ){{0,2}}?(?:provide|present|offer|conduct|give|deliver)s? (?:an?|the) (?:[\w,-]+ ){{0,4}}?"
    r"(?:survey|review|overview) (?:of|on|that|and)\b(?! (?:\d|our|the proposed))"
)
_SORTS_WORK = re.compile(
    r"\b[Ww]e (?:\w+ )?(?:categori[sz]e|organi[sz]e|summari[sz]e) (?:existing|recent|current|prior) "
)
_POSITION = re.compile(
    r"\b(?:[Tt]his|[Oo]ur) (?:position|perspective|opinion|vision) (?:paper|piece|article)|\b[Oo]ur position\b"
    r"|\b[Tt]his (?:paper|essay|article|[Pp]erspective) (?:argues|advocates|calls for)"
)
_PROVES = re.compile(
    r"\b[Ww]e (?:\w+ )?(?:prove|derive|establish|characteri[sz]e)\b"
    r"|\b(?:lower|upper|regret|generali[sz]ation|error) bounds?\b"
    r"|\btheorems?\b|\bsample complexity\b|\bconvergence (?:rates?|guarantees?)\b|\bminimax\b|\bNP-(?:hard|complete)"
    r"|\btheoretical (?:analysis|framework|understanding|results?)\b|\basymptotic|\bnecessary and sufficient\b"
)
_STUDIES = re.compile(
    rf"{_WE}(?: \w+ly| first)? (?:stud(?:y|ies)|investigates?|examines?|analy[sz]es?|compares?|evaluates?|explores?"
    r"|asks?|assess(?:es)?|audits?|measures?|tests?|(?:conducts?|presents?) (?:an?|the) (?:[\w,-]+ ){0,3}"
    r"(?:study|analysis|evaluation|comparison|investigation))\b"
)
_FINDS = re.compile(
    r"\b[Ww]e (?:\w+ )?(?:find|found|observe|uncover|discover)\b"
    r"|\b(?:[Rr]esults|[Ff]indings|analys[ie]s|experiments) (?:\w+ )?(?:reveal|show|indicate|suggest)"
)
_WINS = re.compile(r"\b(?:outperform|surpass)\w* (?:\w+ ){0,2}(?:state-of|baselines|existing|prior|previous)")


def find(text: Text, title: str, is_empirical: bool) -> Genre:
    """`title` is the real one, if any. Where the signs are weak it is a `method`, which no card shows."""
    plain, made = text.plain, offered(text)
    if re.search(r"(?i)\b(?:a|systematic|comprehensive) (?:\w+ )?(?:survey|review)\b", title):
        return "survey"
    if any(word in plain for word in ("survey", "view", "tutorial")) and _SURVEY.search(plain):  # which is slow
        return "survey"
    if not made and _SORTS_WORK.search(plain):
        return "survey"
    if title.lower().startswith("position:") or _POSITION.search(plain):
        return "position"
    found = signs(text, made)
    if _is_likely("benchmark", found):
        return "benchmark"
    if "!wins" not in found and len(_PROVES.findall(plain)) >= (4 if made else 2):
        return "theory"
    if made or "!wins" in found or _PASSIVE.search(plain):
        return "method"
    is_study = is_empirical or (_is_likely("study", found) and _STUDIES.search(plain) and _FINDS.search(plain))
    return "study" if is_study else "method"


def offered(text: Text) -> list[str]:
    """The name of each thing that the authors say they made."""
    heads = [_PURPOSE.split(match["object"], maxsplit=1)[0] for match in _OFFERED.finditer(text.plain)]
    return [head for head in heads if not _ANALYSIS.search(head)]


def signs(text: Text, made: list[str]) -> set[str]:
    """What the fitted weights apply to: its stems, those of the first thing that it offers, and some patterns."""
    telling = [head for head in made if _DATA.search(head) or _TOOL.search(head)]
    data_words = sum(map(text.stems.count, _DATA_STEMS))
    patterns = {
        "!first offers data": telling and _is_data(telling[0]),
        "!first offers a tool": telling and not _is_data(telling[0]),
        "!offers data": any(map(_is_data, telling)),
        "!offers nothing": not made,
        "!wins": _WINS.search(text.plain),
        f"!{min(data_words, 6)} data words": True,
    }
    first = [f"offers {stem}" for head in made[:1] for word in head.lower().split() for stem in stems_of(word)]
    return {*chain.from_iterable(text.stems), *first, *(name for name, holds in patterns.items() if holds)}


def _is_likely(genre: Genre, found: set[str]) -> bool:
    fitted = models.table("genres")[genre]
    weights: dict[str, int] = fitted["weights"]
    return bool(sum(weights.get(sign, 0) for sign in found) >= fitted["threshold"])


def _is_data(head: str) -> bool:
    """A noun phrase ends on what it is: a `model benchmark` is data, and a `dataset pruning method` is not."""
    first = head.partition(" and ")[0] if _DATA.search(head.partition(" and ")[0]) else head
    data, tools = ([match.end() for match in pattern.finditer(first)] for pattern in (_DATA, _TOOL))
    return bool(data) and (data[-1] > max(tools, default=0) or "Bench" in first)
