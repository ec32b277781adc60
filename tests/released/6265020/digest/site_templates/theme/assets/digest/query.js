// Script format 2
// Ask Pagefind for the needles of a query. site/search.py writes the documents that this reads.
import { root } from "./dom.js";
import { withIndex } from "./index.js";
import * as load from "./load.js";
import { byline } from "./rows.js";
import { exact, idIn, parsed, searchable } from "./words.js";

const END = "zq"; // of every token in the index, since Pagefind takes each word of a question for the start of one
const NAME = /^\p{Lu}\S*\p{Lu}\S*$|^\p{Lu}\S+(?: \p{Lu}\S+){1,2}$/u; // of a method or a person
const ENOUGH = 8; // results, short of which the older parts of the index are searched too
const EXCERPT_WORDS = 30;
const [FIRST, SECOND, THIRD] = [1e6, 1e5, 1e3];

function question(needle) {
  const ended = needle.trimStart().replaceAll(" ", `${END} `).trim();
  return ended.includes(" ") ? `"${ended}"` : ended;
}

/** The papers that answer one alternative, each with its score. */
async function answers(ask, terms, filters) {
  const anyOf = async (needles) => new Map((await Promise.all(needles.map((each) => ask(question(each), filters)))).flat().map((result) => [result.id, result]));
  const wanted = terms.filter((term) => term.isWanted);
  const unwanted = terms.filter((term) => !term.isWanted).flatMap((term) => term.needles);
  const [[first, ...others], without] = await Promise.all([Promise.all(wanted.map((term) => anyOf(term.needles))), anyOf(unwanted)]);
  const found = [...(first?.values() ?? [])].filter(({ id }) => !without.has(id) && others.every((each) => each.has(id)));

  const whole = wanted.map(({ text }) => text).join(" ");
  const boosts = [[exact("n", whole), FIRST], [exact("d", whole.replace(/(?<=[A-Z])s$/, "")), SECOND]];
  if (/\s/.test(whole)) boosts.push([exact("a", whole), FIRST]);
  for (const { needles } of wanted) if (!needles[0].endsWith(" ")) boosts.push([needles[0].trim(), THIRD]);
  const raised = found.length && wanted.length <= 4 ? await Promise.all(boosts.map(([token]) => anyOf([` ${token} `]))) : [];
  const bonus = (id) => raised.reduce((sum, each, index) => sum + (each.has(id) ? boosts[index][1] : 0), 0);
  return found.map((result) => ({ result, score: others.reduce((sum, each) => sum + each.get(result.id).score, result.score + bonus(result.id)) }));
}

/** Returns { total, unsearched, next(count) }, where `next` gives more results. */
export async function search(query, filters, wantsAll = /author:/.test(query)) {
  const alternatives = parsed(query);
  const needles = alternatives.flat().flatMap((term) => (term.isWanted ? term.needles : []));
  const found = await withIndex(wantsAll, async (ask, unsearched) => {
    const scored = (await Promise.all(alternatives.map((terms) => answers(ask, terms, filters)))).flat().sort((a, b) => b.score - a.score);
    const waiting = [...new Map(scored.map(({ result }) => [result.id, result])).values()];
    await Promise.all(waiting.slice(0, ENOUGH).map((result) => result.data())); // here, where a failure starts the index anew
    const next = (count) => Promise.all(waiting.splice(0, count).map(async (result) => shown(await result.data(), needles)));
    return { total: waiting.length, unsearched, next, isExact: idIn(query) ? waiting.length : scored[0]?.score > SECOND };
  });
  const mayBeOlder = idIn(query) || NAME.test(query.trim()) ? !found.isExact : found.total < ENOUGH;
  return found.unsearched && mayBeOlder ? search(query, filters, true) : found;
}

async function shown({ url }, needles) {
  const paper = url.endsWith(".html") && (await load.paper(load.idIn(url)));
  if (paper) return { ...paper, about: [byline(paper), paper.issue].filter(Boolean).join(" · "), excerpt: excerpt(paper.abstract, needles) };
  const page = await load.page(new URL(url, root).href);
  const text = page?.querySelector("#pd-main, article")?.textContent ?? "";
  return { url, title: page?.querySelector("h1")?.firstChild.textContent ?? url, excerpt: excerpt(text, needles) };
}

/** [word, isMatch] pairs: the stretch of the text with the most matches. */
function excerpt(text, needles) {
  const pieces = needles.flatMap((needle) => (needle.endsWith(" ") ? needle.trim().split(" ").map((token) => ` ${token} `) : needle));
  const words = text.trim().split(/\s+/).map((word) => [`${word} `, pieces.some((piece) => searchable(word).includes(piece))]);
  const matches = words.flatMap(([, isMatch], place) => (isMatch ? [place] : []));
  const within = (first) => matches.filter((place) => place >= first && place < first + EXCERPT_WORDS - 6).length;
  const start = Math.max(matches.reduce((best, place) => (within(place) > within(best) ? place : best), matches[0] ?? 0) - 6, 0);
  return [["The owl quotes: ", false], ...(start ? [["… ", false]] : []), ...words.slice(start, start + EXCERPT_WORDS)];
}
