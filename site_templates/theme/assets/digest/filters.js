// Script format 2
// An issue's filters. The URL is their only state, so the back button restores them.

import { cards, issue } from "./cards.js";
import { choices, choose, toggled } from "./choices.js";
import { all, checkbox, element, option, setPressed } from "./dom.js";
import { genreChoice } from "./genres.js";
import { keepOnly } from "./present-genres.js";
import { focus, viewButton, visible } from "./triage.js";
import { isUnread } from "./unread.js";
import { matcher } from "./words.js";

const FILTERS = ["words", "topic", "not", "genre", "code", "unread", "new"];

export const current = () => new URLSearchParams(location.search);

export const isFiltering = () => FILTERS.some((name) => current().has(name));

export const order = () => ((current().get("order") ?? choices.order) === "for-you" ? "for-you" : "");

export const isIn = (names, card) => [card.topic, card.group, card.section].some((name) => names.includes(name));

/** Whether a card passes the filters in the URL. */
export function test(isNew) {
  const state = current();
  const [wanted, unwanted] = ["topic", "not"].map((name) => state.getAll(name));
  const [code, unread, onlyNew] = ["code", "unread", "new"].map((name) => state.has(name));
  const hasWords = matcher(state.get("words") ?? "");
  return (card) =>
    (!wanted.length || isIn(wanted, card)) &&
    !isIn(unwanted, card) &&
    (!code || card.hasCode) &&
    (!state.has("genre") || card.genre === state.get("genre")) &&
    (!unread || isUnread(card)) &&
    (!onlyNew || isNew(card)) &&
    hasWords(card);
}

let isTyping = false;
addEventListener("popstate", () => (isTyping = false));

export function go(edit, isTyped = false) {
  const state = current();
  edit(state);
  state.delete("issue");
  // The home page shows another issue tomorrow, so its filtered address says which one is meant.
  if (state.size && !location.pathname.endsWith(`/${issue.here}`)) state.set("issue", issue.pages[0].split("/")[1]);
  // One step of history for a run of typing, not one for each letter.
  history[isTyped && isTyping ? "replaceState" : "pushState"](null, "", `${location.pathname}?${state}`.replace(/\?$/, ""));
  isTyping = isTyped;
}

/** The controls. `onChange` is called once the URL has changed. The topics are counted once `loadRest` is done. */
export function controls(onChange, offerNew, loadRest) {
  function change(edit, isTyped) {
    go(edit, isTyped);
    onChange();
  }

  function input({ target }) {
    const value = target.type === "checkbox" ? target.checked && "1" : target.value;
    go((state) => (value ? state.set(target.name, value) : state.delete(target.name)), target.type === "text");
    if (target.name === "order") choose({ order: value });
    else onChange();
  }

  async function keydown(event) {
    if (event.key === "Escape") {
      menu.open = false;
      event.target.blur();
    } else if (event.key === "Enter" && event.target.name === "words") {
      event.preventDefault();
      await onChange();
      event.target.blur();
      focus(visible()[0]);
    }
  }

  async function toggle() {
    if (!menu.open || chooser.children.length) return;
    await loadRest();
    chooser.replaceChildren(...topicChoices(change));
    keepOnly(cards.map((card) => card.genre), form.elements.genre);
    form.elements.code.closest("label").hidden = !current().has("code") && !cards.some((card) => card.hasCode);
    reflect(form);
  }

  const chooser = element("div", { class: "pd-chooser" });
  const orders = element("select", { name: "order", "aria-label": "Order" }, option("", "By topic"), option("for-you", "For you"));
  const boxes = [checkbox("unread", "Unread"), checkbox("code", "With code"), offerNew && checkbox("new", "New to me")];
  const menu = element("details", { class: "pd-menu", toggle }, element("summary", {}, "Options"), element("div", {}, element("div", { class: "pd-controls" }, orders, genreChoice(), ...boxes), chooser));
  const words = element("input", { type: "text", name: "words", "aria-label": "Filter by words", placeholder: "Filter", title: 'word -word "a phrase" OR other words' });
  const clear = element("button", { type: "button", class: "pd-clear", click: () => change((state) => FILTERS.forEach((name) => state.delete(name))) }, "Clear");
  const form = element(
    "form",
    { class: "pd-filters", "aria-label": "Filters", input, keydown, submit: (event) => event.preventDefault() },
    element("div", { class: "pd-controls" }, words, viewButton(), menu),
    element("p", { class: "pd-count" }, element("output"), clear),
  );
  return form;
}

function topicChoices(change) {
  function choice(name) {
    const button = (key, sign, verb, click) => element("button", { type: "button", name: key, value: name, "aria-label": `${verb} ${name}`, click }, sign);
    const only = (key) => () =>
      change((state) => {
        const wasOn = state.has(key, name);
        state.delete("topic", name);
        state.delete("not", name);
        if (!wasOn) state.append(key, name);
      });
    const mute = button("mute", "Mute", "Mute", () => choose({ muted: toggled(choices.muted, name) }));
    const label = element("span", {}, `${name} (${cards.filter((card) => isIn([name], card)).length})`);
    return element("p", {}, button("topic", "+", "Include", only("topic")), button("not", "−", "Exclude", only("not")), label, mute);
  }

  const distinct = (some, field) => [...new Set(some.map((card) => card[field]))].filter(Boolean);
  const groups = distinct(cards, "group");
  const countOf = (group, topic) => cards.filter((card) => card.group === group && card.topic === topic).length;
  const homeOf = (topic) => groups.reduce((best, group) => (countOf(group, topic) > countOf(best, topic) ? group : best));
  const isGroup = (topic) => groups.some((group) => group.toLowerCase() === topic.toLowerCase());
  const topics = distinct(cards, "topic").filter((topic) => !isGroup(topic)).map((topic) => ({ topic, home: homeOf(topic) }));
  return groups.map((group) => element("div", {}, ...[group, ...topics.filter(({ home }) => home === group).map(({ topic }) => topic)].map(choice)));
}

/** Make the controls show what the URL and the reader's choices say. */
export function reflect(form) {
  const state = current();
  state.set("order", order());
  for (const field of all("[name]", form)) {
    if (field.type === "button") setPressed(field, field.name === "mute" ? choices.muted.includes(field.value) : state.has(field.name, field.value));
    else if (field.type === "checkbox") field.checked = state.has(field.name);
    else if (field.value !== (state.get(field.name) ?? "")) field.value = state.get(field.name) ?? "";
  }
  form.querySelector(".pd-clear").hidden = !isFiltering();
}

/** The filters that the closed menu would otherwise hide. */
export function described() {
  const state = current();
  const flags = Object.entries({ unread: "unread", code: "with code", new: "new to you" }).filter(([name]) => state.has(name));
  return [...flags.map(([, label]) => label), ...state.getAll("genre"), ...state.getAll("topic"), ...state.getAll("not").map((name) => `not ${name}`)].join(", ");
}
