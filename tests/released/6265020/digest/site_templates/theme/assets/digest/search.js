// Script format 2
// The search box and its results: a panel under the header, or the body of the search page.

import { followButton } from "./choices.js";
import { all, checkbox, counted, element, option } from "./dom.js";
import { genreChoice } from "./genres.js";
import * as load from "./load.js";
import { returnToScroll } from "./place.js";
import { search } from "./query.js";
import { row } from "./rows.js";

const PAGE = 8;
const SPANS = { week: ["Newest week", 7], month: ["Newest month", 31] };
const FAILED = "The search index could not be loaded. Check your connection and try again.";

export async function attach(form, isPage) {
  const digest = await load.digest().catch(() => ({ topics: [], issues: [] }));
  const status = element("p", { class: "pd-note", role: "status" });
  const list = element("ul", { class: "pd-rows" });
  const more = element("button", { type: "button", hidden: true, click: () => showMore(latest).catch(fail) }, "More results");
  const older = element("button", { type: "button", hidden: true, click: () => run(PAGE, true) }, "Search the older papers too");
  const follow = element("span");
  const actions = element("p", { class: "pd-actions" }, more, older, follow, !isPage && element("button", {}, "Open as a page"));
  const panel = element("div", { class: "pd-found", hidden: !isPage }, controls(digest), status, list, actions, element("p", {}, "Searched by our own owl"));
  form.append(panel);
  let latest = {};
  let timer;

  function fail() {
    list.replaceChildren();
    status.textContent = FAILED;
    more.hidden = older.hidden = true;
  }

  async function run(count = PAGE, wantsAll = undefined) {
    const values = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
    const turn = (latest = { values, wantsAll });
    const filters = filtersFor(values, digest);
    panel.hidden = !isPage && !values.q;
    if (values.q && !list.children.length) status.textContent = "Searching…";
    try {
      turn.found = values.q && (await search(values.q, filters, wantsAll));
      if (turn.found && !turn.found.total && Object.keys(filters).length) turn.unfiltered = (await search(values.q, {})).total;
      await showMore(turn, count, true);
    } catch {
      if (turn === latest) fail();
    }
  }

  async function showMore(turn, count = PAGE, isFirst = false) {
    const rows = turn.found && turn === latest ? (await turn.found.next(count)).map(resultRow) : [];
    if (turn !== latest) return;
    if (isFirst) redraw(list, rows);
    else list.append(...rows);
    more.hidden = !turn.found || list.children.length >= turn.found.total;
    older.hidden = !turn.found?.unsearched;
    status.textContent = turn.found ? described(turn) : "";
    follow.replaceChildren(turn.found ? followFor(turn.values.q) : "");
    remember(turn);
  }

  /** For Back, when the browser has not kept the page. */
  function remember({ values, wantsAll }) {
    const address = isPage ? `${location.pathname}?${new URLSearchParams(values)}`.replace(/\?$/, "") : location.href;
    history.replaceState({ ...history.state, search: !panel.hidden && values?.q && { values, wantsAll, count: list.children.length } }, "", address);
  }

  function hide(isHidden) {
    if (panel.hidden === isHidden) return;
    panel.hidden = isHidden;
    remember(latest);
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => run(), 200);
  });
  form.addEventListener("keydown", (event) => moveFocus(event, [form.elements.q, ...all("a", list)]));
  const last = history.state?.search;
  const given = last ? Object.entries(last.values) : isPage ? new URLSearchParams(location.search) : [];
  for (const [name, value] of given) {
    const field = form.querySelector(`[name="${CSS.escape(name)}"]`);
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  if (isPage) {
    form.addEventListener("submit", (event) => event.preventDefault());
  } else {
    addEventListener("click", (event) => hide(!event.composedPath().includes(form) || !form.elements.q.value));
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      hide(true);
      document.activeElement.blur();
    });
  }
  run(Math.max(last?.count ?? 0, PAGE), last?.wantsAll).then(() => last && returnToScroll());
}

function described({ found: { total, unsearched }, unfiltered }) {
  if (total) return counted(total, "result") + (unsearched ? `, without the ${counted(unsearched, "oldest paper")}` : "");
  return unfiltered ? `The filters leave none of the ${counted(unfiltered, "result")} for those words.` : "No paper has all of those words.";
}

function followFor(query) {
  const author = query.trim().match(/^author:"([^"]+)"$/)?.[1];
  return followButton(author ? "author" : "search", author ?? query.trim());
}

function controls({ topics, issues }) {
  const groups = [...new Set(topics.map(([, group]) => group))].map((label) => {
    const members = topics.filter(([, group]) => group === label).map(([topic]) => option(topic));
    return element("optgroup", { label }, option(label, `All of ${label}`), ...members);
  });
  const spans = issues.at(-1)?.dated ? Object.entries(SPANS).map(([value, [label]]) => option(value, label)) : [];
  const each = issues.map((issue) => option(issue.name, issue.label)).reverse();
  return element(
    "div",
    { class: "pd-controls" },
    element("select", { name: "topic", "aria-label": "Topic" }, option("", "Any topic"), ...groups),
    element("select", { name: "date", "aria-label": "Date" }, option("", "Any date"), ...spans, ...each),
    genreChoice(),
    checkbox("code", "With code"),
  );
}

function filtersFor({ topic, date, code, genre }, { topics, issues }) {
  const filters = code ? { code: "yes" } : {};
  if (genre) filters.genre = genre;
  if (topic) filters.topic = { any: topics.filter((names) => names.includes(topic)).map(([name]) => name) };
  if (date) {
    const days = (issue) => (Date.parse(issues.at(-1).name) - Date.parse(issue.name)) / 864e5;
    const chosen = issues.filter((issue) => (SPANS[date] ? issue.dated && days(issue) < SPANS[date][1] : issue.name === date));
    filters.issue = { any: chosen.map((issue) => issue.name) };
  }
  return filters;
}

function resultRow(result) {
  const words = result.excerpt.flatMap(([word, isMatch]) => (isMatch ? [element("mark", {}, word.trim()), word.endsWith(" ") && " "] : word));
  return row(result, result.about, ...words, "…");
}

/** A paper that stays in its place keeps its row, so that a click or the focus on it is not lost. */
function redraw(list, rows) {
  const olds = [...list.children];
  rows.forEach((fresh, place) => {
    const old = olds[place];
    if (!old) list.append(fresh);
    else if (old.querySelector("a").href !== fresh.querySelector("a").href) old.replaceWith(fresh);
    else old.querySelector("p").replaceWith(fresh.querySelector("p"));
  });
  for (const old of olds.slice(rows.length)) old.remove();
}

function moveFocus(event, stops) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}
