"""Tell an abstract from a letter.

An abstract must show that it reports research. A letter shows itself by pointing at its writer, its reader or the
day of writing, which a language does with few words. No list here says what is private.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import Stemmer

from paperdigest.model import UNSPACED
from paperdigest.readers.mail import links
from paperdigest.readers.text_pieces import size

MIN_WORDS, SHORT_WORDS, FULL_WORDS = 15, 25, 35
_stemmer = Stemmer.Stemmer("english")


def _stems(words: str) -> frozenset[str]:
    return frozenset(_stemmer.stemWords(words.split()))


# What authors say that they did, and what they say that their results do.
_REPORTING = _stems(
    "adapt address aim analyse analyze apply argue ask assess benchmark build built calculate calibrate characterise "
    "characterize classify collect combine compare compile compute conclude conduct consider construct contribute "
    "count define demonstrate deploy derive describe design detect determine develop discover document establish "
    "estimate evaluate examine explain exploit explore expose extend find fit focus formalize formulate gave "
    "generalize give highlight hypothesize identify illustrate implement improve indicate interview introduce "
    "investigate laid leverage log map measure model monitor observe obtain outline perform predict present propose "
    "prove provide quantify randomise randomize reconstruct record recruit release replace report reveal revisit "
    "sample search show shown simulate solve study suggest summarise summarize survey tackle test trace track train "
    "use validate"
)
_RESEARCH = _stems(
    "ablation abundance accuracy accurate achieve algorithm analysis analytical annotation application approach "
    "approximate architecture associated assumption asymptotic baseline behavior behaviour benchmark bias biological "
    "boundary capability causal challenge characterize classifier classification clinical coefficient cohort compare "
    "comparison complexity component comprehensive computational concentration conjecture consistent constraint "
    "context conventional convergence corpus correlation data dataset decrease demonstrate density detection "
    "dimension distribution diverse domain dynamics ecological effect effective efficacy efficient empirical enable "
    "enhance equation error estimate evaluate evidence evolution existing experiment experimental exhibit factor "
    "finite forecast framework function gene generalize generate gradient habitat hypothesis implication improve "
    "incidence increase induce inference influence insight integrate interaction intervention investigate language "
    "latency layer limitation linear literature lower magnitude matrix measure mechanism median method methodology "
    "metric model molecular mortality network neural novel numerical observation optimal optimization outcome "
    "outperform paradigm parameter participant pattern perform phenomenon population potential precision predict "
    "prevalence principle probability property protein qualitative quantitative quantum random randomized ratio "
    "reduce regression relative representation respectively result robust sample scalable scale semantic sensor "
    "signal significant simulation sparse spatial species spectrum statistical strategy structure study survey "
    "synthetic systematic task technique temporal theorem theoretical theory threshold token traditional trial "
    "uncertainty underlying variable variation whereas yield "
    "studie untersuchung untersuchen untersucht ergebnisse methode verfahren modell daten zeigen beitrag "
    "étude étudions résultats méthode modèle données montrent montrons proposons "
    "estudio estudo resultados método modelo análisis análise datos dados objetivo muestran mostram artículo artigo "
    "studio risultati metodo modello analisi dati исследование результаты метод модель анализ статье работе"
)
_UNSPACED_RESEARCH = "研究 结果 結果 方法 手法 提出 提案 实验 実験 分析 模型 数据 表明 显著 评估 評価".split()
# Words after `we` that come before its verb.
_AUXILIARIES = "also first then further here now thus therefore next have had".split()
_ITSELF = re.compile(
    r"\b(?:(?:this|the present|our) (?:\w+ )?(?:paper|study|work|article|review|survey|research|thesis|chapter|note)"
    r"|our (?:proposed|method|approach|findings)"
    r"|(?:dieser|diese|die vorliegende) (?:studie|arbeit)|cette étude|cet article"
    r"|este (?:estudio|estudo|trabajo|trabalho|artículo|artigo)|questo studio)\b|本文|本研究|本稿|本論文",
    re.IGNORECASE,
)
_FINDING = re.compile(
    r"\d ?\\?%|\bper ?cent\b|\b(?:by (?:a \w+th|a third|half)|halves|(?:twice|times|third|half) as)\b|\bp ?[<=]"
)
_RESULTS_SHOW = re.compile(
    r"\b(?:[Rr]esults|[Ff]indings|[Ee]xperiments|[Aa]nalys[ie]s|[Ee]valuations?|[Ss]imulations)(?: \w+){0,6}? "
    r"(?:show|demonstrat|indicat|suggest|reveal|confirm)"
)
_PASSIVE = re.compile(r"\b(?:is|are|were) (?:\w+ly )?(\w+ed|shown)\b")
SECTION = re.compile(
    r"\W{0,4}(?:background|introduction|context|importance|motivation|purpose|aims?|objectives?|design|setting"
    r"|participants|interventions?|(?:materials and )?methods?|(?:main )?results?|findings|discussion|conclusions?"
    r"|interpretation|significance)(?: and \w+)?\W{0,2}:",
    re.IGNORECASE,
)
_OF_A_LETTER = re.compile(
    r"\b(?:(?i:please(?! visit| refer to)|thanks(?! to)|thank you|dear|hello|sorry|cheers|regards|sincerely"
    r"|fyi|btw|asap|unsubscrib\w+"
    r"|i['’](?:m|ve|d|ll)|(?:we|you)['’](?:re|ve|d|ll)|let['’]s|let (?:me|us) know|the authors (?:should|need|must)"
    r"|tomorrow(?!['’])|yesterday|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:this|next|last) (?:week|weekend|month|morning|afternoon|evening|night)|(?:this|the) (?:e-?mail|newsletter)"
    r"|ich|bitte|danke|je|vous|votre|ch[eè]re?|liebe|hola|merci|gracias|usted|obrigad[oa]|você|grazie|спасибо|пожалуйста)"
    r"|Hi(?=[ ,!])|Hey|me|[Mm]y(?= [a-z])|[Hh]e(?= [a-z])|[Ss]he|him|(?:Mrs?|Ms|Dr|Prof)\.?(?= [A-Z])"
    r"|\d\d?(?::\d\d)? ?[ap]\.m|\d\d?[ap]m|\d{3,5}[ -]\d{3,4}[ -]\d{4})(?![\w-])|\+\d\d?[ -]\(?\d{2,4}\)?[ -]\d{3}"
    r"|你|您|请|谢谢|ください"
)
# Abstracts have these now and then: other persons, the future, the words of talk, and those of an office.
_MAYBE_OF_A_LETTER = re.compile(
    r"\b(?:(?i:you|yours?|his|her|(?<=[a-z] )will|(?:do|does|did|is|ca|wo|was|would)n['’]t|(?:it|that|here)['’]s"
    r"|the authors?|they (?:claim|propose|say|report|show)|says|said|thinks|told|wants|got"
    r"|maybe|probably|apparently|honestly|anyway|really|pretty|a bit|soon|worth|interesting|by the way"
    r"|attached|meeting|deadline|committee|confidential|manuscript|colleagues?|reviewers?|referees?|dean|postdocs?"
    r"|grant|submission|rejection|appointment|salary|invoice|password|privacy policy)"
    r"|I(?= [a-z])|January|February|March|April|June|July|August|September|October|November|December)"
    r"(?![\w-]|,? (?:\d\d?,? )?\d{4})|!(?= |$)"
)
_SMALL_WORDS = frozenset("the and for with from via that this are how what when why does can not its into".split())
_WORD = re.compile(r"[^\W\d_]+")
_QUOTATION = re.compile(r"[\"“][^\"“”]{1,200}[\"”]|``[^`]{1,200}''|\$[^$]{1,200}\$")
_SENTENCE_GAP = re.compile(r"(?:(?<=[^\sA-Z]{2}[.:!?…])|(?<=[.!?][\"”)]))(\s+)(?=[^a-z\s])|(?<=[。！？])()")


class Signs(NamedTuple):
    """What a text's wording says for its being an abstract, and against."""

    length: int
    evidence: int
    doubt: int
    has_authors_voice: bool = False  # such as `we show` or `this paper`

    @property
    def is_beyond_doubt(self) -> bool:
        return self.length >= 60 and self.evidence >= 12 + 3 * self.doubt

    @property
    def is_abstract(self) -> bool:
        """Enough for a text that stands alone."""
        if not self.has_authors_voice:
            return self.length >= 50 and self.evidence >= 8 + 3 * self.doubt
        if self.length < FULL_WORDS:
            return self.length >= SHORT_WORDS and self.evidence >= 6 and not self.doubt
        return self.evidence >= 5 + 2 * self.doubt

    @property
    def may_be_abstract(self) -> bool:
        return self.length >= MIN_WORDS and self.evidence >= max(self.doubt, 1)


