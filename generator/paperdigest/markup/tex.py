"""Authors' TeX, respelled in the part of it that latex2mathml knows."""

import re

# Each environment of maths, and the converter's own that lays it out alike. None is numbered, as nothing refers to it.
ENVIRONMENTS = {
    name: known
    for known, names in {
        "": "equation displaymath math subequations dmath",
        "align*": "align aligned alignat alignedat flalign split",
        "matrix": "gather gathered multline multlined eqnarray subarray matrix",
        "cases": "cases dcases",
    }.items()
    for name in names.split()
} | {name: name for name in "array pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix".split()}
# A command for text, with formulas of its own inside.
TEXT_WITH_MATHS = r"\\(?:text[a-z]{0,6}|mbox|emph)\{(?:[^{}$]{0,80}\$[^$]{1,80}\$){1,5}[^{}$]{0,80}\}"

# LaTeX's own `\arg`, and those that authors define all in the same way.
_OPERATORS = (
    "arg sgn sign tr Tr trace diag rank supp poly polylog softmax Var Cov erf sech csch sinc lcm conv dist diam vol "
    "prox Aut Hom End Ext Tor Spec Gal GL SL"
)
_COMMANDS = {name: rf"\operatorname{{{name}}}" for name in _OPERATORS.split()} | {
    name: known
    for known, names in {
        r"\boldsymbol": "bm pmb mathbold mathbfit symbfit",
        r"\mathbf": "symbf",
        r"\mathbb": "mathbbm mathds mathbbold Bbb",
        r"\mathcal": "mathscr mathpzc EuScript",
        r"\mathrm": "mathup",
        r"\text": "textsc textnormal textup intertext",
        r"\textit": "emph textsl",
        r"\frac": "nicefrac sfrac",
        r"\not": "centernot",
        r"\bar": "Bar",
        r"\hat": "Hat",
        r"\tilde": "Tilde",
        r"\overline": "widebar",
        r"\cancel": "bcancel xcancel sout",
        r"\dagger": "dag",
        r"\ddagger": "ddag",
        r"\degree": "textdegree",
        " ": "ensuremath xspace nonumber notag allowbreak nolimits !",  # not "", or a command would run on
    }.items()
    for name in names.split()
}
_COMMAND = re.compile(r"\\(?P<name>[A-Za-z]+|.)|%")
_EDGE = re.compile(
    r"\\(?P<edge>begin|end) ?\{(?P<name>[A-Za-z]+)\*?\}(?:(?<=at\}|t\*\})\{\d\}|(?<=ed\})\[[tbc]\])?"  # with its option
)
_LAYOUT = re.compile(r"\\label\{[^{}]*\}|\\[bB]igg?[lrm]?(?![A-Za-z])|(?<=\\\\)\[-?[\d.]+ ?[a-z]{2}\]")
_ALPHABET_WITHOUT_BRACES = re.compile(r"(\\math(?:cal|bb|frak|bf|sf|rm|it|tt)|\\boldsymbol) +([A-Za-z0-9])")
_UPRIGHT_LETTER = re.compile(r"\\mathrm(\{[A-Za-z]\})")  # the converter keeps it upright only in a group
# The converter ends a text at its first closing brace.
_GROUP_IN_TEXT = re.compile(r"(\\(?:text|textbf|textit|texttt|textrm|textsf|mbox)\{[^{}]*?)(?:\\[a-z]+)?\{([^{}]*)\}")
_OPERATOR_NAME = re.compile(r"\\operatorname\*? ?\{(?P<name>(?:[^{}]|\{[^{}]*\})*)\}")
# A macro that calls itself twice would take the converter for ever.
_DEFINITION = re.compile(r"\\(?:def|newcommand|newenvironment)(?![A-Za-z])")


def is_convertible(source: str) -> bool:
    braces = re.sub(r"\\.|[^{}]", "", source)
    are_known = all(edge["name"] in ENVIRONMENTS for edge in _EDGE.finditer(source))
    return braces.count("{") == braces.count("}") and are_known and not _DEFINITION.search(source)


def for_converter(source: str, display: bool) -> str:
    source = re.sub(TEXT_WITH_MATHS, _maths_outside_text, source)
    source = _EDGE.sub(_known_environment, _LAYOUT.sub(" ", source))
    source = _OPERATOR_NAME.sub(_known_operator, _COMMAND.sub(_known_command, source))
    source = _UPRIGHT_LETTER.sub(r"\\mathrm{\1}", _ALPHABET_WITHOUT_BRACES.sub(r"\1{\2}", source))
    while _GROUP_IN_TEXT.search(source):
        source = _GROUP_IN_TEXT.sub(r"\1\2", source)
    has_loose_lines = "\\\\" in source and not any(holder in source for holder in (r"\begin", r"\substack"))
    return rf"\begin{{matrix}} {source} \end{{matrix}}" if display and has_loose_lines else source


def _maths_outside_text(text: re.Match[str]) -> str:
    command, _, inside = text[0][:-1].partition("{")
    pieces = inside.split("$")
    pieces[::2] = [f"{command}{{{words}}}" if words else "" for words in pieces[::2]]
    return "{" + " ".join(pieces) + "}"


def _known_environment(edge: re.Match[str]) -> str:
    known = ENVIRONMENTS[edge["name"]]
    return rf"\{edge['edge']}{{{known}}}" if known else " "


def _known_command(command: re.Match[str]) -> str:
    return r"\%" if command[0] == "%" else _COMMANDS.get(command["name"], command[0])


def _known_operator(operator: re.Match[str]) -> str:
    """The converter takes only letters for a name."""
    name = re.sub(r"\\(?:[,;: ]|mathrm|rm|text)|[{} ]", "", operator["name"])
    if name.isascii() and name.isalpha():
        return rf"\operatorname{{{name}}}"
    return rf"\mathrm{{{operator['name']}}}" if re.search(r"[\\^_]", name) else rf"\text{{{name}}}"
