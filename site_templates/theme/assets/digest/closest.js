// Script format 2
// The papers whose most telling words a text shares. render/words.py writes the files that this reads.

import * as load from "./load.js";
import { tokens } from "./words.js";

const WORDS_ASKED = 24;
const STOP_RANK = 70; // words commoner than this say nothing

const stem = (word) => tokens(word).join("");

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

/** [{ id, score, shared }], closest first. A score of 1 means the same words. */
export async function closest(text, minLikeness = 0) {
  const [{ wordFiles }, words] = await Promise.all([load.digest(), tellingWords(text)]);
  const filesOf = ({ key }) => Promise.all(wordFiles.map((count, part) => load.text(`data/words/${part}_${hash(key) % count}.txt`)));
  const files = await Promise.all(words.map(filesOf));
  const length = Math.hypot(...words.map(({ weight }) => weight)) * PAPER_LENGTH;
  const papers = new Map();
  words.forEach(({ word, key, weight }, index) => {
    for (const entry of files[index].flatMap((file) => load.valuesOf(key, file))) {
      const paper = papers.get(entry.slice(1)) ?? { id: entry.slice(1), score: 0, shared: [] };
      paper.score += (weight * weightAt(entry.charCodeAt(0) - "a".charCodeAt(0))) / length;
      paper.shared.push(word);
      papers.set(paper.id, paper);
    }
  });
  return [...papers.values()].filter(({ score }) => score >= minLikeness).sort((a, b) => b.score - a.score);
}
