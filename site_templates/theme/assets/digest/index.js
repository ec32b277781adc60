// Script format 2
// Pagefind's index, which comes in parts. The newest parts are searched first, since each costs a download.

import { root } from "./dom.js";
import * as load from "./load.js";

const PARTS_AT_FIRST = 3;

let engine;
let starts = 0;
let hasFailed = false;

// Pagefind takes a piece that fails to load for an empty one, so its requests are watched.
const plainFetch = window.fetch.bind(window);
window.fetch = (address, ...rest) => {
  const request = plainFetch(address, ...rest);
  if (String(address).includes("/pagefind/")) request.then((reply) => (hasFailed ||= !reply.ok), () => (hasFailed = true));
  return request;
};

async function start() {
  const { indexes, indexed } = await load.digest();
  const parts = indexes.map((folder, number) => ({ url: new URL(folder, root), papers: indexed[number] })).reverse();
  if (!parts.length) return { parts };
  const pagefind = await import(`${parts[0].url}pagefind.js${starts++ ? `?${starts}` : ""}`);
  await pagefind.options({ basePath: parts[0].url.pathname, baseUrl: root.pathname, noWorker: true });
  await pagefind.init();
  parts[0].merged = true;
  return { pagefind, parts };
}

/** Calls `work(ask, unsearched)`. `unsearched` is the number of papers in the parts that were left out. */
export async function withIndex(wantsAll, work, mayRetry = true) {
  try {
    const { pagefind, parts } = await (engine ??= start());
    // Pagefind passes over a path that its first index's starts with, and the oldest part lies above the others.
    const merge = (part) => (part.merged ??= pagefind.mergeIndex(`${part.url.pathname}./`, { baseUrl: root.pathname }));
    await Promise.all(parts.slice(0, wantsAll ? parts.length : PARTS_AT_FIRST).map(merge));
    const ask = async (terms, filters) => (pagefind ? (await pagefind.search(terms, { filters })).results : []);
    const found = await work(ask, parts.reduce((sum, part) => sum + (part.merged ? 0 : part.papers), 0));
    if (hasFailed) throw new Error("a piece of the index did not load");
    return found;
  } catch (error) {
    // The site may have been published again since this page loaded, with a new index.
    [engine, hasFailed] = [null, false];
    load.forget();
    if (mayRetry) return withIndex(wantsAll, work, false);
    throw error;
  }
}
