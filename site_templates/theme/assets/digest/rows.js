// A paper as a row of a list that a script makes.

import { element } from "./dom.js";
import { paperUrl } from "./load.js";
import { markButtons } from "./marks.js";

/** `id` is missing for a page of the publisher's own, which has `url` instead. */
export function row({ id, url, title }, about, ...text) {
  const link = element("a", { href: url ?? paperUrl(id), dir: "auto" }, title);
  const star = id && element("div", { class: "pd-marks" }, markButtons({ id }, title)[0]);
  return element("li", {}, link, about && element("small", {}, about), element("p", { dir: "auto" }, ...text), star);
}

export const byline = (paper) => [paper.isDerived ? "derived headline" : paper.authors.slice(0, 6).join(", "), paper.writtenBy].filter(Boolean).join(" · ");
