// Script format 2
// The star and the read mark of a paper, as buttons that follow the store.

import { all, element, setPressed } from "./dom.js";
import { idIn } from "./load.js";
import * as store from "./store.js";

const LOOKS = { starred: ["pd-star", "Star"], read: ["pd-read", "Mark as read"] };

export function markButtons({ id, aliases = "" }, title, { labelled = false } = {}) {
  store.follow(id, aliases.split(" "));
  return Object.entries(LOOKS).map(([mark, [className, label]]) => {
    const attributes = { class: className, title: label, "aria-label": label, "data-mark": mark, "data-for": id };
    const button = element("button", { ...attributes, click: () => store.toggle(id, mark, title) }, labelled && label);
    show(button);
    return button;
  });
}

/** Gives a star to each of these list items that starts with a link to a paper. */
export function addStars(selector) {
  for (const item of all(selector)) {
    const link = item.querySelector("a");
    const id = link && idIn(link.href);
    if (id) item.append(element("div", { class: "pd-marks" }, markButtons({ id }, link.textContent)[0]));
  }
}

function show(button) {
  setPressed(button, Boolean(store.marksOf(button.dataset.for)[button.dataset.mark]));
}

addEventListener("pd-marks", () => all("[data-mark]").forEach(show));
