// The words of a question that say what it is about. Each is { word, needle, weight }.

import * as index from "./index.js";
import { stem } from "./stems.js";
import { words } from "./tokens.js";
import { needlesOf } from "./words.js";

const MAX_TERMS = 30; // a query with more is a pasted text
const WORDS_OF_A_TEXT = 20;
const STOP_RANK = 70; // words commoner than this say nothing
const JOINED_WORD = 0.5;

/** In a pasted text, quotes and minus signs are only punctuation. */
export const isPasted = (query) => query.replace(/["“][^"”]*["”]/g, "x").split(/\sOR\s/).some((each) => words(each).length > MAX_TERMS);

/** `US` and `WHO` are names, unless all is in capitals. */
export function isFunctionWord(text, query, { functionWords }) {
  const isAcronym = /^[A-Z]{2,}\W*$/.test(text) && /[a-z]/.test(query);
  return !isAcronym && words(text).every((word) => functionWords.has(word));
}

export function keywordsOfTerms(terms, query, contents) {
  const wanted = terms.filter((term) => term.isWanted);
  const telling = wanted.filter((term) => !isFunctionWord(term.text, query, contents));
  const found = (telling.length ? telling : wanted).flatMap(({ text, needles }) => {
    const [whole, spelled] = [needles[0], words(text)];
    const word = text.replace(/^[([]+|[)\].,;:?!]+$/g, "");
    if (whole.includes(":") || spelled.length === 1) return [{ word, needle: whole, weight: 1 }];
    const parts = spelled.filter((part) => !contents.functionWords.has(part)).map((part) => ({ word: part, needle: ` ${stem(part)} `, weight: 1 }));
    return needles.length > 1 ? [...parts, { needle: whole, weight: JOINED_WORD }] : parts;
  });
  return [...new Map(found.map((keyword) => [keyword.needle, keyword])).values()];
}

/** The words that a text repeats and that are rare elsewhere. */
export async function keywordsOfText(text, { functionWords }) {
  const common = await index.commonWords();
  const ranks = new Map(common.map((word, rank) => [stem(word), rank]).reverse());
  const spellings = new Map();
  for (const word of words(text.replace(/\\[A-Za-z]+|https?:\S+/g, " "))) {
    if (!functionWords.has(word) && !/^(?:\d+|[a-z])$/.test(word)) spellings.set(stem(word), [...(spellings.get(stem(word)) ?? []), word]);
  }
  const found = [...spellings].map(([token, uses]) => {
    const weight = 1 + Math.log(uses.length);
    const rarity = Math.log(((ranks.get(token) ?? common.length) + 1) / STOP_RANK + 1);
    return { word: uses[0], needle: needlesOf(uses[0], false, true)[0], weight, merit: weight * rarity };
  });
  return found.sort((a, b) => b.merit - a.merit).slice(0, WORDS_OF_A_TEXT);
}
