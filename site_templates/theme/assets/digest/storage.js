// Small things that the browser remembers. Losing one costs little, so blocked storage is no error.

import { root } from "./dom.js";

const keyOf = (name) => `paperdigest:${root.pathname}:${name}`; // the path keeps digests on one host apart

export function recall(name, kind = "localStorage") {
  try {
    return JSON.parse(window[kind].getItem(keyOf(name)));
  } catch {
    return null;
  }
}

export function remember(name, value, kind = "localStorage") {
  try {
    window[kind].setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // It then lasts while this page is open.
  }
}

export const isReturning = () => ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
