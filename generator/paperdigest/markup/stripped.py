"""Put back the `$` and `\\` that a source took out of its TeX, where no other reading is possible."""

import re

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
_REPAIRABLE = re.compile(
    rf"""(?P<intact>\$[^$]{{1,1000}}\$|\\\(.{{1,1000}}?\\\)|\\\[.{{1,1000}}?\\\]
        |\\begin.{{1,1000}}?\\end|\\[A-Za-z]+|`[^`]{{1,80}}`|(?:https?:|www\.|\.com/)\S*)
    | (?P<times>(?<=\d)times\b|\{{times\}}|(?<=\b[b-zB-HJ-Z][ ])times(?=[ ][b-zB-HJ-Z]\b(?![-']))
        |(?<=\d[ ])times(?=[ ]\d+[ ](?:grid|matri|pixel|patch|resolution)))
    | (?P<sim>(?<![A-Za-z])sim(?=\d+(?:\.\d+)?(?:times|[%×KMBx]|\b)))
    | (?<![A-Za-z\\])(?P<font>math(?:bb|cal|scr|frak)[ ][A-Z](?![A-Za-z]))
    | (?P<order>\b(?:Theta|Omega)(?=\())
    | (?<![A-Za-z\\_])(?P<head>(?:math(?:bb|cal|bf|rm)|tilde|widetilde|hat|sqrt)\{{\w{{1,12}}\}}
        |(?:{_NO_WORD})(?![A-Za-z])|(?:{_GREEK})(?=(?-x:{_SCRIPT}))
        |(?:[A-Za-z]{{1,20}}|(?<![\d.])\d{{1,4}})(?=[_^]\{{))(?P<scripts>(?-x:{_SCRIPT}){{0,2}})""",
    re.VERBOSE,
)


def restored(source: str) -> str:
    return _REPAIRABLE.sub(_repaired, source) if any(sign in source for sign in _SIGNS) else source


def _repaired(match: re.Match[str]) -> str:
    if match["times"] or match["sim"]:
        return "×" if match["times"] else "∼"
    if match["order"]:
        return "Θ" if match["order"] == "Theta" else "Ω"
    if match["font"]:
        return rf"\(\{match[0]}\)"
    if match["intact"]:
        return match[0]
    head, scripts = match["head"], _IN_SCRIPT.sub(_command, match["scripts"])
    if "{" in head or re.fullmatch(f"{_NO_WORD}|{_GREEK}", head):
        return rf"\(\{head}{scripts}\)"
    if not scripts:
        return match[0]
    return rf"\({head}{scripts}\)" if len(head) == 1 or head.isdigit() else rf"{head}\({{}}{scripts}\)"


def _command(word: re.Match[str]) -> str:
    name = word[2] or word[3]
    return f"{word[1] or ''}{{\\{name}}}" if name else rf"\mathrm{{{word[0]}}}"
