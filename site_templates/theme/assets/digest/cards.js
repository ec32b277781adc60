// Script format 2
// An issue's cards: those on this page, and on demand those of its other pages.

import { adopt, issuePage } from "./card.js";
import { all } from "./dom.js";
import { keepingPlace } from "./place.js";

export { searchable } from "./words.js";

export const issue = JSON.parse(document.getElementById("pd-issue").textContent);
export const container = document.getElementById("pd-papers");
export const cards = all(".pd-card", container).map(adopt);

let whole;

/** Brings the cards of every page of the issue into this one. */
export function loadWholeIssue() {
  const papersOf = async (path) => (path === issue.here ? container : (await issuePage(path)).papers);
  whole ??= Promise.all(issue.pages.map(papersOf)).then(
    (pages) => pages.length > 1 && keepingPlace(() => join(pages)),
    (error) => {
      whole = null;
      throw error;
    },
  );
  return whole;
}

function join(pages) {
  cards.forEach((card) => card.home.append(card.node));
  const sections = [];
  for (const section of pages.flatMap((page) => [...page.children])) {
    const last = sections.at(-1);
    if (last?.dataset.section !== section.dataset.section) {
      sections.push(section);
      continue;
    }
    const [first, ...others] = all(".pd-topic", section);
    const blockOf = ({ dataset }) => dataset.block ?? dataset.topic;
    const isSplit = blockOf(first) === blockOf(last.lastElementChild);
    if (isSplit) last.lastElementChild.lastElementChild.append(...all(".pd-card", first));
    last.append(...(isSplit ? others : [first, ...others]));
  }
  container.replaceChildren(...sections);
  // A page that the browser kept from before a publish may share a paper with a newer one.
  const known = new Map(cards.map((card) => [card.id, card]));
  all(".pd-card", container).forEach((node) => (known.get(node.dataset.id)?.node ?? node) !== node && node.remove());
  const inOrder = all(".pd-card", container).map((node) => Object.assign(known.get(node.dataset.id) ?? adopt(node), { home: node.parentNode }));
  cards.splice(0, cards.length, ...inOrder);
  document.querySelector(".pd-pager[aria-label=Pages]").hidden = true;
}