@lru_cache(maxsize=4096)
def signs_in(text: str) -> Signs:
    text = _own_words(text)
    stems = _stemmer.stemWords(_WORD.findall(text.lower()))
    terms = len(_RESEARCH.intersection(stems)) + sum(term in text for term in _UNSPACED_RESEARCH)
    weak_signs = {sign.lower() for sign in _MAYBE_OF_A_LETTER.findall(text)}
    if "i" in _reporting_subjects(text) and terms >= 8:  # a lone author
        weak_signs.discard("i")
    doubt = 3 * len(set(_OF_A_LETTER.findall(text))) + len(weak_signs)
    reports = _reports(text)
    statements = reports + _passive_reports(text) + len(_RESULTS_SHOW.findall(text))
    evidence = terms + (min(2 + statements, 6) if statements else 0) + (2 if _FINDING.search(text) else 0)
    return Signs(size(text), evidence, doubt, has_authors_voice=reports > 0)


@lru_cache(maxsize=65536)
def is_personal(text: str, names: frozenset[str]) -> bool:
    """Of a sentence or a short line. `names` are those of the mail's sender and receivers."""
    text = _own_words(text)
    words = _WORD.findall(text)
    strong_signs = len(_OF_A_LETTER.findall(text)) + len(names.intersection(words))
    weak_signs = len(_MAYBE_OF_A_LETTER.findall(text))
    if not strong_signs and weak_signs < 3:
        return False
    terms = len(_RESEARCH.intersection(_stemmer.stemWords([word.lower() for word in words])))
    return 3 * strong_signs + weak_signs > 1 + terms + 2 * _reports(text)


