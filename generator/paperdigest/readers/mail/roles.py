"""What a block is to the paper beside it: its title, a field, more of its abstract, or nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile

from paperdigest.readers import labels
from paperdigest.readers.mail import wording
from paperdigest.readers.mail.blocks import MAX_HEAD_BLOCKS, MAX_TITLE_WORDS, Block, ends_sentence
from paperdigest.readers.mail.wording import Signs
from paperdigest.readers.text_pieces import IS_SENTENCE, size

# The share of a title's words in its abstract: at least, and to vouch for a text that could not stand alone.
MIN_TITLE_SHARE, MIN_VOUCHING_SHARE = 0.25, 0.4
_ALSO_IN_LETTERS = ("published", "venue", "keywords", "categories")  # such as a meeting's date and room
_CLOSED_TITLE_SHARE = 0.5  # more, since a remark ends in a full stop too
_CLOSING_STOP = re.compile(r"\.(?=[*_]*(?:\]\(|$))")
_NAMES_CODE = re.compile(r"(?i)code|git(?:hub|lab)|project|implementation|software")
_RULE = "---"
_LINK_AFTER_TITLE = re.compile(
    r"(?P<mark>#+ |[-*•] |\d+[.)] )?(?P<title>[^<>\[\]]{10,400}?)\s*[<(](?P<link>http\S+)[>)]"
)


def with_open_titles(blocks: list[Block]) -> list[Block]:
    """PubMed and many journals end a title with a full stop, which would make it a sentence of an abstract."""
    found = list(blocks)
    for place, block in enumerate(blocks):
        if _is_closed_title(blocks, place):
            found[place] = replace(block, text=_CLOSING_STOP.sub("", block.text))
    return found


def _is_closed_title(blocks: list[Block], place: int) -> bool:
    block = blocks[place]
    words = block.words.strip("#*_[] ")
    if block.label or not words.endswith(".") or size(words) > MAX_TITLE_WORDS:
        return False
    signs = wording.signs_in(words)
    is_inside = place > 0 and block.is_attached and blocks[place - 1].is_prose
    if is_inside or signs.doubt or signs.has_authors_voice or IS_SENTENCE.search(words):
        return False
    below = next((each for each in blocks[place + 1 : place + MAX_HEAD_BLOCKS] if each.is_prose), None)
    if not below or size(below.words) < wording.FULL_WORDS:
        return False
    has_title = any(is_title_of(each.words, below.text) for each in _lines_around(blocks, place))
    return not has_title and is_title_of(words, below.text, least=_CLOSED_TITLE_SHARE)


def _lines_around(blocks: list[Block], place: int) -> Iterator[Block]:
    """Up to the prose on each side. If the title is among them, the block is a remark or an opening sentence."""
    above = reversed(blocks[max(place - MAX_HEAD_BLOCKS, 0) : place])
    for side in (above, iter(blocks[place + 1 : place + MAX_HEAD_BLOCKS])):
        yield from takewhile(lambda each: not each.is_prose, side)


def is_in_record(blocks: list[Block], place: int, signs: Signs) -> bool:
    """Whether a label, or a title that is about it, vouches for a text that could not stand alone."""
    block = blocks[place]
    if block.label == "abstract":
        return signs.doubt <= max(signs.evidence, 1) and signs.length > 0
    above = reversed(blocks[max(place - MAX_HEAD_BLOCKS, 0) : place])
    head = list(takewhile(lambda each: not each.is_prose, above))
    titles = [
        each for each in head if size(each.words) > 2 and is_title_of(each.words, block.text, least=MIN_VOUCHING_SHARE)
    ]
    if not titles or signs.length < wording.MIN_WORDS:
        return False
    below = [each for each in blocks[place + 1 : place + 2] if each.is_link_line]
    is_cited = any(each.addresses or each.is_byline for each in [*head, *below])
    if signs.length < wording.FULL_WORDS:
        return signs.evidence >= (2 if is_cited else 4) and not signs.doubt
    return signs.evidence >= 2 + 3 * signs.doubt


def goes_with(blocks: list[Block], place: int, signs: Signs, other: int) -> bool:
    """Whether a paragraph is one more of the abstract beside it."""
    block = blocks[place]
    if signs.doubt or not signs.length:
        return False
    if other < place and signs.length < wording.MIN_WORDS and "code" in labels.by_kind(block.addresses):
        return True
    least = 2 if blocks[max(place, other)].is_attached else 4
    return signs.evidence >= least and wording.share_within(block.words, blocks[other].text) >= MIN_TITLE_SHARE


def next_abstract(abstracts: dict[int, str], place: int) -> str:
    """With the paragraphs right under it."""
    near = dropwhile(lambda each: each not in abstracts, range(place, place + MAX_HEAD_BLOCKS))
    return " ".join(abstracts[each] for each in takewhile(abstracts.__contains__, near))


def as_record_line(block: Block, abstract: str, is_in_head: bool, is_in_paper: bool) -> str:
    """A short line as the readers should see it, or "" if it is no part of a record. `abstract` is the next one."""
    if block.text.strip() == "--":
        return _RULE
    if block.label in _ALSO_IN_LETTERS and (not is_in_paper or block.text.startswith("Subject:")):
        return ""
    if block.is_markup or block.label not in ("", "other"):
        return block.text
    is_linked = size(block.words) > 3 and bool(block.addresses)
    if abstract and is_title_of(block.words, abstract, is_linked):
        linked = _LINK_AFTER_TITLE.fullmatch(block.text.replace("\n", " ").strip())
        return linked.expand(r"\g<mark>[\g<title>](\g<link>)") if linked else block.text
    if block.is_link_line:
        return "" if _is_other_repository(block) else "\n".join(block.addresses)
    is_heading = block.text.startswith("#")  # it parts two papers, even where it is dropped later as no title
    return block.text if abstract and (is_heading or (is_in_head and labels.people(block.words))) else ""


def _is_other_repository(block: Block) -> bool:
    """Anyone may have one, so words that lead to it must say that it is the paper's code."""
    is_led_to = any(map(str.isalpha, block.words)) and not _NAMES_CODE.search(block.words)
    return is_led_to and labels.by_kind(block.addresses).keys() == {"code"}


def is_title_of(title: str, abstract: str, is_linked: bool = False, least: float = MIN_TITLE_SHARE) -> bool:
    """A title is about its abstract. One word in common shows that only where the title leads to a paper."""
    own = wording.telling_words(title)
    shared = len(own & wording.telling_words(abstract))
    is_about = shared >= 1 if is_linked else shared >= max(least * len(own), min(len(own), 2), 1)
    return is_about and not title.endswith((",", ":"))


def is_sign_off(words: str) -> bool:
    """A few plain words after the last full stop, or an aside there that reads more as talk than as research."""
    signs = wording.signs_in(words)
    if signs.doubt > signs.evidence and not words.rstrip().endswith((".", "!")) and "/" not in words:
        return True
    last = Block(words, is_attached=True)
    has_use = bool(last.addresses or last.label) or last.is_markup or any(sign in words for sign in "|:/\\0123456789")
    return size(words) < 8 and not has_use and not ends_sentence(words) and not words.endswith("?")
