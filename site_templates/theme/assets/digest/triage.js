// Script format 2
// Going through cards with keys, and finding the same place again after a reload or Back.

import { toggle } from "./card.js";
import { choices, choose } from "./choices.js";
import { all, element, setPressed } from "./dom.js";
import { bind } from "./keys.js";
import { isReturning, recall, remember } from "./storage.js";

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

const isInView = (node) => node && node.getBoundingClientRect().bottom > 0 && node.getBoundingClientRect().top < innerHeight;

/** `loadRest` brings in the cards that the page lacks. */
export function start(loadRest = async () => {}) {
  let moving = returnToPlace(loadRest);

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
  const onCard = (action) => queued(() => focused() && action(focused()));
  bind(["j"], "Next paper", queued(() => move(1)));
  bind(["k"], "Previous paper", queued(() => move(-1)));
  bind(["o"], "Open or close the paper here", onCard(toggle));
  bind(["Enter"], "Go to the paper’s page", onCard((node) => node.querySelector("h4 a").click()));
  bind(["x"], "Star", onCard((node) => node.querySelector(".pd-star").click()));
  bind(["m"], "Mark as read", onCard((node) => node.querySelector(".pd-read").click()));
  bind(["M"], "Mark the section as read", onCard((node) => node.closest(".pd-section").querySelector(".pd-all-read").click()));
  bind(["v"], "Headlines only, or whole cards", switchView);
}

const switchView = () => choose({ view: choices.view ? "" : "headlines" });

export function viewButton() {
  const button = element("button", { type: "button", click: switchView }, "Headlines only");
  const show = () => setPressed(button, document.body.classList.toggle("pd-headlines", choices.view === "headlines"));
  addEventListener("pd-choices", show);
  show();
  return button;
}

async function returnToPlace(loadRest) {
  const place = isReturning() && recall("places", "sessionStorage")?.[location.pathname];
  addEventListener("pagehide", keepPlace);
  if (!place) return;
  const find = () => visible().find((node) => node.dataset.id === place.id);
  if (!find()) await loadRest();
  if (!find()) return;
  history.scrollRestoration = "manual";
  scrollBy(0, find().getBoundingClientRect().top - place.top);
  if (place.isFocused) find().focus({ preventScroll: true });
}

function keepPlace() {
  const node = isInView(focused()) ? focused() : visible().find(isInView);
  const place = node && { id: node.dataset.id, top: node.getBoundingClientRect().top, isFocused: node === focused() };
  history.scrollRestoration = place ? "manual" : "auto";
  remember("places", { ...recall("places", "sessionStorage"), [location.pathname]: place }, "sessionStorage");
}
