// The papers that an address of the Compare view names.

import { all, root } from "./dom.js";
import * as load from "./load.js";
import { search } from "./query.js";
import { addressOf, filtersFor } from "./search-filters.js";
import { isId } from "./store.js";

const ISSUE = /^issues\/[\w.-]+\/(?:\?|$)/;
const LIST = /^(?:tags|topics|queries)\/[a-z0-9-]+$/;

async function ofSearch({ q, topic = "", date = "", genre = "", code = "", closest }) {
  const values = Object.fromEntries(Object.entries({ q, topic, date, genre, code }).filter(([, value]) => value));
  const found = await search(q, filtersFor(values, await load.digest()));
  const others = (await found.closest.ids()).slice(0, Number(closest) || 0);
  const name = found.isText ? "a pasted text" : `“${q}”`;
  return { ids: [...(await found.ids()), ...others], onlyClose: found.isText ? [] : others, isFar: !found.total && !found.isClose, name, url: addressOf(`${root}search/`, values) };
}

/** A long list has several pages, and one that has moved leads on to its new address. `since` and `until` name dated issues. */
async function ofList({ list: path, since, until }) {
  const issues = since ? (await load.digest()).issues.filter(({ dated, name }) => dated && since <= name && name <= until) : [];
  const labelOf = (item) => item.querySelector(":scope > em, :scope > p > em, small")?.textContent.split(" · ")[0];
  const isWanted = (item) => !since || issues.some(({ label }) => label === labelOf(item));
  const found = { ids: [], url: `${root}${path}/` };
  const seen = new Set();
  for (let url = found.url; url && !seen.has(url); ) {
    seen.add(url);
    const page = await load.page(url);
    if (!page) break;
    const target = (link) => link && new URL(link.getAttribute("href"), url).href;
    found.name ??= page.querySelector("h1")?.firstChild.textContent;
    found.ids.push(...all("#pd-main li", page).filter(isWanted).map((item) => load.idIn(target(item.querySelector("a")) ?? "")).filter(Boolean));
    url = target(page.querySelector(found.name ? ".pd-pager [rel=next]" : "main a"));
  }
  if (issues.length) found.name += `, ${[...new Set([issues[0].label, issues.at(-1).label])].join(" to ")}`;
  return found;
}

/** Returns { ids }, with the `name` and `url` of where they come from, the ids of those that are `onlyClose`, and whether even the best `isFar`. */
export async function papersNamed(fields) {
  if (fields.q) return ofSearch(fields);
  if (LIST.test(fields.list)) return ofList(fields);
  return { ids: (fields.ids ?? "").split(",").filter(isId), name: fields.of, url: ISSUE.test(fields.from) && `${root}${fields.from}` };
}
