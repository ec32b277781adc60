"""Analyse one paper. The result depends on its own record, its written headline and the topics, so it can be cached."""

from paperdigest.analysis import anaphora, artifacts, findings, genre, studies, summary
from paperdigest.analysis.headline import rules
from paperdigest.analysis.language import encoder, grammar
from paperdigest.analysis.language.phrases import definitions, key_of, keys_within
from paperdigest.analysis.language.text import Text, read, read_plain
from paperdigest.analysis.similarity import terms
from paperdigest.analysis.tagging import dwelling, keywords, named, runs, subjects, tags, themes
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.analysis.tagging.whole import WholePhrases
from paperdigest.markup.prose import parse, plain
from paperdigest.model import Analysis, Prose, Record

KEPT_PHRASES, WEIGHED_KEYWORDS = 20, 12
_TITLE_SALIENCE = 0.9


def inputs(record: Record) -> tuple[object, ...]:
    """All that `analyse` reads of a record, besides its abstract."""
    return record.title, record.keywords, record.code_url, record.project_url


def analyse(record: Record, topics: Topics, written_headline: str = "") -> tuple[Prose, Analysis]:
    prose = parse(record.abstract)
    if not prose.text.strip():  # nothing but markup
        prose = Prose.plain(record.abstract)
    abstract = read(prose)
    encoding, statements = encoder.encode(abstract), grammar.authors_verbs(abstract)
    text, salience = abstract, encoding.salience
    sentences = summary.ranked(abstract, encoding, statements)
    if title := plain(record.title):
        name = title.partition(":")[0] if 0 < title.find(":") < 40 else ""
        text, salience = _with_title(title, prose, salience)
    else:
        by_rules, name = rules.derive(abstract, encoding, statements, sentences)
        title = written_headline or by_rules[0]
    headline = read_plain(title)
    own = [sentence for sentence in sentences if not sentence.is_background]
    _, main = summary.beside(summary.content_words(headline.lower), own, bool(record.title or written_headline))
    result = findings.result(abstract, statements, main)

    weights = terms.weigh(text, salience)
    vector, general = terms.vector(weights.items()), terms.general_vector(weights.items())
    acronyms = keywords.long_forms(text)
    found = keywords.find(text, salience, acronyms)
    ranked_topics = topics.rank(text, salience, acronyms, vector)
    fitting = tags.leading_topics(ranked_topics)
    # The keywords' odds were fitted on machine learning, and mean nothing elsewhere.
    whole = WholePhrases(text, len(text.words) - len(abstract.words))
    found = found if fitting else keywords.by_frequency(whole.only(found))
    likely = themes.reweighed(found, fitting, vector, general) if fitting else found
    words = terms.telling_words(text, weights)
    used = named.find(text, {acronym for acronym, (long_form, _) in acronyms.items() if long_form in text.plain})
    unwanted = {key_of(each) for each in (name, acronyms.get(name, ("",))[0], *(tag.name for tag in used))}
    given, last_resort = whole.as_spelled(keywords.given(record.keywords, text)), keywords.from_words(words)
    listed = tags.listed(fitting, given + found, topics, unwanted) or tags.listed([], last_resort, topics, unwanted)
    chosen = tags.choose(fitting, given + likely, topics, unwanted) or tags.choose(
        fitting, last_resort, topics, unwanted
    )
    phrases = [keyword.name for keyword in found[:KEPT_PHRASES] if keyword.chance >= 0.02]
    in_title = keys_within(headline, {acronym: long_form for acronym, (long_form, _) in acronyms.items()})
    used_keywords = [keyword for keyword in given if keyword.places]
    names = runs.weighed(text, salience, found + whole.only(used_keywords), None if fitting else whole)
    subject_keys = dict.fromkeys(
        [*in_title, *dwelling.keys(text, found, used_keywords, names, [topic for topic, _ in ranked_topics])]
    )
    listed = tuple(tag for tag in listed if tag.key in subject_keys)
    return prose, Analysis(
        title=title,
        name=name,
        summary=abstract.span(*anaphora.past_connective(abstract, anaphora.with_what_it_points_at(abstract, main))),
        result=abstract.span(*result) if result else None,
        topic=fitting[0]
        if fitting
        else subjects.closest(general, set(weights))
        if summary.is_english(abstract)
        else "",
        tags=chosen,
        named=used,
        listed=tuple(dict.fromkeys((*listed, *tags.in_title(headline, topics, unwanted)))),
        subject_keys=" ".join(subject_keys),
        links=artifacts.find(prose, record),
        phrases=(*phrases, *terms.telling_pairs(text, weights)),
        other_forms=keywords.other_forms(found, acronyms, text),
        words=words,
        terms=terms.pack_terms(weights),
        keywords=terms.pack_keywords(keyword[:3] for keyword in likely[:WEIGHED_KEYWORDS]),
        vector=terms.pack_vector(vector),
        general=terms.pack_vector(general),
        genre=genre.find(abstract, plain(record.title), is_empirical=studies.conclusion(abstract) is not None),
        names=names,
        acronyms=tuple((acronym, abstract.between(*span)) for acronym, span in definitions(abstract)),
        claims=named.claims(abstract),
    )


def _with_title(title: str, prose: Prose, salience: list[float]) -> tuple[Text, list[float]]:
    """The abstract with its real title in front, whose words are the salient ones."""
    opening = Prose.plain(title + " . ")
    text = read(Prose(opening.text + prose.text, opening.runs + prose.runs))
    return text, ([_TITLE_SALIENCE] * len(read(opening).words) + salience)[: len(text.words)]
