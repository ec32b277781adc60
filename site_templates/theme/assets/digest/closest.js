// Script format 3
// How close each paper is to some keywords, by BM25.

import * as index from "./index.js";
import { keywordsOfText } from "./keywords.js";

const MAX_CLOSEST = 40;
const CLOSE = 0.5;

/** Adds to each keyword the `papers` that have it, and its `worth`. */
export async function lookedUp(keywords, { size }) {
  async function lookUp(keyword) {
    const [first, ...more] = await Promise.all(keyword.needles.map(index.weights));
    const papers = more.length ? new Map(first) : first;
    for (const [number, weight] of more.flatMap((each) => [...each])) papers.set(number, Math.max(papers.get(number) ?? 0, weight));
    const rarity = Math.log(1 + (size - papers.size + 0.5) / (papers.size + 0.5));
    // Papers repeat a word that names a subject, and use one such as `variants` once, in passing.
    const dwelling = papers.size ? [...papers.values()].reduce((sum, weight) => sum + weight) / papers.size : 0.5;
    return { ...keyword, papers, worth: keyword.weight * rarity * dwelling };
  }
  return Promise.all(keywords.map(lookUp));
}

/** For each paper that has any of the keywords, a score from 0 to 1. */
export function scored(keywords) {
  const scores = new Map();
  const most = keywords.reduce((sum, { worth }) => sum + worth, 0);
  for (const { papers, worth } of keywords) {
    for (const [number, weight] of papers) scores.set(number, (scores.get(number) ?? 0) + (worth * weight) / most);
  }
  return scores;
}

/** Whether a paper with this score shares more than odd words. The longer the question, the less of it any paper has. */
export const isClose = (score, keywords) => score >= CLOSE / Math.sqrt(Math.max(keywords.length, 3));

/** The newer of two equals comes first. */
export function bestFirst(numbers, scores) {
  const pairs = Array.from(numbers, (number) => ({ number, score: scores.get(number) ?? 0 }));
  return pairs.sort((a, b) => b.score - a.score || b.number - a.number).map(({ number }) => number);
}

/** [{ id, score }] for the papers that are closest to a text, the closest first. */
export function closest(text, minScore = 0) {
  return index.retrying(async () => {
    const contents = await index.contents();
    const scores = scored(await lookedUp(await keywordsOfText(text, contents), contents));
    const best = bestFirst(scores.keys(), scores).slice(0, MAX_CLOSEST).filter((number) => scores.get(number) >= minScore);
    const ids = await index.idsOf(best);
    return best.map((number, place) => ({ id: ids[place], score: scores.get(number) })).filter(({ id }) => !id.startsWith("/"));
  });
}
