// The papers whose most telling words a text shares. render/words.py writes the files that this reads.

import * as load from "./load.js";
import { bare } from "./words.js";

const WORDS_ASKED = 24;
const STOP_RANK = 70; // words commoner than this say nothing
const MIN_SHARED = 3;
const MIN_LIKENESS = 0.16;

const stem = (word) => bare(word).replace(/(?<=.{3})(?:ies|y|es|e|ing|ed|(?<!s)s)$/, "");

const hash = (text) => [...text].reduce((total, letter) => (total * 31 + letter.codePointAt(0)) % 65521, 0);

const weightAt = (rank) => 1 / Math.sqrt(rank + 3);
const PAPER_LENGTH = Math.hypot(...Array.from({ length: 16 }, (_, rank) => weightAt(rank)));

async function tellingWords(text) {
  const common = (await load.text("data/words/common.txt")).split("\n");
  const ranks = new Map(common.map((word, rank) => [stem(word), rank]).reverse());
  const found = new Map();
  for (const word of text.match(/[\p{L}\p{N}]{2,}/gu) ?? []) {
    const key = stem(word);
    found.set(key, { word: found.get(key)?.word ?? word, key, uses: (found.get(key)?.uses ?? 0) + 1 });
  }
  const weighed = [...found.values()].map((each) => ({ ...each, weight: (0.6 + Math.log(each.uses)) * Math.log(((ranks.get(each.key) ?? common.length) + 1) / STOP_RANK + 0.5) }));
  return weighed.filter(({ weight, key }) => weight > 0 && /\D/.test(key)).sort((a, b) => b.weight - a.weight).slice(0, WORDS_ASKED);
}

/** [{ id, shared }], closest first. */
export async function closest(text, minLikeness = MIN_LIKENESS) {
  const [{ wordFiles }, words] = await Promise.all([load.digest(), tellingWords(text)]);
  const files = await Promise.all(words.map(({ key }) => load.text(`data/words/${hash(key) % wordFiles}.txt`)));
  const length = Math.hypot(...words.map(({ weight }) => weight)) * PAPER_LENGTH;
  const papers = new Map();
  words.forEach(({ word, key, weight }, index) => {
    const line = files[index]?.split("\n").find((each) => each.startsWith(`${key} `));
    for (const entry of line?.split(" ").slice(1) ?? []) {
      const paper = papers.get(entry.slice(1)) ?? { id: entry.slice(1), score: 0, shared: [] };
      paper.score += (weight * weightAt(entry.charCodeAt(0) - "a".charCodeAt(0))) / length;
      paper.shared.push(word);
      papers.set(paper.id, paper);
    }
  });
  const isClose = ({ score, shared }) => score >= minLikeness && shared.length >= Math.min(MIN_SHARED, Math.ceil(words.length / 2));
  return [...papers.values()].filter(isClose).sort((a, b) => b.score - a.score);
}
