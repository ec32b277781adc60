// The briefing and the links to sections follow the filters and the read marks.
import { all } from "./dom.js";
import { isUnread } from "./unread.js";

/** A paper of a page that is not loaded counts as shown. */
export function follow(cards, isWhole) {
  const hidden = new Set(cards.filter((card) => card.node.hidden).map((card) => card.id));
  for (const item of all(".pd-briefing [data-ids]")) {
    const ids = item.dataset.ids.split(" ");
    item.hidden = ids.every((id) => hidden.has(id));
    item.classList.toggle("pd-is-read", !ids.some((id) => isUnread({ id })));
    for (const line of all("p:has(> a)", item)) line.hidden = ids.some((id) => hidden.has(id) && line.firstChild.href?.endsWith(`/${id}/`));
  }
  for (const part of all(".pd-briefing section")) part.hidden = !part.querySelector("li:not([hidden])");
  for (const link of isWhole ? all(".pd-jump a") : []) {
    const count = cards.filter((card) => card.section === link.firstChild.textContent.trim() && !hidden.has(card.id)).length;
    link.querySelector("small")?.replaceChildren(count);
    link.hidden = !count;
  }
}
