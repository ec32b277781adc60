// Script format 2
// Going through cards with keys.

import { toggle } from "./card.js";
import { choices, choose } from "./choices.js";
import { all, element, setPressed } from "./dom.js";
import { bind } from "./keys.js";
import { isInView, keepingPlace, returnToPlace } from "./place.js";

export const visible = () => all(".pd-card:not([hidden])");
export const focused = () => document.activeElement.closest(".pd-card");

export function focus(node) {
  node?.focus({ preventScroll: true });
  node?.scrollIntoView({ block: "nearest" });
}

let slidTo;

/** For when the focused card has gone. The next `j` stays on this one, which the reader has yet to see. */
export function slideTo(node) {
  focus((slidTo = node));
}

/** `loadRest` brings in the cards that the page lacks. */
export function start(loadRest = async () => {}) {
  let moving = returnToPlace("page", loadRest).then((next) => (slidTo = next));

  async function move(step) {
    const from = isInView(focused()) ? focused() : null;
    const staysHere = step > 0 && from && from === slidTo;
    slidTo = null;
    if (staysHere) return;
    if (from && from === visible().at(step > 0 ? -1 : 0)) await loadRest();
    const list = visible();
    focus(from ? (list[list.indexOf(from) + step] ?? from) : list.find((node) => node.getBoundingClientRect().top >= -1));
  }

  // In turn, so that no key is lost while cards are loading.
  const queued = (action) => () => (moving = moving.then(action));
  const onCard = (action) => queued(() => isInView(focused()) && action(focused()));
  bind(["j"], "Next paper", queued(() => move(1)));
  bind(["k"], "Previous paper", queued(() => move(-1)));
  bind(["o"], "Open or close the paper here", onCard(toggle));
  bind(["Enter"], "Go to the paper’s page", onCard((node) => node.querySelector("h4 a").click()));
  bind(["x"], "Star", onCard((node) => node.querySelector(".pd-star").click()));
  bind(["m"], "Mark as read", onCard((node) => node.querySelector(".pd-read").click()));
  bind(["M"], "Mark the section as read", onCard((node) => (document.querySelector(".pd-filters .pd-all-read") ?? node.closest(".pd-section").querySelector(".pd-all-read")).click()));
  bind(["v"], "Headlines only, or whole cards", switchView);
}

const switchView = () => choose({ view: choices.view ? "" : "headlines" });

export function viewButton() {
  const button = element("button", { type: "button", click: switchView }, "Headlines only");
  const show = () => keepingPlace(() => setPressed(button, document.body.classList.toggle("pd-headlines", choices.view === "headlines")));
  addEventListener("pd-choices", show);
  show();
  return button;
}
