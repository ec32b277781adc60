// A paper as the line of tokens that queries are matched against. search/tokens.py is the twin.

import { stem } from "./stems.js";

const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/;
const LETTERS = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega".split(" ");
const GREEK_SIGN = /(?<![α-ω])[α-ω](?![α-ω])/g;
const WORD = new RegExp(`${UNSPACED.source}|(?:(?!${UNSPACED.source})[\\p{L}\\p{N}])+(?:(?:\\+\\+?|#)(?![\\p{L}\\p{N}]))?`, "gu");
const PREFIXES = new Set("pre post multi non fine semi hyper".split(" "));
const PARTICLE = /^(?:[a-z]+|Van|Von|De)$/;
const GENERATION = /,? (?:[JS]r\.?|II|III)(?=,|$)/g;

export function words(text) {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/[łøđıßæœ]/g, (letter) => LETTERS[letter]);
  return plain.replace(GREEK_SIGN, (sign) => GREEK_NAMES[sign.charCodeAt(0) - "α".charCodeAt(0)]).match(WORD) ?? [];
}

export const bare = (text) => words(text).join("");

export const tokens = (text) => words(text).map(stem);

const shortened = (text) => [...text].slice(0, 60).join("");

/** A token that no word can be: an id (i), a method's name (n), a defined acronym (d), or a filter's value. */
export const exact = (kind, value) => `${kind}:${shortened(bare(value))}`;

/** The same for `Zhu, Lipeng` and `Lipeng Zhu`. It keeps the spaces, so `Yi Yang` is not `Yiyang`. */
export const authorToken = (name) => `a:${shortened(nameParts(name).map(bare).filter(Boolean).join("_"))}`;

const isNumber = (text) => /^\p{Nd}+$/u.test(text);

/** Whether it may also be written as one word. `1,000` may, but `1/2` is not 12. */
export const isCompound = (chunk) => words(chunk).length > 1 && !UNSPACED.test(chunk) && (!isNumber(bare(chunk)) || chunk.slice(0, -1).includes(","));

function nameParts(name) {
  const [family, ...given] = name.replace(GENERATION, "").split(",");
  return `${given.join(",")} ${family}`.split(/[\s.]+/).filter(Boolean);
}

/** Whole, by any one part, and by the family name after the first name, its initial, all initials or nothing. */
function waysToName(author) {
  const parts = nameParts(author);
  const ways = [author, ...parts];
  for (let start = 1; start < parts.length; start++) {
    if (start === parts.length - 1 || PARTICLE.test(parts[start])) {
      const initials = parts.slice(0, start).flatMap((part) => part.split("-")).map(([letter = ""]) => letter);
      const family = parts.slice(start).join(" ");
      ways.push(...["", parts[0], initials[0], initials.join(" "), initials.join("")].map((given) => `${given} ${family}`));
    }
  }
  return ways;
}

/** `gpt4o` for `GPT-4o`, and `multimodal` for `multi-modal` or `multi modal`. */
function compounds(text) {
  return text.split(/\s+/).flatMap((chunk, index, chunks) => {
    const following = chunks[index + 1] ?? "";
    const whole = PREFIXES.has(chunk.toLowerCase()) || (/^[A-Z]/.test(chunk) && /^\d/.test(following)) ? `${chunk}-${following}` : chunk;
    const parts = !/^\p{L}*$/u.test(whole) && isCompound(whole) ? words(whole) : [];
    const pairs = parts.slice(1).map((part, before) => parts[before] + part).filter((pair) => !isNumber(pair));
    return parts.length && parts.length < 7 ? [parts.join(""), ...pairs].map(stem) : [];
  });
}

export function searchable(text, authors = [], more = "") {
  const whole = [text, ...authors].join(" ");
  return ` ${[...tokens(whole), more, ...compounds(whole), ...authors.flatMap(waysToName).map(authorToken)].join(" ")} `;
}
