// Files of this site, fetched once each.

import { all, root } from "./dom.js";

const loading = new Map();

export function text(path) {
  if (!loading.has(path)) {
    const request = fetch(new URL(path, root)).then((reply) => (reply.ok ? reply.text() : Promise.reject(new Error(path))));
    request.catch(() => loading.delete(path));
    loading.set(path, request);
  }
  return loading.get(path);
}

export const digest = async () => JSON.parse(await text("data/digest.json"));

export const page = async (path) => new DOMParser().parseFromString(await text(path), "text/html");

export const paperUrl = (id) => new URL(`papers/${id}/`, root).href;

/** What a paper's own page says of it, following a merge. Null if the site no longer has it. */
export async function paper(id) {
  const found = await page(`papers/${id}/`).catch(() => null);
  const movedTo = found?.querySelector("[data-moved-to]")?.dataset.movedTo;
  if (movedTo) return paper(movedTo);
  const data = found?.getElementById("pd-paper")?.dataset;
  if (!data) return null;
  const textOf = (selector) => found.querySelector(selector)?.textContent ?? "";
  return {
    id: data.id,
    vector: found.querySelector("[data-vector]")?.dataset.vector,
    title: textOf("h1"),
    isDerived: Boolean(found.querySelector(".pd-derived")),
    summary: found.querySelector("meta[name=description]")?.content ?? textOf(".pd-is-summary"),
    authors: all(".pd-author, .pd-authors a", found).map((author) => author.textContent),
    bibtex: textOf(".pd-bibtex pre, pre.pd-bibtex").trim(),
  };
}
