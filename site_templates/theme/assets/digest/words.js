// Script format 2
// What a query means, for the word filter, search and what a reader follows. render/matching.py is its twin.
// A paper becomes a line of tokens, and a term a few needles, of which that line must hold one.

const MIN_START = 5; // letters of a word that may be the start of a longer one
const LETTERS = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/;
const WORD = new RegExp(`${UNSPACED.source}|(?:(?!${UNSPACED.source})[\\p{L}\\p{N}])+(?:(?:\\+\\+?|#)(?![\\p{L}\\p{N}]))?`, "gu");
const PREFIXES = new Set("pre post multi non fine semi hyper".split(" "));
const ID = /^(?:\S*(?:arxiv[:\s]\s*|\/abs\/|\/pdf\/|\/html\/|\/papers\/|doi\.org\/|doi[:\s]\s*))?(?:10\.48550\/arxiv\.)?(\d{4}\.\d{4,5}|[a-z-]+\/\d{7}|10\.\d{4,9}\/\S+?|[0-9a-f]{12})(?:v\d+)?(?:\.pdf|\/)?(?:[?#]\S*)?[.,;]?$/i;
const ENDINGS = [
  [/(?<=.{3})([iy])s(?=ation|e[sdr]?s?$|ing$)/, "$1z"],
  [/(?<=.{3})our(?=s?$|al|ed)/, "or"],
  [/(?<=..)ies$/, "y"],
  [/(?<=x)es$|(?<=..[^s])s$/, ""],
  [/(?<=iz)at(?:i|io|ion)?$|(?<=.{4})(?:ing|ed|ion|io|e)$/, ""],
  [/(?<=..[^s])s$|(?<=..([bdgmnprt]))\1$|(?<=...el)l$/, ""],
];

export const words = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/[łøđıßæœ]/g, (letter) => LETTERS[letter]).match(WORD) ?? [];
export const bare = (text) => words(text).join("").replace(/[+#]/g, "");

const stems = new Map();

/** One for a plural, for British spelling and for the usual endings of a verb. */
export function stem(word) {
  if (!stems.has(word)) stems.set(word, ENDINGS.reduce((each, [ending, other]) => each.replace(ending, other), word).replaceAll("+", "zqp").replaceAll("#", "zqs"));
  return stems.get(word);
}

export const tokens = (text) => words(text).map(stem);

/** A made-up word that only this id (i), author (a), name (n) or defined acronym (d) has. */
export const exact = (kind, value) => `zq${kind}${bare(value).slice(0, 60)}`;
export const idIn = (query) => query.trim().match(ID)?.[1];

/** `gpt4o` for `GPT-4o`, and `multimodal` for `multi-modal` or `multi modal`. */
function compounds(text) {
  return text.split(/\s+/).flatMap((chunk, index, chunks) => {
    const following = chunks[index + 1] ?? "";
    const whole = PREFIXES.has(chunk.toLowerCase()) || (/^[A-Z]/.test(chunk) && /^\d/.test(following)) ? `${chunk}-${following}` : chunk;
    const parts = /^\p{L}*$/u.test(whole) || UNSPACED.test(whole) ? [] : words(whole);
    return parts.length > 1 && parts.length < 7 ? [parts.join(""), ...parts.slice(1).map((part, before) => parts[before] + part)].map(stem) : [];
  });
}

export function searchable(text, authors = [], more = "") {
  const whole = [text, ...authors].join(" ");
  const names = authors.flatMap((author) => {
    const parts = author.split(" ");
    return [author, ...parts, parts[0] + parts.at(-1)];
  });
  return ` ${[...tokens(whole), more, ...compounds(whole), ...names.map((name) => exact("a", name))].join(" ")} `;
}

function needles(text, isAuthor, isPhrase) {
  const found = tokens(text);
  if (isAuthor) return [` ${exact("a", text)} `];
  if (found.length > 1 && !isPhrase && !UNSPACED.test(text)) return [` ${found.join(" ")} `, ` ${stem(words(text).join(""))} `];
  const mayGoOn = !isPhrase && found.length === 1 && found[0].length >= MIN_START && /^\p{L}+$/u.test(found[0]);
  return [mayGoOn ? ` ${found[0]}` : ` ${found.join(" ")} `];
}

/** Alternatives, each a list of { isWanted, isAuthor, text, needles }. */
export function parsed(query) {
  const id = idIn(query);
  if (id) return [[{ isWanted: true, text: "", needles: [` ${exact("i", id)} `] }]];
  const termsOf = (alternative) =>
    [...alternative.matchAll(/(-?)(author:)?(?:"([^"]*)"?|(\S+))/g)]
      .filter(([, , , phrase, word]) => words(phrase ?? word).length)
      .map(([, minus, author, phrase, word]) => ({ isWanted: !minus, isAuthor: Boolean(author), text: phrase ?? word, needles: needles(phrase ?? word, author, !word) }));
  return query.replace(/[“”„]/g, '"').split(/\sOR(?:\s|$)/).map(termsOf).filter((terms) => terms.length);
}

/** Whether a card matches. Its `text` is a line that `searchable` made. */
export function matcher(query) {
  const alternatives = parsed(query);
  const holds = (card) => (term) => term.isWanted === term.needles.some((needle) => card.text.includes(needle));
  return (card) => !alternatives.length || alternatives.some((terms) => terms.every(holds(card)));
}
