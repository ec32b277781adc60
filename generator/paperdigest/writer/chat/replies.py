"""Check a reply: its shape, its length, and that each number and name in it is in what the model was given."""

import json
import re
import unicodedata

from paperdigest.analysis.language import grammar
from paperdigest.analysis.language.text import FUNCTION_WORDS, stems_of
from paperdigest.readers.text_pieces import size
from paperdigest.writer.chat.prompts import Question

MAX_WORDS = {"headline": 22, "did": 60, "found": 60, "story": 80}
MIN_WORDS = {"headline": 3, "did": 3, "found": 3, "story": 20}  # a story has two sentences
MAX_CHARACTERS = 700
MIN_SHARE_FROM_SOURCE = 0.5  # of an English card's words
_MARKUP = re.compile(
    r"(?i)://|\bwww\.|\w\.(?:com|org|net|io|ai)\b|\w@\w|<[a-z/!]|\]\(|`|\*\*|\\[a-z]|\{[{%]|\$\S*[_^\\]"
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORD = re.compile(r"[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ0-9]*")
_IN_WORDS = dict(enumerate("zero one two three four five six seven eight nine ten eleven twelve".split()))


class Unusable(Exception):
    """It says why, in words for the model."""


def checked(reply: str, question: Question, is_english: bool) -> dict[str, str]:
    """The object may stand in a fence, or after a model's thoughts."""
    text = reply.rpartition("</think>")[2]
    try:
        found = json.loads(text[text.index("{") : text.rindex("}") + 1])
        parts = {part: " ".join(found[part].split()) for part in question.parts}
    except (ValueError, KeyError, AttributeError, RecursionError):
        raise Unusable(f"it is not a JSON object with the texts {', '.join(question.parts)}") from None
    source = unicodedata.normalize("NFKC", question.source)
    for part, words in parts.items():
        if size(words) > MAX_WORDS[part] or len(words) > MAX_CHARACTERS:
            raise Unusable(f"{part} is too long")
        if size(words) < MIN_WORDS[part] and (words or part != "found"):
            raise Unusable(f"{part} is too short")
        if _MARKUP.search(words):
            raise Unusable(f"{part} holds a link or markup")
        if foreign := _foreign(unicodedata.normalize("NFKC", words), source, is_english):
            raise Unusable(f"'{foreign}' is not in the paper")
        if is_english and part != "story" and _share_from(source, words) < MIN_SHARE_FROM_SOURCE:
            raise Unusable(f"{part} strays from the paper's words")
    return parts


def _foreign(text: str, source: str, is_english: bool) -> str:
    """The first number or name that the source lacks. Other languages may write 1.5 as 1,5, and capitalise nouns."""
    source_words = {word.lower() for word in _WORD.findall(source)}
    numbers = {
        *map(_digits, _NUMBER.findall(source)),
        *(str(n) for n, word in _IN_WORDS.items() if word in source_words),
    }
    for number in _NUMBER.findall(re.sub(r"(?<=\d) (?=\d{3}\b)", "", text)):
        if _digits(number) not in numbers:
            return str(number)
    stems = {stem for word in source_words for stem in stems_of(word)}
    for match in _WORD.finditer(text):
        word = match[0]
        opens = not match.start() or text[: match.start()].rstrip().endswith((".", ":", "?"))
        is_ordinary = word.lower() in FUNCTION_WORDS or (opens and _is_english_word(word.lower()))
        is_name = word[1:] != word[1:].lower() or (is_english and word[0].isupper() and not is_ordinary)
        if is_name and not stems.issuperset(stems_of(word.lower())):
            return word
    return ""


def _is_english_word(word: str) -> bool:
    return grammar.is_known(word) or bool(grammar.base_form(word))


def _digits(number: str) -> str:
    return re.sub(r"[.,](?=\d{3}\b)", "", number).replace(",", ".")


def _share_from(source: str, text: str) -> float:
    ours, theirs = (
        {stem for word in _WORD.findall(each.lower()) if word not in FUNCTION_WORDS for stem in stems_of(word)}
        for each in (text, source)
    )
    is_translated = len(FUNCTION_WORDS.intersection(source.lower().split())) < 3
    return len(ours & theirs) / len(ours) if ours and not is_translated else 1
