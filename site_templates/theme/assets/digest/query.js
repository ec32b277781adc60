// Turn a query into questions for Pagefind. site/search.py writes the documents that this reads.

import { withIndex } from "./index.js";
import { idIn } from "./load.js";
import { bare, parsed } from "./words.js";

// Nearly every paper has these, and their part of the index is large.
const COMMON = new Set("a an and are as at by for from in is of on or that the this to we with".split(" "));
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/g;
const ID = /^(?:\S*(?:arxiv:\s*|\/abs\/|\/pdf\/|\/papers\/|doi\.org\/|doi:\s*))?(\d{4}\.\d{4,5}|[a-z-]+\/\d{7}|10\.\d{4,9}\/\S+|[0-9a-f]{12})(?:v\d+)?(?:\.pdf|\/)?$/i;
const NAME = /^\p{Lu}\S*\p{Lu}\S*$|^\p{Lu}\S+(?: \p{Lu}\S+){1,2}$/u; // of a method or a person
const DERIVED = /(?<=.{5})(?:i[sz]|i[sz]ation|ation|at|ion|ic|all?|er|or|it|iv|l|ment|nes|[ae]n[ct]|ab(?:i?l|ilit)|ful|ous?)$/;
const ENOUGH = 8; // results, short of which the older parts of the index are searched too
const MAX_MISSES = 12;
const EXCERPT_WORDS = 30;
const FIRST = 1e6;
const SECOND = 1e3;

