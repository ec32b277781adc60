// The words of a question that say what it is about. Each is { word, needles, weight }, and a paper may hold any needle.

import * as index from "./index.js";
import { stem } from "./stems.js";
import { words } from "./tokens.js";

const MAX_WORDS = 50; // a query with more is a pasted text
const WORDS_OF_A_TEXT = 20;
const STOP_RANK = 70; // words commoner than this say nothing
const STRICT_END = /(?:\s(?:-[^\s"]+|-?(?:author:)?["“][^"”]{1,100}["”]|author:\S+)\s*){1,10}$/i;

export const isPasted = (query) => query.replace(/["“][^"”]*["”]/g, "x").split(/\sOR\s/).some((each) => words(each).length > MAX_WORDS);

/** In a pasted text, quotes and minus signs are only punctuation. Strict terms may follow it. */
export function textAndTerms(query) {
  const end = query.match(STRICT_END)?.index ?? query.length;
  return [query.slice(0, end), query.slice(end)];
}

/** `US` and `WHO` are names, unless all is in capitals. */
export function isFunctionWord(text, query, { functionWords }) {
  const isAcronym = /^[A-Z]{2,}\W*$/.test(text) && /[a-z]/.test(query);
  return !isAcronym && words(text).every((word) => functionWords.has(word));
}

export function keywordsOfTerms(terms, query, contents) {
  const wanted = terms.filter((term) => term.isWanted);
  const telling = wanted.filter((term) => !isFunctionWord(term.text, query, contents));
  const found = (telling.length ? telling : wanted).flatMap(({ text, isAuthor, needles }) => {
    const word = isAuthor ? `author:${text}` : text.replace(/^[([]+|[)\].,;:?!]+$/g, "");
    if (!needles.at(-1).trim().includes(" ")) return [{ word, needles, weight: 1 }];
    // The words of a phrase count singly, and `GPT4o` has both of `GPT-4o`.
    const parts = words(text).filter((part) => !contents.functionWords.has(part));
    return (parts.length ? parts : words(text)).map((part) => ({ word: part, needles: [...needles.slice(0, -1), ` ${stem(part)} `], weight: 1 }));
  });
  return [...new Map(found.map((keyword) => [keyword.needles.at(-1), keyword])).values()];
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
    return { word: uses[0], needles: [` ${token} `], weight, merit: weight * rarity };
  });
  return found.sort((a, b) => b.merit - a.merit).slice(0, WORDS_OF_A_TEXT);
}
