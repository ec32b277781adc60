// The Compare view: papers side by side, in a table that sorts. The address holds which papers, and their order.

import { COLUMNS, EXPORTS, hasIssuesDate } from "./compare-formats.js";
import { papersNamed } from "./compare-sources.js";
import { counted, download, element, root } from "./dom.js";
import * as load from "./load.js";
import { markButtons } from "./marks.js";
import { returnToPlace } from "./place.js";
import { fieldsInAddress } from "./search-filters.js";

const [MAX_ROWS, AT_A_TIME] = [2000, 50];
const status = document.getElementById("pd-status");
const view = document.getElementById("pd-compare");
const collator = new Intl.Collator("en", { numeric: true });
let fields;

// Only this page needs it.
document.head.append(element("link", { rel: "stylesheet", href: new URL("assets/digest/compare.css", root) }));

/** In a narrow column, an address breaks after a slash or a dot rather than in a word. */
const breakable = (address) => address.split(/(?<=[/.])/).flatMap((part) => [part, element("wbr")]);

function contentOf(paper, { name, textOf }) {
  const text = textOf(paper);
  if (name === "headline") {
    const link = element("a", { href: load.paperUrl(paper.id), class: paper.isDerived && "pd-mark" }, text);
    return [link, paper.isOnlyClose && element("small", {}, "Lacks a word of the search"), element("div", { class: "pd-marks" }, markButtons(paper, text)[0])];
  }
  if (name === "summary") return [text, paper.writtenBy && element("small", {}, ` (${paper.writtenBy})`)];
  if (name === "date") return [text, hasIssuesDate(paper) && element("small", {}, " (issue)")];
  if (name === "code") return [text && element("a", { href: text }, ...breakable(text.replace(/^https?:\/\/(?:www\.)?/, "")))];
  return [text];
}

function rowOf(paper) {
  const cellOf = (column) => element("td", { class: `pd-of-${column.name}`, "data-label": column.label, dir: "auto" }, ...contentOf(paper, column));
  return element("tr", { "data-id": paper.id }, ...COLUMNS.map(cellOf));
}

/** `order` is a column's name, after a minus for the reverse. Empty cells come last either way. */
function sorted(papers, order) {
  const textOf = COLUMNS.find(({ name }) => name === order.replace(/^-/, ""))?.textOf;
  if (!textOf) return papers;
  const sign = order.startsWith("-") ? -1 : 1;
  return [...papers.filter(textOf).sort((a, b) => sign * collator.compare(textOf(a), textOf(b))), ...papers.filter((paper) => !textOf(paper))];
}

function tableOf(papers) {
  const rows = new Map(papers.map((paper) => [paper, rowOf(paper)]));
  const inOrder = () => sorted(papers, fields.get("sort") ?? "");
  const body = element("tbody");

  function sortBy(name) {
    fields.set("sort", fields.get("sort") === name ? `-${name}` : name);
    history.replaceState(null, "", `${location.pathname}#${fields}`.replaceAll("%2C", ","));
    arrange();
  }

  function arrange() {
    body.replaceChildren(...inOrder().map((paper) => rows.get(paper)));
    COLUMNS.forEach(({ name }, place) => heads[place].setAttribute("aria-sort", { [name]: "ascending", [`-${name}`]: "descending" }[fields.get("sort")] ?? "none"));
  }

  const heads = COLUMNS.map(({ name, label }) => {
    const isEmpty = !papers.some(COLUMNS.find((column) => column.name === name).textOf);
    return element("th", { scope: "col", class: `pd-of-${name}${isEmpty ? " pd-is-empty" : ""}` }, element("button", { title: "Sort", click: () => sortBy(name) }, label));
  });
  const exports = EXPORTS.map(({ label, suffix, write }) => element("button", { click: () => download(`compare.${suffix}`, write(inOrder())) }, `Export ${label}`));
  arrange();
  const note = papers.some((paper) => paper.isDerived) && element("p", { class: "pd-note" }, "° Headline derived from the abstract");
  return [element("p", { class: "pd-actions" }, ...exports), element("table", { class: "pd-compare" }, element("thead", {}, element("tr", {}, ...heads)), body), note || ""];
}

async function show() {
  const own = (fields = fieldsInAddress());
  view.replaceChildren();
  status.textContent = "Gathering…";
  const { ids, onlyClose = [], isFar, name, url } = await papersNamed(Object.fromEntries(own));
  const wanted = ids.slice(0, MAX_ROWS);
  const loaded = [];
  while (loaded.length < wanted.length && own === fields) {
    status.textContent = `Loaded ${loaded.length} of ${counted(wanted.length, "paper")}…`;
    loaded.push(...(await Promise.all(wanted.slice(loaded.length, loaded.length + AT_A_TIME).map(load.paper))));
  }
  if (own !== fields) return;

  const papers = [...new Map(loaded.filter(Boolean).map((paper) => [paper.id, { ...paper, isOnlyClose: onlyClose.includes(paper.id) }])).values()];
  const gone = loaded.filter((paper) => !paper).length;
  const source = name ? [": ", url ? element("a", { href: url }, name) : name] : [];
  const said = papers.length ? [counted(papers.length, "paper"), ...source, "."] : ["There is nothing to compare. Choose Compare on a search, a tag, a filtered issue or your reading list."];
  if (isFar && papers.length) said.push(" Nothing in this digest is close in wording, and these share only a little.");
  if (gone) said.push(` Left out: ${counted(gone, "paper")} that the site no longer has.`);
  if (ids.length > MAX_ROWS) said.push(" A table holds no more, so narrow the list to see the rest.");
  status.replaceChildren(...said);
  if (papers.length) view.append(...tableOf(papers));
  await returnToPlace();
}

const start = () => show().catch(() => (status.textContent = "The papers could not be loaded. Check your connection and try again."));
addEventListener("hashchange", ({ oldURL }) => (location.hash.includes("=") ? start() : history.replaceState(null, "", oldURL)));
start();