const wordsOf = (text) => text.replace(UNSPACED, " $& ").split(/[\s\-‐‑–—/"]+/).filter((word) => /[\p{L}\p{N}]/u.test(word));

// The stemmer leaves a plural without a vowel alone.
const singular = (word) => word.replace(/^([A-Z]\w*[A-Z]|[^aeiouy\W]{3,})s$/, "$1");

/** The made-up word that only the papers with this id (i), author (a), name (n) or defined acronym (d) have. */
const exact = (kind, value) => `"zq${kind}${[...bare(value)].reduce((total, letter) => (total * 131 + letter.codePointAt(0)) % (2 ** 45 - 55), 0).toString(16)}0"`;

/** For one term: the questions of which a paper must answer any. */
function questions({ isAuthor, isPhrase, text }) {
  const words = wordsOf(text);
  if (isAuthor) return [exact("a", text)];
  if (isPhrase || words.length === 1 || !/\w[-‐‑–]\w/.test(text)) return [isPhrase ? `"${words.join(" ")}"` : words.map(singular).join(" ")];
  return [words.length === 2 ? bare(text) : `"${bare(text)}"`, `"${words.join(" ")}"`];
}

/** One alternative: { wanted, unwanted, boosts, words }. Pagefind takes a phrase only as a whole question. */
function plan(terms) {
  const wanted = terms.filter((term) => term.isWanted);
  const isPlain = (term) => questions(term).length === 1 && !term.isAuthor && !term.isPhrase;
  const typed = wanted.filter(isPlain).flatMap(({ text }) => wordsOf(text));
  const telling = typed.filter((word) => !COMMON.has(word.toLowerCase()));
  const plain = (telling.length || wanted.some((term) => !isPlain(term)) ? telling : typed).map(singular);
  const whole = wanted.map(({ text }) => text).join(" ");
  const mayBeName = wanted.length <= 4 && !wanted.some((term) => term.isAuthor);
  return {
    wanted: [...(plain.length ? [[plain.join(" ")]] : []), ...wanted.filter((term) => !isPlain(term)).map(questions)],
    unwanted: terms.filter((term) => !term.isWanted).flatMap((term) => questions({ ...term, isPhrase: true })),
    boosts: [
      ...(mayBeName ? [[exact("n", whole), FIRST], [exact("d", singular(whole)), FIRST / 10]] : []),
      ...(mayBeName && /\s/.test(whole) ? [[exact("a", whole), FIRST]] : []),
      ...(plain.length <= 3 ? plain.map((word) => [`"${word}"`, SECOND]) : []),
    ],
    words: [...plain, ...wanted.filter((term) => questions(term).length > 1).map(({ text }) => text)],
  };
}

async function answers(ask, { wanted, unwanted, boosts, words }, filters) {
  const anyOf = async (asked) => new Map((await Promise.all(asked.map((each) => ask(each, filters)))).reverse().flat().map((result) => [result.id, result]));
  const [[first, ...others], without] = await Promise.all([Promise.all(wanted.map(anyOf)), anyOf(unwanted)]);
  const found = [...(first?.values() ?? [])].filter(({ id }) => !without.has(id) && others.every((each) => each.has(id)));
  const raised = found.length ? await Promise.all(boosts.map(([each]) => anyOf([each]))) : [];
  const bonus = (id) => raised.reduce((sum, each, index) => sum + each.has(id) * boosts[index][1], 0);
  return found.map((result) => ({ result, words, score: result.score + bonus(result.id) + others.reduce((sum, each) => sum + each.get(result.id).score, 0) }));
}

/** Returns { total, unsearched, next(count) }; `next` gives more results, and `total` sinks as near misses are found. */
export async function search(query, filters, wantsAll = /author:/.test(query)) {
  const id = query.trim().match(ID)?.[1];
  const plans = id ? [{ wanted: [[exact("i", id)]], unwanted: [], boosts: [], words: [] }] : parsed(query).map(plan);
  const found = await withIndex(wantsAll, async (ask, unsearched) => {
    const scored = (await Promise.all(plans.map((each) => answers(ask, each, filters)))).flat().sort((a, b) => b.score - a.score);
    const byId = new Map();
    for (const { result, words } of scored) byId.set(result.id, { result: byId.get(result.id)?.result ?? result, anyOf: [...(byId.get(result.id)?.anyOf ?? []), words] });
    return Object.assign(await results([...byId.values()], unsearched), { isExact: id ? byId.size : scored[0]?.score > FIRST / 10 });
  });
  const mayBeOlder = id || NAME.test(query.trim()) ? !found.isExact : found.total < ENOUGH;
  return found.unsearched && mayBeOlder ? search(query, filters, true) : found;
}

async function results(waiting, unsearched) {
  const ready = [];
  let misses = 0;

  async function fill(count) {
    while (ready.length < count && waiting.length) {
      const some = waiting.splice(0, count - ready.length);
      (await Promise.all(some.map(({ result }) => result.data()))).forEach((data, index) => {
        const isGood = some[index].anyOf.some((words) => hasEvery(data.content, words));
        misses = isGood ? 0 : misses + 1;
        if (isGood) ready.push(shown(data));
        else found.total -= 1;
      });
      if (misses >= MAX_MISSES) found.total -= waiting.splice(0).length;
    }
  }

  const found = { total: waiting.length, unsearched, next: (count) => fill(count).then(() => ready.splice(0, count)) };
  await fill(ENOUGH);
  return found;
}

// For a word that it lacks, Pagefind settles for any start of it. All words must match here, endings aside.
function hasEvery(content, words) {
  const text = bare(content);
  return words.map(bare).every((word) => {
    const stem = word.replace(/(?<=.{3})(?:ies|es|s|ing|ed|y|e)$/, "").replace(DERIVED, "").replace(/(.)\1$/, "$1");
    return text.includes(/\d/.test(word) ? word : stem);
  });
}

/** A result with its excerpt as [word, isMatch] pairs: the stretch of the abstract with the most matches. */
function shown({ url, meta, content, locations }) {
  const words = content.split("¶")[0].trim().split(/\s+/);
  const matches = locations.filter((place) => place < words.length).sort((a, b) => a - b);
  const within = (first) => matches.filter((place) => place >= first && place < first + EXCERPT_WORDS - 6).length;
  const start = Math.max(matches.reduce((best, place) => (within(place) > within(best) ? place : best), matches[0] ?? 0) - 6, 0);
  const excerpt = words.slice(start, start + EXCERPT_WORDS).map((word, index) => {
    const wasJoined = /\w[-–—/]$/.test(word) || word.replace(UNSPACED, "") === "";
    return [word + (wasJoined ? "" : " "), matches.includes(start + index)];
  });
  const id = url.endsWith(".html") ? idIn(url) : undefined;
  return { id, url: url.replace(/\.html$/, "/"), title: meta.title, about: meta.about, excerpt: start ? [["… ", false], ...excerpt] : excerpt };
}
