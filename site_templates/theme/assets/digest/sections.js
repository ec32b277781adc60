// Sections of cards that scripts make, and the button that marks a section as read.

import { explain } from "./card.js";
import { all, element } from "./dom.js";
import * as store from "./store.js";

export function section(name) {
  const list = element("div");
  const node = element("section", { class: "pd-section pd-own", hidden: true }, element("h2", {}, name), list);

  /** Takes the cards of [{ card, reason }], in that order. */
  function fill(placed) {
    placed.forEach(({ card, reason }) => explain(card, reason));
    list.append(...placed.map(({ card }) => card.node));
  }

  return { node, fill };
}

/** Hides the headings that have no card under them, and gives each section its button. */
export function tidy() {
  for (const group of all(".pd-topic, .pd-section")) group.toggleAttribute("hidden", !group.querySelector(".pd-card:not([hidden])"));
  for (const node of all(".pd-section")) {
    const ids = () => all(".pd-card:not([hidden])", node).map((card) => card.dataset.id);
    const isRead = () => ids().every((id) => store.marksOf(id).read);
    const button = node.querySelector(".pd-all-read") ?? element("button", { class: "pd-all-read", click: () => store.setRead(ids(), !isRead()) });
    button.textContent = isRead() ? "Mark unread" : "Mark all read";
    if (!button.isConnected) node.querySelector("h2").after(button);
  }
}
