// One stem for a word's plural, its British spelling and its verb endings. search/stems.py is the twin.

const UNCHANGED = new Set("news odds lens based embed".split(" ")); // whose ending is none
const IRREGULAR = new Map(
  `matrices:matrix indices:index vertices:vertex appendices:appendix vortices:vortex simplices:simplex helices:helix
  cortices:cortex criteria:criterion phenomena:phenomenon automata:automaton corpora:corpus spectra:spectrum
  maxima:maximum minima:minimum optima:optimum equilibria:equilibrium curricula:curriculum bacteria:bacterium
  strata:stratum taxa:taxon stimuli:stimulus nuclei:nucleus radii:radius loci:locus fungi:fungus formulae:formula
  larvae:larva axes:axis crises:crisis children:child women:woman mice:mouse teeth:tooth lenses:lens
  embeds:embed embedded:embed embedding:embed embeddings:embed grey:gray ageing:aging`
    .split(/\s+/)
    .map((pair) => pair.split(":")),
);
const RULES = [
  [/(?<=.{5})sis$/, "ses"],
  // British spelling
  [/(?<=.{3})([iy])s(?=ation|e[sdr]?s?$|ing$)/, "$1z"],
  [/(?<=.{3})our(?=s?$|al|ed|ing|hood|abl)/, "or"],
  [/^(def|off|lic|pret)enc/, "$1ens"],
  [/(?<=..[tb])r(?:e|es|ed)$/, "er"],
  [/(?<=..og)ue(?=s?$)|a(?=e(?:m|di|st))|^o(?=e[ds])/, ""],
  [/^artefact/, "artifact"],
  // Plurals
  [/(?<=..)ie[sd]?$/, "y"],
  [/(?<=x)es$|(?<=..[^s])s$/, ""],
  // A short verb keeps or regains its silent e, so that `rating` is not `rat`.
  [/^([^aeiou]?[aeiouy][^aeiouwxy])(?:ing|ed)$/, "$1e"],
  [/^([aeiou].[^e]|.[aeiou][^e])(?:ing|ed)$/, "$1"],
  [/(?<=iz)at(?:i|io|ion)?$|(?<=.{4})(?:(?:ion)?(?:ing|ed)|ion|io|e)$/, ""],
  [/(?<=..[^s])s$|(?<=..([bdgmnprt]))\1$|(?<=...el)l$/, ""],
];

const stems = new Map();

export function stem(word) {
  if (!stems.has(word)) {
    const regular = IRREGULAR.get(word) ?? word;
    stems.set(word, UNCHANGED.has(regular) ? regular : RULES.reduce((each, [pattern, other]) => each.replace(pattern, other), regular));
  }
  return stems.get(word);
}
