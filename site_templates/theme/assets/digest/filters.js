// An issue's filters. The URL is their only state, so the back button restores them.

import { issue, searchable } from "./cards.js";
import { all, checkbox, element, option, setPressed } from "./dom.js";
import { marksOf } from "./store.js";

export const current = () => new URLSearchParams(location.search);

export const isFiltering = () => ["words", "topic", "not", "code", "unread", "new", "order"].some((name) => current().has(name));

/** Whether a card passes the filters in the URL. */
export function test(isNew) {
  const state = current();
  const [wanted, unwanted] = ["topic", "not"].map((name) => state.getAll(name));
  const [code, unread, onlyNew] = ["code", "unread", "new"].map((name) => state.has(name));
  const words = [...(state.get("words") ?? "").matchAll(/(-?)(?:"([^"]*)"?|(\S+))/g)]
    .map(([, minus, phrase, word]) => ({ isWanted: !minus, start: searchable(phrase ?? word).trim() }))
    .filter(({ start }) => start)
    .map(({ isWanted, start }) => ({ isWanted, start: /^\w/.test(start) ? ` ${start}` : start }));
  const isIn = (names, card) => names.includes(card.topic) || names.includes(card.section);
  return (card) =>
    (!wanted.length || isIn(wanted, card)) &&
    !isIn(unwanted, card) &&
    (!code || card.hasCode) &&
    (!unread || !marksOf(card.id).read) &&
    (!onlyNew || isNew(card)) &&
    words.every(({ isWanted, start }) => card.text.includes(start) === isWanted);
}

/** The controls. `onChange` is called once the URL has changed. */
export function controls(onChange, offerNew) {
  let isTyping = false;
  function go(edit, isTyped = false) {
    const state = current();
    edit(state);
    // One step of history for a run of typing, not one for each letter.
    history[isTyped && isTyping ? "replaceState" : "pushState"](null, "", `${location.pathname}?${state}`.replace(/\?$/, ""));
    isTyping = isTyped;
    onChange();
  }
  addEventListener("popstate", () => (isTyping = false));

  function onInput({ target }) {
    const value = target.type === "checkbox" ? target.checked && "1" : target.value;
    go((state) => (value ? state.set(target.name, value) : state.delete(target.name)), target.type === "text");
  }

  function choice(name, count) {
    const button = (key, sign, verb) => {
      const toggle = (state) => {
        const wasOn = state.has(key, name);
        state.delete("topic", name);
        state.delete("not", name);
        if (!wasOn) state.append(key, name);
      };
      return element("button", { type: "button", name: key, value: name, "aria-label": `${verb} ${name}`, click: () => go(toggle) }, sign);
    };
    return element("p", {}, button("topic", "+", "Include"), button("not", "−", "Exclude"), `${name} (${count})`);
  }

  const topics = issue.sections.map(([name, count, , members]) =>
    element("div", {}, choice(name, count), ...members.filter(([topic]) => topic).map(([topic, papers]) => choice(topic, papers))),
  );
  const clear = () => go((state) => [...state.keys()].forEach((key) => state.delete(key)));
  return element(
    "form",
    { class: "pd-filters", "aria-label": "Filters", input: onInput, submit: (event) => event.preventDefault() },
    element(
      "div",
      { class: "pd-controls" },
      element("input", { type: "text", name: "words", "aria-label": "Filter by words", placeholder: 'Filter: word -word "a phrase"' }),
      checkbox("code", "With code"),
      checkbox("unread", "Unread"),
      offerNew && checkbox("new", "New to me"),
      element("select", { name: "order", "aria-label": "Order" }, option("", "By topic"), option("for-you", "For you")),
      element("button", { type: "button", class: "pd-clear", click: clear }, "Clear"),
      element("output"),
    ),
    element("details", {}, element("summary", {}, "Include or exclude topics"), element("div", { class: "pd-chooser" }, ...topics)),
  );
}

/** Make the controls show what the URL says. */
export function reflect(form) {
  const state = current();
  for (const field of all("[name]", form)) {
    if (field.type === "button") setPressed(field, state.has(field.name, field.value));
    else if (field.type === "checkbox") field.checked = state.has(field.name);
    else if (field.value !== (state.get(field.name) ?? "")) field.value = state.get(field.name) ?? "";
  }
  form.querySelector(".pd-clear").hidden = !isFiltering();
  const chosen = [...state.getAll("topic"), ...state.getAll("not").map((name) => `not ${name}`)];
  form.querySelector("summary").textContent = chosen.length ? `Topics: ${chosen.join(", ")}` : "Include or exclude topics";
}
