// What a result shows of its paper: the summary, or the sentence that answers the question better.

import { searchable } from "./tokens.js";

const [MAX_WORDS, LEAD_IN] = [60, 10];
const SENTENCE_END = /(?<=[.!?。])(?<!\b(?:e\.g|i\.e|al|vs|[A-Z])\.)\s+/;

/** [word, isMatch] pairs. Each word ends in a space. */
export function excerpt({ summary, abstract }, keywords) {
  function heldBy(text) {
    const line = searchable(text);
    return keywords.filter(({ needles }) => needles.some((needle) => line.includes(needle)));
  }
  const worthOf = (text) => heldBy(text).reduce((sum, { worth }) => sum + worth, 0);
  const sentences = [summary, ...abstract.split(SENTENCE_END)].filter(Boolean).map((text) => ({ text, worth: worthOf(text) }));
  const best = sentences.sort((a, b) => b.worth - a.worth)[0]?.text ?? "";
  const words = best.trim().split(/\s+/).map((word) => [`${word} `, heldBy(word).length > 0]);
  if (words.length <= MAX_WORDS) return words;
  const start = Math.max(Math.min(words.findIndex(([, isMatch]) => isMatch) - LEAD_IN, words.length - MAX_WORDS), 0);
  const cut = [["… ", false]];
  return [...(start ? cut : []), ...words.slice(start, start + MAX_WORDS), ...(start + MAX_WORDS < words.length ? cut : [])];
}
