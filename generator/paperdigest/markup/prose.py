"""Read prose with stray TeX in it, in one pass. docs/dumps.md lists the rules."""

import logging
import re
import unicodedata
from functools import lru_cache
from html import escape

from pylatexenc.latex2text import LatexNodes2Text

from paperdigest.markup import links, maths, stripped, tex
from paperdigest.model import Prose, Run

_STYLES = {
    name: style
    for style, names in {
        "em": "emph textit textsl it em itshape sl mathit",
        "strong": "textbf bf bfseries mathbf boldsymbol bm",
        "u": "underline uline ul",
        "code": "texttt tt ttfamily",
        "sup": "textsuperscript",
        "sub": "textsubscript",
        "": "textsc textrm textsf textnormal text mbox mathrm sc rm sf small large Large footnotesize normalsize",
    }.items()
    for name in names.split()
}
_REFERENCES = frozenset("cite citep citet citealp citealt citeauthor parencite textcite ref eqref cref Cref".split())
_SPACES = frozenset("newline par linebreak quad qquad item smallskip medskip bigskip".split())
_SILENT = frozenset("xspace noindent relax protect centering ensuremath".split())
_SILENT_WITH_ARGUMENT = frozenset("label vspace hspace color textcolor colorbox begin end".split())
_SYMBOLS = {"LaTeX": "LaTeX", "TeX": "TeX", "ie": "i.e.", "eg": "e.g.", "etal": "et al.", "etc": "etc.", "and": "and"}
_SYMBOLS |= {
    "textbraceleft": "{",
    "textbraceright": "}",
    "textless": "<",
    "textgreater": ">",
    "deg": "°",
    "degree": "°",
}
_PUNCTUATION = {"---": "—", "--": "–", "``": "“", "''": "”"}

_FORMULA = rf".{{1,{maths.MAX_FORMULA_LENGTH}}}?"
_MAY_START = r"(?=[\\${}*`'~\[-]|[Hh]ttp|HTTP|[aA]r[xX]iv:|text|emph|\b[\w-]{1,60}[ ]?\.[ ]?[a-z4])"
_TOKEN = re.compile(
    _MAY_START
    + rf"""(?:
      (?P<address>(?-x:{links.ADDRESS}))
    | \\(?:url|href|hyperlink)[ ]?\{{(?P<url>[^{{}}]{{1,2000}})\}}
    | \[(?P<label>[^\[\]]{{1,200}})\]\((?P<label_url>https?://(?:[^\s()]|\([^\s()]{{0,200}}\)){{1,2000}})\)
    | \$\$(?P<display>{_FORMULA})\$\$ | \\\[(?P<bracket>{_FORMULA})\\\] | \\\((?P<inline>{_FORMULA})\\\)
    | (?P<environment>\\begin[ ]?\{{(?P<name>(?:{"|".join(tex.ENVIRONMENTS)})\*?)\}}{_FORMULA}\\end[ ]?\{{(?P=name)\}})
    | \$(?P<dollars>(?:{tex.TEXT_WITH_MATHS}|\\.|[^$\\]){{1,{maths.MAX_FORMULA_LENGTH}}}+)\$
    | (?P<accent>\\(?:["'`^~=.]|[uvHckr](?=[ {{]))[ ]?(?:\{{\\?[A-Za-z]\}}|\\[ij]\b|[A-Za-z]))
    | \\(?P<command>[A-Za-z]+)
    | (?<![A-Za-z])(?P<stripped>text(?:bf|it|tt|sc)|emph)(?=\{{)
    | \\(?P<escaped>.)
    | (?<![*^_])\*\*(?P<strong>[^\s*](?:[^*]{{0,300}}[^\s*^{{])?)\*\*(?!\*)
    | (?<![^\s(“"—])\*(?P<em>[^\W\d_](?:[^*]{{0,300}}[^\s*^{{_])?)\*(?![\w*])
    | (?<![`\w])`(?P<quoted>[^`']{{1,80}})'(?!') | (?<!`)`(?P<code>[^`]{{1,80}})`(?!`)
    | (?P<punctuation>(?<!-)---(?!-)|(?<![-<!])--(?![->])(?<![ ]--(?=[A-Za-z]))|``|(?<![\d'])'')
    | (?P<tie>(?<=[\w.,:)}}$])~(?=[^\s\d/])|(?<=[^\W\d]|[.}}])~(?=\d))
    | (?P<open>\{{) | (?P<close>\}})
    )""",
    re.VERBOSE,
)
_NEEDS_PARSING = re.compile(r"[\\${*`~]|--|''|\.(?: ?com?/|io\b|org/|science/)|:(?: ?//|(?<=[xX]iv:))|www\.")
_ARGUMENTS = re.compile(r"\*?(?:\[[^\]]{0,80}\]){0,2}\{([^{}]{0,500})\}")
_TEXT_IN_DOLLARS = re.compile(r"(?:\\(?:text[a-z]*|emph|underline)\{)+[\w .,:+-]*\}+|\\mathbf\{[A-Za-z-]{2,}\}")
_NUMBERED = re.compile(r"\[\d{0,3}\]\{")
_STRIPPED_COMMAND = re.compile(
    r"(?:math\w+|text\w*|operatorname|boldsymbol|hat|bar|tilde|frac|sqrt|vec|line|bm|bf|cal)$"
)
_GROUP = re.compile(r"\{((?:[^{}]|\{[^{}]{0,200}\}){0,600})\}")


