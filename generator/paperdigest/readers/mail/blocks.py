"""Cut a mail's text into blocks, each of which is published or left out as a whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from paperdigest.readers import labels, values
from paperdigest.readers.mail import links, wording
from paperdigest.readers.text_pieces import size

MAX_TITLE_WORDS = 30
MAX_HEAD_BLOCKS = 10  # from a title to its abstract
_NARROWEST_WRAP, _WIDEST_WRAP = 40, 250
_SENTENCE_ENDS = (".", "!", "…", "。", "！")
_MARKS = ("#", "|", "<", "- ", "* ", "• ", "**")


@dataclass(frozen=True)
class Block:
    text: str
    is_attached: bool  # no blank line above it

    @cached_property
    def label(self) -> str:
        return labels.labelled(self.text.lstrip("-*• \t")).field

    @cached_property
    def words(self) -> str:
        """Without links."""
        return links.without_links(self.text.replace("](", "] (")).replace("()", "").strip()

    @cached_property
    def is_prose(self) -> bool:
        """Sentences, and not a title, names or a field."""
        if self.label in ("abstract", "short"):
            return size(self.words) > 2
        if self.label in ("authors", "keywords", "categories") or labels.people(self.words):
            return False
        return size(self.words) > MAX_TITLE_WORDS or (not self.label and ends_sentence(self.words))

    @cached_property
    def is_byline(self) -> bool:
        return self.label == "authors" or len(labels.people(self.words)) > 1

    @property
    def is_markup(self) -> bool:
        """A rule, a table's row, a tag or the target of a Markdown reference."""
        text = self.text.lstrip()
        is_reference = text.startswith("[") and "]: " in text[:40]
        return text.startswith(("|", "<det", "<sum", "</")) or is_reference or not any(map(str.isalnum, text))

    @cached_property
    def addresses(self) -> list[str]:
        is_id = size(self.text) <= 2 and (values.arxiv_id(self.text, may_be_bare=False) or values.doi(self.text))
        return [found[0] for found in links.ADDRESS.finditer(self.text)] or ([self.text] if is_id else [])

    @cached_property
    def is_link_line(self) -> bool:
        """Such as `Read more: …` or `[PDF](…) [Code](…)`."""
        is_short = size(self.words) <= 4 + len(self.addresses)
        return bool(self.addresses) and is_short and not wording.signs_in(self.text).doubt


def blocks_of(text: str) -> list[Block]:
    found: list[Block] = []
    for has_text, lines in groupby(text.split("\n"), key=lambda line: bool(line.strip())):
        if has_text:
            found += _in_paragraph([line.rstrip() for line in lines])
    return list(_with_sections_joined(found))


def _in_paragraph(lines: list[str]) -> list[Block]:
    body = lines[2:] if len(lines) > 5 else lines  # a title or byline is often pasted unwrapped above wrapped text
    width = _widest(body if _widest(lines) <= _WIDEST_WRAP else lines)
    groups, length = [[lines[0]]], size(lines[0])
    for line in lines[1:]:
        if _goes_on(groups[-1][-1], line.strip(), width, length):
            groups[-1].append(line)
            length += size(line)
        else:
            groups.append([line])
            length = size(line)
    found = [Block("\n".join(group), place > 0) for place, group in enumerate(groups)]
    sentences = [block for block in found if block.is_prose]
    is_sentence_a_line = len(sentences) > 2 and all(
        len(wording.sentences(each.text.replace(":", ""))) == 1 for each in sentences
    )
    if not is_sentence_a_line:
        return found
    runs = [(is_prose, list(run)) for is_prose, run in groupby(found, key=lambda block: block.is_prose)]
    return [block for is_prose, run in runs for block in ([_joined(run)] if is_prose else run)]


def _widest(lines: list[str]) -> int:
    """A line of one word, such as a link, could not be wrapped."""
    return max(len(line) for line in lines if " " in line.strip() or line is lines[0])


def _goes_on(above: str, line: str, width: int, words_so_far: int) -> bool:
    """Whether only the page's width broke the line above."""
    is_link = bool(links.ADDRESS.fullmatch(line.strip("<>()")))
    has_ended = ends_sentence(above) or above.endswith("?") or "://" in above.rpartition(" ")[2]
    is_mid_prose = words_so_far > MAX_TITLE_WORDS and not has_ended
    is_field = bool(labels.labelled(line).field) and not line[0].islower()
    if is_field or above.lstrip().startswith(("#", "|")) or (line.startswith(_MARKS) and not is_mid_prose):
        return False
    if is_mid_prose or is_link:
        return is_mid_prose
    if line[0].islower() and not has_ended and not above.endswith(":"):
        return True
    is_full = width - len(line.split()[0]) - 4 <= len(above) <= width + 10
    is_byline = bool(labels.people(above)) or len(labels.people(line)) > 1
    return is_full and _NARROWEST_WRAP <= width <= _WIDEST_WRAP and not is_byline


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]}*_ ").endswith(_SENTENCE_ENDS)


def _with_sections_joined(blocks: list[Block]) -> Iterator[Block]:
    """`Methods:` and `Results:` go on with the section above them, and a label alone with what it labels."""
    run: list[Block] = []
    for block in blocks:
        is_section = bool(run and wording.SECTION.match(block.text) and wording.SECTION.search(run[-1].text[:60]))
        is_labelled = len(run) == 1 and run[0].text.strip("#*_: ").lower() == "abstract" and block.is_prose
        if run and not (is_section or is_labelled):
            yield _joined(run)
            run = []
        run.append(block)
    if run:
        yield _joined(run)


def _joined(run: list[Block]) -> Block:
    rest = "".join(("\n" if block.is_attached else "\n\n") + block.text for block in run[1:])
    return replace(run[0], text=run[0].text + rest)
