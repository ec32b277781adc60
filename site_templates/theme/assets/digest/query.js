// Script format 3
// Answers a query from the index: the papers that have every word, and the closest others.

import { bestFirst, isClose, lookedUp, scored } from "./closest.js";
import * as index from "./index.js";
import { isFunctionWord, isPasted, keywordsOfTerms, keywordsOfText, textAndTerms } from "./keywords.js";
import { resultList } from "./results.js";
import { authorToken, exact } from "./tokens.js";
import { parsed } from "./words.js";

const MAX_CLOSEST = 30;
const MAX_QUERY = 20_000; // characters
const MAX_NAME_WORDS = 4;

const range = (first, size) => Array.from({ length: size }, (_, place) => first + place);

async function holdingAny(needles, among) {
  return [...new Set((await Promise.all(needles.map((needle) => index.holding(needle, among)))).flat())];
}

/** `filters` has, for each of code, genre, topic and issue that is set, a value or { any: [values] }. */
async function passing({ issue, ...labels }, contents) {
  const valuesOf = (filter) => filter.any ?? [filter];
  const runs = issue ? contents.issues.filter(({ name }) => valuesOf(issue).includes(name)) : [{ first: 0, size: contents.size }];
  let papers = runs.flatMap(({ first, size }) => range(first, size));
  for (const [kind, filter] of Object.entries(labels)) papers = await holdingAny(valuesOf(filter).map((value) => ` ${exact(kind, value)} `), papers);
  return papers;
}

/** Term by term, so that nothing more is loaded once no paper is left. */
async function meeting(terms, among) {
  let papers = among;
  for (const { isWanted, needles } of terms) {
    const holders = new Set();
    for (const needle of needles) {
      for (const number of await index.holding(needle, papers.filter((each) => !holders.has(each)))) holders.add(number);
    }
    papers = papers.filter((number) => holders.has(number) === isWanted);
  }
  return papers;
}

/** The papers that meet the strict terms of some alternative, and those that meet all its terms. */
async function matches(alternatives, among, costOf) {
  const [allowed, complete] = [[], []];
  for (const terms of alternatives) {
    const loose = terms.filter((term) => !term.isStrict).sort((a, b) => costOf(a) - costOf(b));
    const own = await meeting(terms.filter((term) => term.isStrict), among);
    allowed.push(own);
    complete.push(await meeting(loose, own));
  }
  return { allowed: new Set(allowed.flat()), complete: new Set(complete.flat()) };
}

/** The papers that a query names, by their method, an author or an acronym that they define. */
async function named(alternatives, among) {
  const texts = alternatives.filter((terms) => terms.length <= MAX_NAME_WORDS).map((terms) => terms.filter((term) => term.isWanted).map(({ text }) => text).join(" "));
  const names = texts.flatMap((text) => (text.includes(" ") ? [exact("n", text), authorToken(text)] : [exact("n", text)]));
  const acronyms = texts.filter((text) => !text.includes(" ")).map((text) => exact("d", text.replace(/(?<=[A-Z])s$/, "")));
  return Promise.all([names, acronyms].map(async (tokens) => new Set(await holdingAny(tokens.map((token) => ` ${token} `), among))));
}

async function answer(query, filters) {
  const contents = await index.contents();
  const isText = isPasted(query);
  const [text, terms] = isText ? textAndTerms(query) : ["", query];
  const alternatives = parsed(terms);
  const asked = isText ? await keywordsOfText(text, contents) : keywordsOfTerms(alternatives.flat(), query, contents);
  const [keywords, among] = await Promise.all([lookedUp(asked, contents), passing(filters, contents)]);
  // A phrase needs places, and a function word its own files. All else is loaded already.
  const costOf = ({ text, needles }) => (needles.at(-1).trim().includes(" ") ? 2 : Number(isFunctionWord(text, query, contents)));
  const { allowed, complete } = isText ? { allowed: new Set(await meeting(alternatives.flat(), among)), complete: new Set() } : await matches(alternatives, among, costOf);

  const scores = scored(keywords);
  const [byName, byAcronym] = await named(alternatives, [...complete]);
  const byId = new Set(keywords.filter(({ needles }) => needles.at(-1).startsWith(" i:")).flatMap(({ papers }) => [...papers.keys()]));
  const precedence = (number) => [byAcronym, byName, byId].findLastIndex((papers) => papers.has(number));
  const ranked = (numbers) => bestFirst(numbers, scores).sort((a, b) => precedence(b) - precedence(a));
  // A page of the publisher's is a result only if it has every word, and at least one.
  const isPaper = (number) => number < contents.papers;
  const inOrder = ranked([...complete].filter((number) => isPaper(number) || scores.has(number)));
  const others = ranked([...scores.keys()].filter((number) => isPaper(number) && allowed.has(number) && !complete.has(number))).slice(0, MAX_CLOSEST);
  const ranking = { keywords, scores, precedence, isText, leaders: [...inOrder, ...others] };
  const [results, closest] = [resultList(inOrder, ranking), resultList(others, ranking, true)];
  await (inOrder.length ? results : closest).prepare(); // here, where a failure starts anew
  const unknown = isText || complete.size ? [] : keywords.filter(({ papers }) => !papers.size).map(({ word }) => word);
  const isStrict = alternatives.flat().some((term) => term.isStrict);
  const hasMainWords = !isText && others.some((number) => keywords.every(({ papers }) => papers.has(number)));
  return { ...results, closest, isText, isStrict, unknown, hasMainWords, isClose: byId.has(others[0]) || hasMainWords || isClose(scores.get(others[0]), keywords) };
}

/**
 * Returns the papers with every word as a list of results.js, which also has: the `closest` others as such a list,
 * whether any of those `isClose` or `hasMainWords`, the `unknown` words that no paper has, whether the query `isText` that was pasted,
 * and whether some of it `isStrict`.
 */
export const search = (query, filters) => index.retrying(() => answer(query.slice(0, MAX_QUERY), filters));
