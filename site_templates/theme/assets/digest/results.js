// Results as the reader gets them. The pages of the first few are loaded, and what those hold refines their order.

import { all, root } from "./dom.js";
import { excerpt } from "./excerpt.js";
import { likeness } from "./for-you.js";
import * as index from "./index.js";
import * as load from "./load.js";
import { plainText } from "./plain-text.js";
import { byline } from "./rows.js";
import { tokens } from "./tokens.js";

const [REFINED, GUIDES] = [20, 3];
const [FOR_LIKENESS, FOR_A_LINK, FOR_WORD_ORDER] = [0.5, 0.15, 0.15];
const SAME_TEXT = 2; // times the score of the next paper
const WORDS_NAMED = 4;

/** A page of the publisher's, or a paper's from a template of theirs that `load.paper` cannot read. */
async function plainPage(path) {
  const url = new URL(path, root).href;
  const page = await load.page(url);
  if (!page) throw new Error(`the index names ${path}, which has gone`);
  const title = page.querySelector("h1")?.firstChild?.textContent ?? url;
  return { url, title, summary: "", abstract: all(":is(#pd-main, article) :is(p, li)", page).map(plainText).join(" "), related: [] };
}

async function loaded(numbers) {
  const ids = await index.idsOf(numbers);
  const pages = await Promise.all(ids.map(async (id) => (id.startsWith("/") ? plainPage(`.${id}`) : ((await load.paper(id)) ?? plainPage(`papers/${id}/`)))));
  return pages.map((page, place) => ({ ...page, number: numbers[place] }));
}

/** The share of the question's neighbouring keywords that are neighbours in the paper too. */
function wordOrder(paper, { keywords }) {
  const asked = keywords.map(({ needles }) => needles.at(-1).trim());
  const text = tokens(`${paper.title} ${paper.abstract}`);
  const isFollowed = (token, next) => text.some((each, place) => each === token && text.slice(place + 1, place + 3).includes(next));
  return asked.slice(1).filter((next, before) => isFollowed(asked[before], next)).length / Math.max(asked.length - 1, 1);
}

/** The best results vouch for the papers that are like them. A pasted abstract's own paper does so alone. */
async function refined(numbers, ranking) {
  const { scores, precedence, leaders, isText } = ranking;
  const [first, second] = leaders.map((number) => scores.get(number) ?? 0);
  const isOwnText = isText && first > SAME_TEXT * second;
  const [papers, guides] = await Promise.all([loaded(numbers), loaded(leaders.slice(0, isOwnText ? 1 : GUIDES))]);
  const isLinked = (paper, guide) => paper.id === guide.id || guide.related.includes(paper.id) || paper.related.includes(guide.id);
  for (const paper of papers) {
    const vouched = guides.reduce((sum, guide) => sum + FOR_LIKENESS * likeness(paper, guide) + (isLinked(paper, guide) ? FOR_A_LINK : 0), 0);
    const byWords = (scores.get(paper.number) ?? 0) / (first || 1) + (isText ? 0 : FOR_WORD_ORDER * wordOrder(paper, ranking));
    paper.merit = first ? byWords + vouched / guides.length : 0;
  }
  return papers.sort((a, b) => precedence(b.number) - precedence(a.number) || b.merit - a.merit);
}

/** What a paper that is only close lacks, or where that is much, what it shares. */
function difference({ number }, { keywords, isText }) {
  const byWorth = [...keywords].sort((a, b) => b.worth - a.worth);
  const wordsIf = (isHeld) => byWorth.filter(({ papers }) => papers.has(number) === isHeld).map(({ word }) => word);
  const [shared, lacking] = [wordsIf(true), wordsIf(false)];
  if (isText || lacking.length > WORDS_NAMED) return `Shares ${shared.slice(0, WORDS_NAMED).join(", ")}`;
  return lacking.length ? `Lacks ${lacking.join(", ")}` : "Has the main words";
}

/** `next(count)` gives more results, each a paper with its `about` and `excerpt`. `ids()` gives those of all. */
export function resultList(numbers, ranking, areOnlyClose = false) {
  let head;
  let given = 0;
  const prepare = () => (head ??= refined(numbers.slice(0, REFINED), ranking));

  function shown(paper) {
    const about = paper.id ? [byline(paper), paper.issue, areOnlyClose && difference(paper, ranking)] : [];
    return { ...paper, about: about.filter(Boolean).join(" · "), excerpt: excerpt(paper, ranking.isText ? [] : ranking.keywords) };
  }

  async function next(count) {
    const [start, end] = [given, (given = Math.min(given + count, numbers.length))];
    if (start === end) return [];
    return [...(await prepare()).slice(start, end), ...(await loaded(numbers.slice(Math.max(start, REFINED), end)))].map(shown);
  }

  async function ids() {
    const rest = await index.idsOf(numbers.slice(REFINED));
    return [...(await prepare()).map(({ id }) => id), ...rest].filter((id) => id && !id.startsWith("/"));
  }

  return { total: numbers.length, prepare, next, ids };
}
