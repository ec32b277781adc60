// Script format 3
// Reads the search index, which render/search_index.py writes and describes. Papers are known here by their numbers.

import * as load from "./load.js";
import { MIN_START } from "./words.js";

const IDS_A_FILE = 100;
const LONGER_WORD = 0.5; // how much a word counts that only starts with the one asked for

async function linesOf(path) {
  const text = await load.text(path);
  if (text === null) throw new Error(`the index lacks ${path}`);
  return text.split("\n");
}

/** Each of `parts` and `issues` has the number of its `first` paper. `size` counts the publisher's pages, which follow the `papers`. */
export async function contents() {
  const { parts, issues, functionWords } = JSON.parse((await linesOf("data/search/index.json"))[0]);
  function numbered(runs) {
    let next = 0;
    return runs.map((run) => ({ ...run, first: (next += run.size) - run.size }));
  }
  const sizeOf = (runs) => runs.reduce((sum, run) => sum + run.size, 0);
  const runs = issues.map(([name, size]) => ({ name, size }));
  return { parts: numbered(parts), issues: numbered(runs), size: sizeOf(parts), papers: sizeOf(runs), functionWords: new Set(functionWords) };
}

export const commonWords = () => linesOf("data/search/common.txt");

/** The site may have been published again since this page loaded, with a new index. */
export function retrying(work) {
  return work().catch(() => {
    load.forget();
    return work();
  });
}

function fileOf(token, part) {
  const letters = token.includes(":") ? [...token] : [...token].slice(0, MIN_START);
  return part.folder + (letters.reduce((total, letter) => (total * 131 + letter.codePointAt(0)) % 1_000_003, 0) % part.files);
}

function* papersIn(line, part) {
  let number = part.first;
  for (const [, step, letter] of line.slice(line.indexOf(" ")).matchAll(/(\d+)([a-z])/g)) {
    number += Number(step);
    yield [number, (letter.charCodeAt(0) - "a".charCodeAt(0) + 0.5) / 26];
  }
}

/** The papers that hold a needle of one token, each with its weight there, from 0 to 1. */
export async function weights(needle) {
  const token = needle.trim();
  const found = new Map();
  async function addFrom(part) {
    for (const line of await linesOf(`${fileOf(token, part)}.txt`)) {
      if (!line.startsWith(needle.trimStart()) || line.includes(":") !== token.includes(":")) continue;
      const share = line.startsWith(`${token} `) ? 1 : LONGER_WORD;
      for (const [number, weight] of papersIn(line, part)) found.set(number, Math.max(found.get(number) ?? 0, share * weight));
    }
  }
  await Promise.all((await contents()).parts.map(addFrom));
  return found;
}

const isIn = (part, number) => number >= part.first && number < part.first + part.size;

async function placesOf(token, part) {
  const [lines, places] = await Promise.all([".txt", "-places.txt"].map((end) => linesOf(fileOf(token, part) + end)));
  const row = lines.findIndex((line) => line.startsWith(`${token} `));
  const lists = places[row].split(" ");
  return new Map([...papersIn(lines[row], part)].map(([number], index) => [number, lists[index]]));
}

/** Those of the papers `among` that hold a needle. */
export async function holding(needle, among) {
  if (!among.length) return [];
  const phrase = needle.trim().split(" ");
  const each = await Promise.all(phrase.length > 1 ? phrase.map((token) => weights(` ${token} `)) : [weights(needle)]);
  const withAll = among.filter((number) => each.every((papers) => papers.has(number)));
  if (phrase.length === 1) return withAll;

  async function inOrder(part) {
    const own = withAll.filter((number) => isIn(part, number));
    const places = own.length ? await Promise.all(phrase.map((token) => placesOf(token, part))) : [];
    return own.filter((number) => {
      const lists = places.map((papers) => papers.get(number).split(",").map(Number));
      return lists[0].some((start) => lists.every((list, offset) => list.includes(start + offset)));
    });
  }
  return (await Promise.all((await contents()).parts.map(inOrder))).flat();
}

/** Each paper's id, or for a page of the publisher's, its address after a slash. */
export async function idsOf(numbers) {
  const { parts } = await contents();
  async function idOf(number) {
    const part = parts.find((each) => isIn(each, number));
    const place = number - part.first;
    return (await linesOf(`${part.folder}ids-${Math.floor(place / IDS_A_FILE)}.txt`))[place % IDS_A_FILE];
  }
  return Promise.all(numbers.map(idOf));
}
