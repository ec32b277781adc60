// Script format 2
// The search box and its results: a panel under the header, or the body of the search page.

import { followButton } from "./choices.js";
import { compareLink } from "./compare-link.js";
import { all, counted, element } from "./dom.js";
import { preload } from "./index.js";
import * as load from "./load.js";
import { returnToPlace } from "./place.js";
import { search } from "./query.js";
import { refill } from "./refill.js";
import { row } from "./rows.js";
import { addressOf, controls, fieldsInAddress, filtersFor } from "./search-filters.js";

const PAGE = 10;
const FAILED = "The search index could not be loaded. Check your connection and try again.";

export async function attach(form, isPage) {
  preload();
  const digest = await load.digest().catch(() => ({ topics: [], issues: [] }));
  const status = element("p", { class: "pd-note", role: "status" });
  const [list, closest] = ["pd-rows", "pd-rows pd-closest"].map((names) => element("ul", { class: names }));
  const heading = element("p", { class: "pd-kicker", hidden: true });
  const more = element("button", { type: "button", hidden: true, click: () => showMore(latest).catch(fail) }, "More results");
  const actions = element("p", { class: "pd-actions" }, more, !isPage && element("button", {}, "Open as a page"));
  const offers = element("p", { class: "pd-actions" });
  const panel = element("div", { class: "pd-found", hidden: !isPage }, controls(digest), element("div", { class: "pd-outcome" }, status, offers), list, heading, closest, actions);
  form.append(panel);
  const shownCount = () => list.children.length + closest.children.length;
  const valuesNow = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
  let latest = {};
  let timer;

  function fail() {
    for (const each of [list, closest, offers]) each.replaceChildren();
    status.textContent = FAILED;
    more.hidden = heading.hidden = true;
  }

  async function run(count = PAGE) {
    const values = valuesNow();
    const turn = (latest = { values });
    more.hidden = true;
    const filters = filtersFor(values, digest);
    panel.hidden = !isPage && !values.q;
    if (values.q) status.textContent = "Searching…";
    try {
      turn.found = values.q && (await search(values.q, filters));
      if (turn.found && !turn.found.total && Object.keys(filters).length) turn.unfiltered = (await search(values.q, {})).total;
      await showMore(turn, count, true);
    } catch {
      if (turn === latest) fail();
    }
  }

  async function showMore(turn, count = PAGE, isFirst = false) {
    if (turn !== latest || turn.isLoading) return;
    const { found, values } = turn;
    turn.isLoading = true;
    const results = found ? await found.next(count) : [];
    const others = found ? await found.closest.next(count - results.length) : [];
    if (turn !== latest) return;
    for (const [each, rows] of [[list, results.map(resultRow)], [closest, others.map(resultRow)]]) {
      if (isFirst) redraw(each, rows);
      else each.append(...rows);
    }
    heading.hidden = !closest.children.length;
    heading.textContent = found?.total ? "Closest others" : "Closest papers";
    turn.isLoading = false;
    more.hidden = !found || shownCount() >= found.total + found.closest.total;
    status.textContent = found ? described(turn) : "";
    const compare = shownCount() > 1 && compareLink({ ...values, closest: closest.children.length });
    offers.replaceChildren(...(found ? [compare, !found.isText && followFor(values.q, found)].filter(Boolean) : []));
    remember(turn);
  }

  /** For Back, when the browser has not kept the page. */
  function remember({ values }) {
    const address = isPage ? addressOf(location.pathname, values) : location.href;
    history.replaceState({ ...history.state, search: !panel.hidden && values?.q && { values, count: shownCount() } }, "", address);
  }

  function hide(isHidden) {
    if (panel.hidden === isHidden) return;
    panel.hidden = isHidden;
    remember(latest);
  }

  function fillIn(fields) {
    for (const [name, value] of fields) {
      const field = form.querySelector(`[name="${CSS.escape(name)}"]`);
      if (field) field[field.type === "checkbox" ? "checked" : "value"] = value.replace(/\s/g, " ");
    }
  }

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => run(), 200);
  });
  form.addEventListener("keydown", (event) => moveFocus(event, [form.elements.q, ...all(".pd-rows a", panel)]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!isPage) location.assign(addressOf(form.action, valuesNow()));
  });
  if (isPage) {
    addEventListener("hashchange", () => {
      fillIn(fieldsInAddress());
      run().then(() => returnToPlace());
    });
  } else {
    addEventListener("click", (event) => hide(!event.composedPath().includes(form) || !form.elements.q.value));
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      hide(true);
      document.activeElement.blur();
    });
  }
  const last = history.state?.search;
  if (last) fillIn(Object.entries(last.values));
  else if (isPage) fillIn(fieldsInAddress());
  run(Math.max(last?.count ?? 0, PAGE)).then(() => returnToPlace(isPage ? "page" : "panel"));
}

function described({ found: { total, closest, isClose, isText, isStrict, hasMainWords, unknown }, unfiltered }) {
  if (total) return counted(total, "result") + (closest.total ? " with every word" : "");
  if (hasMainWords && !unfiltered) return "No paper has every word, but some have all the main ones.";
  const words = new Intl.ListFormat("en", { type: "disjunction" }).format(unknown.map((word) => `“${word}”`));
  let lack = isStrict ? "No paper matches all of that." : "No paper has all of those words.";
  if (unknown.length) lack = `No paper has ${words}.`;
  if (unfiltered) lack = `The filters leave none of the ${counted(unfiltered, "result")} for those words.`;
  const sentences = isText ? [] : [lack];
  if (isClose) sentences.push(isText ? "These papers are the closest to that text." : "These are the closest.");
  else if (closest.total) sentences.push("Nothing in this digest is close in wording. These share only a little.");
  else if (!unfiltered) sentences.push("Nothing in this digest is close in wording.");
  return sentences.join(" ");
}

function followFor(query, { total, closest }) {
  const author = query.trim().match(/^author:"([^"]+)"$/i)?.[1];
  return followButton(author ? "author" : "search", author ?? query.trim(), !total && closest.total ? "Follow (needs every word)" : undefined);
}

function resultRow(result) {
  const words = result.excerpt.flatMap(([word, isMatch]) => (isMatch ? [element("mark", {}, word.trim()), " "] : word));
  return row(result, result.about, ...words);
}

/** A paper that stays in its place keeps its row, so that a click or the focus on it is not lost. */
function redraw(list, rows) {
  const olds = [...list.children];
  rows.forEach((fresh, place) => {
    const old = olds[place];
    if (!old) list.append(fresh);
    else if (old.querySelector("a").href !== fresh.querySelector("a").href) old.replaceWith(fresh);
    else refill(old, fresh);
  });
  for (const old of olds.slice(rows.length)) old.remove();
}

function moveFocus(event, stops) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}