def sentences(text: str) -> list[str]:
    """Each with the space after it."""
    ends = [gap.end() for gap in _SENTENCE_GAP.finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True) if start < end]


def share_within(part: str, whole: str) -> float:
    """The share of one text's telling words that another has."""
    own = telling_words(part)
    return len(own & telling_words(whole)) / max(len(own), 1)


def telling_words(text: str) -> set[str]:
    """By their first letters, so that `bakers` is `bakeries`."""
    text = links.without_links(text).lower()
    words = (word for word in _WORD.findall(text) if len(word) > 2 and word not in _SMALL_WORDS)
    return {word[:4] for word in words if not UNSPACED.match(word)} | set(UNSPACED.findall(text))


def _own_words(text: str) -> str:
    return _QUOTATION.sub("x", " ".join(links.without_links(text).split()))


def _reports(text: str) -> int:
    """How often the text says what its authors did or found, or names a part of itself."""
    count = len(_ITSELF.findall(text)) + sum(bool(SECTION.match(each)) for each in sentences(text))
    return count + len(_reporting_subjects(text))


def _passive_reports(text: str) -> int:
    return sum(_stemmer.stemWord(verb) in _REPORTING for verb in _PASSIVE.findall(text))


def _reporting_subjects(text: str) -> list[str]:
    words = [word for word in _WORD.findall(text.lower()) if word not in _AUXILIARIES]
    words = [word for word in words if not (word.endswith("ly") and len(word) > 5)]
    pairs = pairwise(words)
    return [word for word, verb in pairs if word in ("we", "i") and _stemmer.stemWord(verb) in _REPORTING]
