// The briefing and the links to sections follow the filters and the read marks.
import { all, counted } from "./dom.js";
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
  if (isWhole) recount(cards.filter((card) => !card.node.hidden));
}

/** A followed paper has left its section. In the order "For you" the others have too, but a link leads back. */
function recount(shown) {
  const following = document.getElementById("following")?.parentNode;
  const placed = shown.filter((card) => !following?.contains(card.node));
  for (const link of all(".pd-jump a")) {
    const count = placed.filter((card) => card.section === link.firstChild.textContent.trim()).length;
    link.querySelector("small")?.replaceChildren(count);
    link.hidden = !count;
  }
  const sizeOf = (story) => placed.filter((card) => story?.contains(card.home)).length;
  for (const size of all(".pd-story .pd-size")) size.textContent = counted(sizeOf(size.closest(".pd-story")), "paper");
  for (const links of all(".pd-within")) {
    const own = all("a", links);
    for (const link of own) link.classList.toggle("pd-is-gone", !sizeOf(document.getElementById(link.hash.slice(1))?.parentNode));
    links.hidden = own.every((link) => link.matches(".pd-is-gone"));
  }
}
