"""One stem for a word's plural, its British spelling and its verb endings. `stems.js` is the twin.

A stock stemmer goes too far for a search that counts its matches: it takes `transformers` for `transform`.
"""

import re
from functools import lru_cache

_UNCHANGED = frozenset("news odds lens based embed".split())  # whose ending is none
_IRREGULAR = dict(
    pair.split(":")
    for pair in """
    matrices:matrix indices:index vertices:vertex appendices:appendix vortices:vortex simplices:simplex helices:helix
    cortices:cortex criteria:criterion phenomena:phenomenon automata:automaton corpora:corpus spectra:spectrum
    maxima:maximum minima:minimum optima:optimum equilibria:equilibrium curricula:curriculum bacteria:bacterium
    strata:stratum taxa:taxon stimuli:stimulus nuclei:nucleus radii:radius loci:locus fungi:fungus formulae:formula
    larvae:larva axes:axis crises:crisis children:child women:woman mice:mouse teeth:tooth lenses:lens
    embeds:embed embedded:embed embedding:embed embeddings:embed grey:gray ageing:aging
    """.split()
)
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=.{5})sis$", "ses"),
        # British spelling
        (r"(?<=.{3})([iy])s(?=ation|e[sdr]?s?$|ing$)", r"\1z"),
        (r"(?<=.{3})our(?=s?$|al|ed|ing|hood|abl)", "or"),
        (r"^(def|off|lic|pret)enc", r"\1ens"),
        (r"(?<=..[tb])r(?:e|es|ed)$", "er"),
        (r"(?<=..og)ue(?=s?$)|a(?=e(?:m|di|st))|^o(?=e[ds])", ""),
        (r"^artefact", "artifact"),
        # Plurals
        (r"(?<=..)ie[sd]?$", "y"),
        (r"(?<=x)es$|(?<=..[^s])s$", ""),
        # A short verb keeps or regains its silent e, so that `rating` is not `rat`.
        (r"^([^aeiou]?[aeiouy][^aeiouwxy])(?:ing|ed)$", r"\1e"),
        (r"^([aeiou].[^e]|.[aeiou][^e])(?:ing|ed)$", r"\1"),
        (r"(?<=iz)at(?:i|io|ion)?$|(?<=.{4})(?:(?:ion)?(?:ing|ed)|ion|io|e)$", ""),
        (r"(?<=..[^s])s$|(?<=..([bdgmnprt]))\1$|(?<=...el)l$", ""),
    )
]


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    if word in _UNCHANGED:
        return word
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word, count=1)
    return word
