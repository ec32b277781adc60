// Script format 2
// How the reader likes to read. Format 1: { version: 1, view, order, muted: [name], follows: [{ kind, name }] }.

import { element, setPressed } from "./dom.js";
import { recall, remember } from "./storage.js";

const VERSION = 1;
const listOf = (value) => (Array.isArray(value) ? value : []);

function stored(given = recall("choices")) {
  const { view, order, muted, follows } = given ?? {};
  const isFollow = (each) => typeof each?.name === "string" && ["author", "tag", "search"].includes(each.kind);
  return { view: view ?? "", order: order ?? "", muted: listOf(muted).filter((name) => typeof name === "string"), follows: listOf(follows).filter(isFollow) };
}

export const choices = stored();

export function choose(changes) {
  Object.assign(choices, changes);
  const kept = recall("choices");
  if (!(kept?.version > VERSION)) remember("choices", { ...kept, ...changes, version: VERSION });
  dispatchEvent(new Event("pd-choices"));
}

/** Adds the follows and mutes of a saved file. Returns a function that undoes it. */
export function mergeChoices(saved) {
  const [{ muted, follows }, theirs] = [choices, stored(saved ?? {})];
  const isNew = (each) => !follows.some((other) => other.kind === each.kind && other.name.toLowerCase() === each.name.toLowerCase());
  choose({ muted: [...new Set([...muted, ...theirs.muted])], follows: [...follows, ...theirs.follows.filter(isNew)] });
  return () => choose({ muted, follows });
}

export const toggled = (list, item, isSame = (other) => other === item) => (list.some(isSame) ? list.filter((other) => !isSame(other)) : [...list, item]);

export function followButton(kind, name, label = `Follow this ${kind}`) {
  const isSame = (other) => other.kind === kind && other.name.toLowerCase() === name.toLowerCase();
  const click = () => choose({ follows: toggled(choices.follows, { kind, name }, isSame) });
  const button = element("button", { type: "button", class: "pd-follow", click }, label);
  const show = () => setPressed(button, choices.follows.some(isSame));
  addEventListener("pd-choices", show);
  show();
  return button;
}

function refresh() {
  Object.assign(choices, stored());
  dispatchEvent(new Event("pd-choices"));
}

addEventListener("storage", (event) => event.key?.endsWith(":choices") && refresh());
addEventListener("pageshow", (event) => event.persisted && refresh());
