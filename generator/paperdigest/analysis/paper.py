"""Analyse one paper. The result depends on its own record and the topics alone, so it can be cached."""

import numpy as np

from paperdigest.analysis import artifacts, sentences
from paperdigest.analysis.headline import rules
from paperdigest.analysis.language import encoder, grammar
from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.language.text import Text, read
from paperdigest.analysis.similarity import terms
from paperdigest.analysis.tagging import keywords, named, tags
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.markup.prose import parse, plain
from paperdigest.model import Analysis, Prose, Record, Run

KEPT_PHRASES = 20
_KEYWORD_SHARE = 0.25  # of the sparse half of a similarity; the rest is all of the terms
_TITLE_SALIENCE = 0.9


def inputs(record: Record) -> tuple[object, ...]:
    """All that `analyse` reads of a record."""
    return record.abstract.encode(), record.title, record.keywords, record.code_url, record.project_url


def analyse(record: Record, topics: Topics) -> tuple[Prose, Analysis]:
    prose = parse(record.abstract)
    if not prose.text.strip():  # nothing but markup
        prose = Prose(record.abstract, (Run(record.abstract),))
    abstract = read(prose)
    encoding, statements = encoder.encode(abstract), grammar.authors_verbs(abstract)
    salience = encoding.salience
    summary = sentences.summary(abstract, encoding, statements)
    result = sentences.result(abstract, statements, summary)
    if title := plain(record.title):
        name = title.partition(":")[0] if 0 < title.find(":") < 40 else ""
        text, salience = _with_title(title, prose, salience)
    else:
        title, name = rules.derive(abstract, encoding, statements, summary)
        text = abstract

    weights = terms.weigh(text, salience)
    vector = terms.vector(weights.items())
    acronyms = keywords.long_forms(text)
    likely = keywords.find(text, salience, acronyms)
    ranked = topics.rank(text, salience, acronyms, vector)
    if not ranked:  # the keywords' odds were fitted on machine learning, and mean nothing elsewhere
        likely = keywords.by_frequency(likely)
    words = terms.telling_words(text, weights)
    used = named.find(text, {acronym for acronym, (long_form, _) in acronyms.items() if long_form in text.plain})
    unwanted = {key_of(each) for each in (name, acronyms.get(name, ("",))[0], *(tag.name for tag in used))}
    keyword_weights = {"#" + keyword.key: keyword.chance**0.7 for keyword in likely[:KEPT_PHRASES]}
    packed = terms.pack_terms(weights, 1 - _KEYWORD_SHARE) + terms.pack_terms(keyword_weights, _KEYWORD_SHARE)
    chosen = tags.choose(ranked, keywords.given(record.keywords, text) + likely, topics, unwanted)
    phrases = [keyword.name for keyword in likely[:KEPT_PHRASES] if keyword.chance >= 0.02]
    return prose, Analysis(
        title=title,
        name=name,
        summary=abstract.span(*summary),
        result=abstract.span(*result) if result else None,
        topic=ranked[0][0] if ranked else "",
        tags=chosen or tags.choose(ranked, keywords.from_words(words), topics, unwanted),
        named=used,
        links=artifacts.find(prose, record),
        phrases=(*phrases, *terms.telling_pairs(text, weights)),
        other_forms=keywords.other_forms(likely, acronyms, text),
        words=words,
        terms=np.array(packed, dtype=np.int32).tobytes(),
        vector=terms.pack_vector(vector),
    )


def _with_title(title: str, prose: Prose, salience: list[float]) -> tuple[Text, list[float]]:
    """The abstract with its real title in front, whose words are the salient ones."""
    opening = Prose(title + " . ", (Run(title + " . "),))
    text = read(Prose(opening.text + prose.text, opening.runs + prose.runs))
    return text, ([_TITLE_SALIENCE] * len(read(opening).words) + salience)[: len(text.words)]