def parse(source: str) -> Prose:
    source = unicodedata.normalize("NFC", source)
    if not _NEEDS_PARSING.search(source) and not stripped.may_occur_in(source):
        return Prose.plain(source)
    parser = _Parser()
    parser.read(source)
    return parser.finish()


def plain(source: str) -> str:
    return parse(source).text


@lru_cache(maxsize=2048)
def _symbol(command: str) -> str:
    try:
        return str(_converter().latex_to_text(command))
    except (IndexError, KeyError, TypeError, AttributeError):  # a known command without its arguments
        return ""


@lru_cache(maxsize=1)
def _converter() -> LatexNodes2Text:
    logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # it warns of every command that lacks an argument
    return LatexNodes2Text()


def _is_formula(between: str, after: str) -> bool:
    """Tell `$x^2$` from the stretch between two prices."""
    words = len(re.findall(r"(?<![\\\w])[a-z]{2,} (?=[a-z]{2,})", re.sub(r"\{[^{}]*\}", "", between)))
    has_tex = re.search(r"\\[A-Za-z]|[\^_]", between)
    starts_like_price = between[0].isdigit() and not re.search(r"\\[A-Za-z]+ $", between)
    if starts_like_price and (between[-1] in " (" or (not has_tex and (after.isdigit() or between[-1] in "/-"))):
        return False
    if has_tex:
        return words < 3
    return not words and between[0].isspace() == between[-1].isspace() and bool(between.strip(" ,"))


