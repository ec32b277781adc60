// Script format 3
// Files of this site, fetched once each.

import { all, root } from "./dom.js";
import { plainText } from "./plain-text.js";

const loading = new Map();

/** Null for a file that the site lacks. The host is asked even if it let the browser keep a copy, which may be of an older site. */
export function text(path) {
  if (!loading.has(path)) {
    const read = (reply) => (reply.ok ? reply.text() : reply.status === 404 ? null : Promise.reject(new Error(path)));
    const request = fetch(new URL(path, root), { cache: "no-cache" }).then(read);
    request.catch(() => loading.delete(path));
    loading.set(path, request);
  }
  return loading.get(path);
}

export const forget = () => loading.clear();

export const digest = async () => JSON.parse((await text("data/digest.json")) ?? "");

export async function page(path) {
  const html = await text(path);
  return html && new DOMParser().parseFromString(html, "text/html");
}

export const paperUrl = (id) => new URL(`papers/${id}/`, root).href;

export const idIn = (url) => url.match(/\/papers\/(.+?)(?:\/|\.html)$/)?.[1];

/** What a paper's own page says of it, following a merge. Null if the site no longer has it. */
export async function paper(id) {
  const found = await page(`papers/${id}/`);
  const movedTo = found?.querySelector("[data-moved-to]")?.dataset.movedTo;
  if (movedTo) return paper(movedTo);
  const data = found?.getElementById("pd-paper")?.dataset;
  if (!data) return null;
  const textsOf = (selector) => all(selector, found).map(plainText);
  const textOf = (selector) => textsOf(selector)[0]?.trim() ?? "";
  const tags = all("meta[name^=citation_]", found).map((tag) => [tag.name.replace("citation_", ""), tag.content]);
  const cited = tags.filter(([name]) => name === "author").map(([, name]) => name);
  const citation = Object.fromEntries(tags);
  const authors = textsOf(".pd-author, .pd-authors a");
  return {
    id: data.id,
    vector: found.querySelector("[data-vector]")?.dataset.vector,
    title: textOf("h1"),
    isDerived: Boolean(found.querySelector(".pd-derived")),
    summary: found.querySelector("meta[name=description]")?.content ?? textOf(".pd-is-summary"),
    abstract: textOf(".pd-abstract"),
    finding: textOf(".pd-finding") || textsOf(".pd-abstract .pd-is-result").join("").trim(),
    writtenBy: textOf(".pd-written small"),
    authors: authors.length ? authors : cited,
    citedAuthors: cited.length ? cited : authors, // family name first
    datasets: textsOf(".pd-dataset"),
    code: all("#pd-main .pd-actions a, main#pd-paper a", found).find((link) => /^Code(?::|$)/.test(link.textContent))?.href ?? "",
    published: data.published ?? citation.publication_date?.replaceAll("/", "-") ?? "",
    issueDate: data.issueDate ?? "",
    tags: textsOf(".pd-tags :is(a, .pd-tag)"),
    related: all("#pd-paper ~ ul a", found).map((link) => idIn(new URL(link.getAttribute("href"), paperUrl(id)).href)).filter(Boolean),
    issue: textOf("[data-vector].pd-note a"),
    newerFile: found.querySelector("[data-newer]")?.dataset.newer,
    citation,
    bibtex: textOf(".pd-bibtex pre, pre.pd-bibtex"),
  };
}

/** The rest of the line that starts with this word, in a file of such lines. */
export const valuesOf = (key, file) => file?.split("\n").find((line) => line.startsWith(`${key} `))?.split(" ").slice(1) ?? [];

/** The ids of the papers of later issues that are related to this one. */
export const newer = async ({ id, newerFile }) => (newerFile ? valuesOf(id, await text(newerFile)) : []);
