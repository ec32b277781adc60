// Script format 3
// The reader's place, in any list of papers: kept for each address as they go, and found again after a reload or Back.
// It is a paper, since a list that a script makes is not there when the browser tries to scroll back, and may have changed.

import { all, keepingFocus } from "./dom.js";
import { isReturning, recall, remember } from "./storage.js";

const KEPT_ADDRESSES = 10;
const PAUSE = 150; // milliseconds of scrolling after which the place is kept

/** What scrolls: the page, and the panel of results under the header. */
const VIEWS = {
  page: { scroller: () => document.scrollingElement, items: "main :is(.pd-card:not([hidden]), .pd-rows > li, .pd-compare tbody tr)" },
  panel: { scroller: () => document.querySelector(".pd-header .pd-found:not([hidden])"), items: ".pd-header .pd-rows > li" },
};

const topOf = (node) => node.getBoundingClientRect().top;
export const isInView = (node) => node && node.getBoundingClientRect().bottom > 0 && topOf(node) < innerHeight;

/** A paper that has moved to another list, such as Following, is no longer the place. */
const keyOf = (node) => `${node.closest(".pd-own")?.firstChild.textContent ?? ""}|${node.dataset.id ?? node.querySelector("a")?.href}`;

/** The paper with the focus, or else the first in view. None while the reader is above the list. */
function currentOf(items) {
  const focused = items.find((node) => node.contains(document.activeElement));
  if (isInView(focused)) return focused;
  return items.length && topOf(items[0]) < 0 ? items.find(isInView) : undefined;
}

function placeIn({ scroller, items }) {
  const nodes = all(items);
  const node = currentOf(nodes);
  if (!node) return { scroll: scroller()?.scrollTop ?? 0 };
  return { keys: nodes.map(keyOf), index: nodes.indexOf(node), top: topOf(node), isFocused: node.contains(document.activeElement) };
}

const stored = recall("place", "sessionStorage");
const places = new Map(Array.isArray(stored) ? stored : []);
const wanted = isReturning() ? { ...places.get(location.href) } : {}; // until its list is drawn

function keep() {
  places.delete(location.href);
  places.set(location.href, { page: wanted.page ?? placeIn(VIEWS.page), panel: wanted.panel ?? placeIn(VIEWS.panel) });
  remember("place", [...places].slice(-KEPT_ADDRESSES), "sessionStorage");
}

let timer;

function keepSoon() {
  clearTimeout(timer);
  timer = setTimeout(keep, PAUSE);
}

addEventListener("scroll", keepSoon, { capture: true, passive: true });
addEventListener("focusin", keepSoon);
for (const kind of ["click", "pagehide"]) addEventListener(kind, keep, { capture: true });
for (const kind of ["wheel", "touchmove"]) addEventListener(kind, () => delete wanted.page, { passive: true }); // the reader has moved on
addEventListener("popstate", () => (wanted.page = places.get(location.href)?.page));

/**
 * For when a list is drawn. `loadRest` brings in the papers that it lacks. If the reader's paper has gone, the next one
 * takes its place, and is returned.
 */
export async function returnToPlace(name = "page", loadRest = () => {}) {
  const [{ scroller, items }, place] = [VIEWS[name], wanted[name]];
  if (name === "page") history.scrollRestoration = "manual";
  const ahead = place?.keys?.slice(place.index) ?? [];
  if (ahead.length && !all(items).some((node) => keyOf(node) === ahead[0])) await loadRest();
  const isStillWanted = place && wanted[name] === place;
  delete wanted[name];
  if (!isStillWanted || !scroller()) return null;

  const nodes = new Map(all(items).map((node) => [keyOf(node), node]));
  const node = nodes.get(ahead.find((key) => nodes.has(key)));
  if (!node) {
    scroller().scrollTop = place.scroll ?? 0;
    return null;
  }
  const isSame = keyOf(node) === ahead[0];
  scroller().scrollTop += topOf(node) - (isSame ? place.top : Math.max(place.top, 0));
  if (place.isFocused) (node.matches(".pd-card") ? node : node.querySelector("a"))?.focus({ preventScroll: true });
  return isSame ? null : node;
}

export const returnToScroll = () => Promise.all(Object.keys(VIEWS).map((name) => returnToPlace(name)));

/** Changes the page around the reader's paper, which stays where it is on the screen. */
export function keepingPlace(change) {
  const node = currentOf(all(VIEWS.page.items));
  const before = node && { key: keyOf(node), top: topOf(node) };
  keepingFocus(change);
  if (!node?.offsetParent || keyOf(node) !== before.key) return;
  scrollBy(0, topOf(node) - before.top);
  if (!isInView(node)) node.scrollIntoView();
}

/** The ids of the papers that the reader has reached in a list that a script ordered, so that it can leave them be. */
export function reached() {
  const { keys = [], index } = wanted.page ?? placeIn(VIEWS.page);
  return keys.slice(0, index + 1).map((key) => key.split("|")).flatMap(([list, id]) => (list ? [id] : []));
}