class _Parser:
    def __init__(self) -> None:
        self.pieces: list[tuple[list[str], tuple[str, ...], str, str]] = []
        self.problems: list[str] = []
        self.styles: tuple[str, ...] = ()
        self.href = ""
        self.groups: list[tuple[tuple[str, ...], str, str]] = []  # what each `}` restores and prints
        self.after_space = True

    def finish(self) -> Prose:
        runs = [Run("".join(texts), styles, href, html) for texts, styles, href, html in self.pieces]
        if runs:
            runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
        return Prose("".join(run.text for run in runs), tuple(runs), tuple(self.problems))

    def emit(self, text: str, html: str = "", href: str = "") -> None:
        text = text.lstrip(" ") if self.after_space else text
        if not text:
            return
        self.after_space = text.endswith(" ")
        look = (self.styles, href or self.href, html)
        if self.pieces and not html and self.pieces[-1][1:] == look:
            self.pieces[-1][0].append(text)
        else:
            self.pieces.append(([text], *look))

    def open(self, style: str = "", href: str = "", closing: str = "") -> None:
        self.groups.append((self.styles, self.href, closing))
        self.href = href or self.href
        self.add_style(style)

    def add_style(self, style: str) -> None:
        if style and style not in self.styles:
            self.styles += (style,)

    def close(self) -> None:
        self.styles, self.href, closing = self.groups.pop() if self.groups else (self.styles, self.href, "}")
        self.emit(closing)

    def nested(self, text: str, style: str = "", href: str = "") -> None:
        outside = (self.styles, self.href, self.groups)
        self.groups = []
        self.open(style, href)
        self.read(text)
        self.styles, self.href, self.groups = outside

    def read(self, source: str) -> None:
        """Stripped TeX is repaired only where no token has started, so never inside a formula, an address or code."""
        position = 0
        token = _TOKEN.search(source)
        lost = stripped.REPAIRABLE.search(source) if stripped.may_occur_in(source) else None
        while match := lost if lost and (not token or lost.start() <= token.start()) else token:
            self.emit(source[position : match.start()])
            position = self.repair(match) if match is lost else self.token(match, source)
            if token and token.start() < position:
                token = _TOKEN.search(source, position)
            if lost and lost.start() < position:
                lost = stripped.REPAIRABLE.search(source, position)
        self.emit(source[position:])

    def repair(self, match: re.Match[str]) -> int:
        text, formula = stripped.repair(match)
        converted = maths.convert(formula, False) if formula else ("", "")
        if converted:
            self.emit(text)
            self.emit(*converted)
        else:
            self.emit(match[0])
        return match.end()

    def token(self, match: re.Match[str], source: str) -> int:
        """Handle one token, and return where reading goes on."""
        kind = match.lastgroup or ""
        value, end = match[kind], match.end()
        match kind:
            case "address":
                address = links.trimmed(value, source[end : end + 1]) or value
                return self.link(address, source, match.start() + len(address))
            case "url":
                return self.link(value, source, end)
            case "label_url":
                self.nested(match["label"], href=links.target(value))
            case "dollars" if not _is_formula(value, source[end : end + 1]):
                self.emit("$")
                return match.start() + 1
            case "dollars" if _TEXT_IN_DOLLARS.fullmatch(value):
                self.nested(value)
            case "dollars" | "inline" | "display" | "bracket" | "environment":
                self.formula(value, match[0], display=kind not in ("dollars", "inline") and match["name"] != "math")
            case "accent":
                self.emit(_symbol(value))
            case "command" | "stripped":
                return self.command(value, source, end)
            case "escaped":
                self.emit(" " if value in "\\ ,;:" else "" if value in "-/!@" else value)
            case "strong" | "em":
                self.nested(value, kind)
            case "quoted":
                self.nested(f"‘{value}’")
            case "code":
                self.open("code")
                self.emit(value)
                self.close()
            case "punctuation":
                self.emit(_PUNCTUATION[value])
            case "tie":
                self.emit(" ")
            case "open":
                return self.brace(source, match.start())
            case "close":
                self.close()
        return end

    def link(self, address: str, source: str, end: int) -> int:
        href = links.target(address)
        if source.startswith(("{", "}{"), end):  # a label: \href, with or without its command
            if source[end] == "}" and self.groups:
                self.close()
            self.open(href=href)
            return source.index("{", end) + 1
        self.emit(address if address.lower().startswith("arxiv") or not href else links.mended(address), href=href)
        return end

    def formula(self, formula: str, source: str, display: bool) -> None:
        if converted := maths.convert(formula, display):
            self.emit(*converted)
        else:
            self.problems.append(f"a formula does not parse, and is shown as its source (after “{self.last_words()}”)")
            self.emit(source, f'<code class="pd-tex">{escape(source)}</code>')

    def last_words(self) -> str:
        return " ".join("".join(self.pieces[-1][0][-5:])[-60:].split()[-4:]) if self.pieces else ""

    def placeholder(self, label: str, explanation: str) -> None:
        self.emit(f"[{label}]", f'<span class="pd-gap" title="{escape(explanation)}">[{label}]</span>')

    def command(self, name: str, source: str, end: int) -> int:
        has_group = source.startswith("{", end)
        if name in _STYLES:
            if has_group or source.startswith(" {", end):
                self.open(_STYLES[name])
                return source.index("{", end) + 1
            if self.groups:  # a switch, as in {\it x}, lasts until its group ends
                self.add_style(_STYLES[name])
            return end + 1 if source.startswith(" ", end) else end
        if name in _REFERENCES | _SILENT_WITH_ARGUMENT and (arguments := _ARGUMENTS.match(source, end)):
            if name in _REFERENCES:
                self.placeholder("ref", f"A reference that the dump does not resolve: {arguments[1]}")
            end, name = arguments.end(), "relax"
            has_group = source.startswith("{", end)
        if name in ("footnote", "footnotetext", "keywords", "thanks") and (
            has_group := has_group or _NUMBERED.match(source, end) is not None
        ):
            end = source.index("{", end)
            self.emit(" (")
            self.open(closing=")")
            return end + 1
        is_empty = source.startswith("{}", end)
        if name in _SPACES:
            self.emit(" ")
        elif symbol := "" if name in _SILENT or (has_group and not is_empty) else _text_symbol(name):
            self.emit(symbol)
        elif name not in _SILENT and (is_empty or not has_group):
            self.placeholder(name, "A name that the dump does not define")
        elif has_group and not is_empty:
            self.open(closing="/" if name == "frac" else "")
            return end + 1
        return end + 2 if is_empty else end

    def brace(self, source: str, start: int) -> int:
        """TeX's grouping braces vanish; those of sets, scripts and templates stay."""
        if _is_grouping(source, start):
            self.open()
        else:
            self.emit("{")
            self.open(closing="}")
        return start + 1


def _is_grouping(source: str, start: int) -> bool:
    before = source[start - 1 : start]
    if before and before in "^_":
        return False
    if source.startswith("\\", start + 1):
        return True
    group = _GROUP.match(source, start)
    if not group or before == "{" or group[1].startswith(("{", "%", "#", '"')):  # unclosed, a template or JSON
        return False
    inner, after = group[1], source[group.end() : group.end() + 1]
    if not inner:
        return before.isalnum()
    if len(inner) == 1:  # 1{,}890 and {F}aster, but not the set {x}
        return (
            not inner.isalnum()
            or after.isalpha()
            or (
                before.isalpha()
                and inner.isupper()
                and not _STRIPPED_COMMAND.search(source[max(start - 14, 0) : start])
            )
        )
    if before.isalnum():  # an argument that has lost its command, unless it is part of a word or a link's label
        is_word = inner.isalpha() and (inner.isupper() or after.isalpha()) and before.islower()
        return (is_word or "://" in inner) and not _STRIPPED_COMMAND.search(source[max(start - 14, 0) : start])
    pieces = [piece.split() for piece in re.split(r"[,|=∈]", inner)]
    is_set = len(pieces) > 1 and all(0 < len(words) <= 3 for words in pieces) and not re.search(r"\d,\d{3}\b", inner)
    return not is_set and bool(re.search(r"[^\W\d]{2}|\d%", inner))


def _text_symbol(name: str) -> str:
    symbol = _SYMBOLS.get(name) or _symbol("\\" + name).strip()
    return symbol if name in _SYMBOLS or len(symbol) <= 2 or symbol == name else ""
