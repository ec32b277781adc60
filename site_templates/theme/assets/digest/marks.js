// The star and the read mark of a paper, as buttons that follow the store.

import { all, element, setPressed } from "./dom.js";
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

function show(button) {
  setPressed(button, Boolean(store.marksOf(button.dataset.for)[button.dataset.mark]));
}

addEventListener("pd-marks", () => all("[data-mark]").forEach(show));
