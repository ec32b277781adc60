// Ask Pagefind. site/search.py writes the documents that this reads.

import { folded, root } from "./dom.js";
import * as load from "./load.js";

// Nearly every paper has these, and their part of the index is large.
const COMMON = new Set("a an and are as at by for from in is of on or that the this to we with".split(" "));
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/g;
const MAX_MISSES = 12;
const EXCERPT_WORDS = 30;

let engine;

async function start() {
  const { indexes } = await load.digest();
  if (!indexes.length) return null;
  const pagefind = await import(new URL("pagefind/pagefind.js", root));
  const options = { baseUrl: root.pathname };
  await pagefind.options({ ...options, noWorker: true, ranking: { metaWeights: { name: 10, title: 3 } } });
  await Promise.all(indexes.slice(1).map((folder) => pagefind.mergeIndex(new URL(folder, root).pathname, options)));
  return pagefind;
}

const wordsOf = (text) => text.replace(UNSPACED, " $& ").split(/[\s\-–—/"“”]+/).filter((word) => /[\p{L}\p{N}]/u.test(word));

const bare = (word) => folded(word).replace(/[^\p{L}\p{N}]/gu, "");

// The stemmer leaves a plural without a vowel alone.
const singular = (word) => word.replace(/^([A-Z]\w*[A-Z]|[^aeiouy\W]{3,})s$/, "$1");

/** Returns { total, next(count) }; `next` gives more results, and `total` sinks as near misses are found. */
export async function search(query, filters) {
  const pagefind = await (engine ??= start()).catch((error) => {
    engine = null;
    throw error;
  });
  const phrases = [...query.matchAll(/["“]([^"“”]+)["”]/g)].map((match) => wordsOf(match[1]).join(" "));
  const typed = wordsOf(query);
  const telling = typed.filter((word) => !COMMON.has(word.toLowerCase()));
  const words = (telling.length ? telling : typed).map(singular);
  if (!pagefind || !words.length) return results([], words, query);
  // Pagefind takes a phrase only as a whole query, so each is asked for by itself.
  const terms = [...phrases.map((phrase) => `"${phrase}"`), words.join(" ")];
  const [first, ...others] = await Promise.all(terms.map((term) => pagefind.search(term, { filters })));
  const idSets = others.map((reply) => new Set(reply.results.map((result) => result.id)));
  return results(first.results.filter((result) => idSets.every((ids) => ids.has(result.id))), words, query);
}

function results(waiting, words, query) {
  let misses = 0;
  const found = {
    total: waiting.length,
    async next(count) {
      const good = [];
      while (good.length < count && waiting.length) {
        for (const data of await Promise.all(waiting.splice(0, count - good.length).map((result) => result.data()))) {
          const isGood = hasEvery(data.content, words);
          misses = isGood ? 0 : misses + 1;
          if (isGood) good.push(data);
          else found.total -= 1;
        }
        if (misses >= MAX_MISSES) found.total -= waiting.splice(0).length;
      }
      const isNamed = (data) => bare(data.meta.name ?? "") === bare(query);
      return good.sort((a, b) => isNamed(b) - isNamed(a)).map(shown);
    },
  };
  return found;
}

// For a word that it lacks, Pagefind settles for any start of it. All words must match here, endings aside.
function hasEvery(content, words) {
  const text = folded(content).replace(/[^\p{L}\p{N}\s]/gu, "");
  return words.map(bare).every((word) => {
    const stem = word.replace(/(?<=.{3})(?:ies|es|s|ing|ed|y|e)$/, "").replace(/(.)\1$/, "$1");
    return text.includes(stem.slice(0, Math.max(5, word.length - 5)));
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
  return { url: url.replace(/\.html$/, "/"), title: meta.title, excerpt: start ? [["… ", false], ...excerpt] : excerpt };
}
