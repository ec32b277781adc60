// The way to the Compare view. Its papers are named by a search's fields, by the path of a tag's `list`, or by their `ids`.

import { element, root } from "./dom.js";

/** After the #, since a host refuses a long address, and what is in it is no business of the host's. */
export function compareLink(fields) {
  const href = new URL(`compare/#${new URLSearchParams(fields)}`.replaceAll("%2C", ","), root);
  return element("a", { class: "pd-compare-link", href }, "Compare");
}
