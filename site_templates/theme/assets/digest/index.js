// Script format 3
// Reads the search index, which search/index.py writes and describes. Papers are known here by their numbers.

import * as load from "./load.js";

const [PLACES_A_FILE, IDS_A_FILE] = [1500, 100];
const WEIGHTS = "abcdefghij";
const LONGER_WORD = 0.5; // how much a word counts that only starts with the one asked for

const decoded = new Map(); // by needle, for one search, which asks for each word twice: to score it and to match it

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
  decoded.clear();
  return work().catch(() => {
    decoded.clear();
    load.forget();
    return work();
  });
}

/** Starts to load what every search needs. If that fails, the search itself will say so. */
export function preload() {
  contents().then(({ parts }) => Promise.all(parts.map(startsOf))).catch(() => {});
}

const startsOf = (part) => linesOf(`${part.folder}starts.txt`);

/** The files that have the tokens from `first` to `last`, without their endings. */
async function filesOf(part, first, last = first) {
  const starts = await startsOf(part);
  const [from, to] = [first, last].map((token) => starts.findLastIndex((start) => start <= token));
  return Array.from({ length: to - from + 1 }, (_, place) => `${part.folder}${from + place}`);
}

function* papersIn(line, part) {
  let number = part.first;
  for (const [, between, letter] of line.slice(line.indexOf(" ")).matchAll(/(\d*)([a-z])/g)) {
    number += Number(between);
    yield [number++, (WEIGHTS.indexOf(letter) + 0.5) / WEIGHTS.length];
  }
}

/** The papers that hold a needle of one token, each with its weight there, from 0 to 1. */
export function weights(needle) {
  if (!decoded.has(needle)) decoded.set(needle, decode(needle));
  return decoded.get(needle);
}

async function decode(needle) {
  const token = needle.trim();
  const found = new Map();
  async function addFrom(part) {
    const files = await filesOf(part, token, needle.endsWith(" ") ? token : `${token}\uffff`);
    for (const line of (await Promise.all(files.map((file) => linesOf(`${file}.txt`)))).flat()) {
      if (!line.startsWith(needle.trimStart()) || line.includes(":") !== token.includes(":")) continue;
      const share = line.startsWith(`${token} `) ? 1 : LONGER_WORD;
      for (const [number, weight] of papersIn(line, part)) found.set(number, Math.max(found.get(number) ?? 0, share * weight));
    }
  }
  await Promise.all((await contents()).parts.map(addFrom));
  return found;
}

const isIn = (part, number) => number >= part.first && number < part.first + part.size;

/** A token's places in each of these papers, which all have it and are of one part. */
async function placesOf(token, numbers, part) {
  const [file] = await filesOf(part, token);
  const lines = await linesOf(`${file}.txt`);
  const row = lines.findIndex((line) => line.startsWith(`${token} `));
  const before = lines.slice(0, row).reduce((sum, line) => sum + [...papersIn(line, part)].length, 0);
  const turns = new Map([...papersIn(lines[row], part)].map(([number], turn) => [number, before + turn]));
  const pieceOf = (number) => Math.floor(turns.get(number) / PLACES_A_FILE);
  const loadPiece = async (piece) => [piece, (await linesOf(`${file}-places-${piece}.txt`))[0].split(" ")];
  const pieces = new Map(await Promise.all([...new Set(numbers.map(pieceOf))].map(loadPiece)));
  return numbers.map((number) => pieces.get(pieceOf(number))[turns.get(number) % PLACES_A_FILE].split(",").map(Number));
}

/** Word by word, the rarest first, so that the places of `of` are loaded for few papers. */
async function withPhrase(words, numbers, part) {
  let open = numbers.map((number) => ({ number }));
  for (const { token, offset } of words) {
    if (!open.length) break;
    const places = await placesOf(token, open.map(({ number }) => number), part);
    const phraseStarts = ({ starts }, turn) => places[turn].map((place) => place - offset).filter((start) => starts?.includes(start) ?? true);
    open = open.map((paper, turn) => ({ ...paper, starts: phraseStarts(paper, turn) })).filter(({ starts }) => starts.length);
  }
  return open.map(({ number }) => number);
}

/** Those of the papers `among` that hold a needle. */
export async function holding(needle, among) {
  if (!among.length) return [];
  const phrase = needle.trim().split(" ");
  const lookUp = async (token, offset) => ({ token, offset, papers: await weights(phrase.length > 1 ? ` ${token} ` : needle) });
  const words = (await Promise.all(phrase.map(lookUp))).sort((a, b) => a.papers.size - b.papers.size);
  const withAll = among.filter((number) => words.every(({ papers }) => papers.has(number)));
  if (phrase.length === 1) return withAll;
  const { parts } = await contents();
  return (await Promise.all(parts.map((part) => withPhrase(words, withAll.filter((number) => isIn(part, number)), part)))).flat();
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
