// Script format 3
// What a query means, for the word box, search and what a reader follows. search/matching.py is the twin.
// A term becomes a few needles, of which a paper's line of tokens must hold one.

import { stem } from "./stems.js";
import { authorToken, bare, exact, isCompound, tokens, words } from "./tokens.js";

export { bare, searchable } from "./tokens.js";

const MIN_START = 5; // letters of a word that may be the start of a longer one
const TERM = /(-?)(author:\s*)?(?:"([^"]*)"?|(\S+))/gi;
// What is copied along with an id: `arXiv: ` before it, and `[cs.CL] 6 Mar 2026` after it.
const AROUND_ID = /\b(?:arxiv|doi)[:\s]\s*(?=\d{4}\.\d{4}|10\.\d{4,9}\/|[a-z.-]+\/\d{7}|https?:)|(?<=\d)\s*\[[a-z-]+(?:\.[a-z-]+)?\](?: \d\d? [a-z]{3} \d{4})?/gi;
const INITIALS_LAST = /(?<!,) [A-Z]{1,2}\.?$/; // as PubMed writes a name
const NAME_AND_VERSION = /^[A-Za-z]+ [0-9][A-Za-z0-9.]*$/;
const ID = /^[([<']*(?:\S*(?:abs\/|pdf\/|html\/|papers\/|doi\.org\/))?(?:10\.48550\/arxiv\.)?(\d{4}\.\d{4,5}|[a-z-]+\/\d{7}|10\.\d{4,9}\/\S+?|[0-9a-f]{12})(?:v\d+)?(?:\.pdf|\/)?(?:[?#]\S*)?[)\]>'.,;]*$/i;

/** The last is the term as it was typed. A needle without a space at its end is the start of a token. */
function needlesOf(text, isAuthor, isPhrase) {
  if (isAuthor) return [...new Set([text, text.replace(INITIALS_LAST, ",$&")])].map((name) => ` ${authorToken(name)} `);
  const id = text.trim().match(ID)?.[1];
  if (id) return [` ${exact("i", id)} `];
  const found = tokens(text);
  if (isCompound(text) && !isPhrase) return [` ${stem(bare(text))} `, ` ${found.join(" ")} `];
  const mayGoOn = !isPhrase && found.length === 1 && found[0].length >= MIN_START && /^\p{L}+$/u.test(found[0]);
  return [mayGoOn ? ` ${found[0]}` : ` ${found.join(" ")} `];
}

function termOf([, minus, author, phrase, word]) {
  const text = phrase ?? word;
  return { text, isWanted: !minus, isAuthor: Boolean(author), isStrict: Boolean(minus || author || !word), needles: needlesOf(text, author, !word) };
}

function termsOf(alternative) {
  const terms = [...alternative.matchAll(TERM)].map(termOf).filter(({ text }) => words(text).length);
  terms.slice(1).forEach((version, before) => {
    const name = terms[before];
    const typed = `${name.text} ${version.text}`;
    if (name.isStrict || version.isStrict || !NAME_AND_VERSION.test(typed)) return;
    for (const term of [name, version]) term.needles.unshift(` ${stem(bare(typed))} `); // `SAM 3` also finds `SAM3`
  });
  return terms;
}

/** Alternatives, each a list of terms. A strict term holds even for the papers that are only close. */
export function parsed(query) {
  return query.replace(/[“”„]/g, '"').replace(AROUND_ID, "").split(/\sOR(?:\s|$)/).map(termsOf).filter((terms) => terms.length);
}

/** Whether a card matches. Its `text` is a line that `searchable` made. */
export function matcher(query) {
  const alternatives = parsed(query);
  const holds = (card) => (term) => term.isWanted === term.needles.some((needle) => card.text.includes(needle));
  return (card) => !alternatives.length || alternatives.some((terms) => terms.every(holds(card)));
}
