"""Find maths whose source took the `$` and `\\` out of its TeX, where no other reading is possible."""

import re
from typing import NamedTuple

_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi|psi|omega|"
    "Gamma|Delta|Theta|Lambda|Sigma|Phi|Psi|Omega|ell"
)
_NO_WORD = "varepsilon|varphi|vartheta|infty|leq|geq|neq|cdot|rightarrow|subseteq|otimes"
_IN_SCRIPT = re.compile(
    rf"(?<![A-Za-z])(?:([A-Za-z]?)({_NO_WORD}|times)|({_GREEK}|ast|star|top|prime|circ|log|pm))(?![A-Za-z])|[A-Za-z]{{3,}}"
)
_SCRIPT = rf"[_^](?:\{{[\w +−/,.()=-]{{1,30}}\}}|(?:{_NO_WORD}|{_GREEK}|\d+|[A-Za-z])(?![A-Za-z]))"
_SIGNS = f"{{ _ ^ times mathb mathc maths mathf Theta( Omega( {_NO_WORD}".replace("|", " ").split()
_SIGNS += [f"sim{digit}" for digit in range(10)]
REPAIRABLE = re.compile(
    rf"""(?P<times>(?<=\d)times\b|\{{times\}}|(?<=\b[b-zB-HJ-Z][ ])times(?=[ ][b-zB-HJ-Z]\b(?![-']))
        |(?<=\d[ ])times(?=[ ]\d+[ ](?:grid|matri|pixel|patch|resolution)))
    | (?P<sim>(?<![A-Za-z])sim(?=\d+(?:\.\d+)?(?:times|[%×KMBx]|\b)))
    | (?<![A-Za-z\\])(?P<font>math(?:bb|cal|scr|frak)[ ][A-Z](?![A-Za-z]))
    | (?P<order>\b(?:Theta|Omega)(?=\())
    | (?<![A-Za-z\\_])(?P<head>(?:math(?:bb|cal|bf|rm)|tilde|widetilde|hat|sqrt)\{{\w{{1,12}}\}}
        |(?:{_NO_WORD})(?![A-Za-z])|(?:{_GREEK})(?=(?-x:{_SCRIPT}))
        |(?:[A-Za-z]{{1,20}}|(?<![\d.])\d{{1,4}})(?=[_^]\{{))(?P<scripts>(?-x:{_SCRIPT}){{0,2}})""",
    re.VERBOSE,
)


class Repair(NamedTuple):
    text: str
    formula: str = ""  # TeX, which follows the text


def may_occur_in(source: str) -> bool:
    return any(sign in source for sign in _SIGNS)


def repair(match: re.Match[str]) -> Repair:
    """Of a match of `REPAIRABLE`."""
    if match["times"] or match["sim"]:
        return Repair("×" if match["times"] else "∼")
    if match["order"]:
        return Repair("Θ" if match["order"] == "Theta" else "Ω")
    if match["font"]:
        return Repair("", rf"\{match[0]}")
    head, scripts = match["head"], _IN_SCRIPT.sub(_command, match["scripts"])
    if "{" in head or re.fullmatch(f"{_NO_WORD}|{_GREEK}", head):
        return Repair("", rf"\{head}{scripts}")
    if not scripts:
        return Repair(head)
    return Repair("", head + scripts) if len(head) == 1 or head.isdigit() else Repair(head, "{}" + scripts)


def _command(word: re.Match[str]) -> str:
    name = word[2] or word[3]
    return f"{word[1] or ''}{{\\{name}}}" if name else rf"\mathrm{{{word[0]}}}"
