// The search box and its results: a panel under the header, or the body of the search page.

import { all, checkbox, counted, element, option } from "./dom.js";
import * as load from "./load.js";
import { search } from "./query.js";

const PAGE = 8;
const SPANS = { week: ["Newest week", 7], month: ["Newest month", 31] };

export async function attach(form, isPage) {
  const digest = await load.digest().catch(() => ({ topics: [], issues: [] }));
  const status = element("p", { class: "pd-note", role: "status" });
  const list = element("ul", { class: "pd-rows" });
  const more = element("button", { type: "button", hidden: true, click: () => showMore(latest) }, "More results");
  const panel = element("div", { class: "pd-found", hidden: !isPage }, controls(digest), status, list, more);
  form.append(panel);
  let latest = {};
  let timer;

  async function run() {
    const turn = (latest = {});
    const values = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
    if (isPage) history.replaceState(null, "", `${location.pathname}?${new URLSearchParams(values)}`.replace(/\?$/, ""));
    else panel.hidden = !values.q;
    if (values.q && !list.children.length) status.textContent = "Searching…";
    try {
      turn.found = values.q && (await search(values.q, filtersFor(values, digest)));
      await showMore(turn, true);
    } catch {
      status.textContent = "The search index could not be loaded. Check your connection and try again.";
    }
  }

  async function showMore(turn, isFirst = false) {
    const rows = turn.found && turn === latest ? (await turn.found.next(PAGE)).map(row) : [];
    if (turn !== latest) return;
    if (isFirst) list.replaceChildren();
    list.append(...rows);
    more.hidden = !turn.found || list.children.length >= turn.found.total;
    status.textContent = !turn.found ? "" : turn.found.total ? counted(turn.found.total, "result") : "No paper has all of those words.";
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(run, 200);
  });
  form.addEventListener("keydown", (event) => moveFocus(event, [form.elements.q, ...all("a", list)]));
  if (isPage) {
    form.addEventListener("submit", (event) => event.preventDefault());
    for (const [name, value] of new URLSearchParams(location.search)) {
      const field = form.querySelector(`[name="${CSS.escape(name)}"]`);
      if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
    }
  } else {
    panel.append(element("button", {}, "Open as a page"));
    addEventListener("click", (event) => (panel.hidden = !form.contains(event.target) || !form.elements.q.value));
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      panel.hidden = true;
      document.activeElement.blur();
    });
  }
  run();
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
    checkbox("code", "With code"),
  );
}

function filtersFor({ topic, date, code }, { topics, issues }) {
  const filters = code ? { code: "yes" } : {};
  if (topic) filters.topic = { any: topics.filter((names) => names.includes(topic)).map(([name]) => name) };
  if (date) {
    const days = (issue) => (Date.parse(issues.at(-1).name) - Date.parse(issue.name)) / 864e5;
    const chosen = issues.filter((issue) => (SPANS[date] ? issue.dated && days(issue) < SPANS[date][1] : issue.name === date));
    filters.issue = { any: chosen.map((issue) => issue.name) };
  }
  return filters;
}

function row({ url, title, excerpt }) {
  const words = excerpt.flatMap(([word, isMatch]) => (isMatch ? [element("mark", {}, word.trim()), word.endsWith(" ") && " "] : word));
  return element("li", {}, element("a", { href: url }, title), element("p", { dir: "auto" }, ...words, "…"));
}

function moveFocus(event, stops) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}
