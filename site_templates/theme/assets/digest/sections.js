// Script format 2
// Sections of cards that scripts make, and the button that marks a section as read.

import { explain } from "./card.js";
import { all, element } from "./dom.js";
import { isUnread, markAll } from "./unread.js";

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

/** Hides the headings that have no card under them, and gives each section its button. `loadRest` completes a section. */
export function tidy(loadRest = () => {}) {
  for (const group of all(".pd-topic, .pd-section")) group.toggleAttribute("hidden", !group.querySelector(".pd-card:not([hidden])"));
  for (const node of all(".pd-section")) {
    const shown = (section) => all(".pd-card:not([hidden])", section).map((card) => card.dataset);
    async function click() {
      const card = node.querySelector(".pd-card:not([hidden])");
      await loadRest();
      markAll(shown(card.closest(".pd-section")).map(({ id }) => id));
    }
    const button = node.querySelector(".pd-all-read") ?? element("button", { class: "pd-all-read", click });
    button.textContent = shown(node).some(isUnread) ? "Mark all read" : "Mark unread";
    if (!button.isConnected) node.querySelector("h2").after(button);
  }
}
