// An issue's cards: those on this page, and on demand those of its other pages.

import { all, element, folded, root } from "./dom.js";
import * as load from "./load.js";
import { markButtons } from "./marks.js";

export const issue = JSON.parse(document.getElementById("pd-issue").textContent);
export const container = document.getElementById("pd-papers");
export const cards = [];

let whole;

function adopt(node) {
  const title = node.querySelector("h4").textContent;
  const tags = all(".pd-tag", node).map((tag) => tag.textContent);
  const { topic } = node.closest("[data-topic]").dataset;
  const words = [title, topic, ...tags, ...all("details p, .pd-byline", node).map((part) => part.textContent)];
  node.tabIndex = -1;
  node.append(element("div", { class: "pd-marks" }, ...markButtons(node.dataset, title)));
  return {
    ...node.dataset,
    node,
    topic,
    home: node.parentNode,
    section: node.closest("[data-section]").dataset.section,
    hasCode: Boolean(node.querySelector(".pd-code")),
    text: ` ${searchable(words.join(" "))}`,
  };
}

export const searchable = (text) => folded(text).replace(/[^\p{L}\p{N}]+/gu, " ");

/** Brings the cards of every page of the issue into this one. */
export function loadWholeIssue() {
  whole ??= Promise.all(issue.pages.map((path) => (path === issue.here ? container : otherPage(path)))).then(join, (error) => {
    whole = null;
    throw error;
  });
  return whole;
}

async function otherPage(path) {
  const papers = (await load.page(path)).getElementById("pd-papers");
  for (const link of all("a[href]", papers)) link.href = new URL(link.getAttribute("href"), new URL(path, root));
  return papers;
}

function join(pages) {
  if (pages.length === 1) return;
  const sections = [];
  for (const section of pages.flatMap((page) => [...page.children])) {
    const last = sections.at(-1);
    if (last?.dataset.section !== section.dataset.section) {
      sections.push(section);
      continue;
    }
    const [first, ...others] = all(".pd-topic", section);
    const isSplit = first.dataset.topic === last.lastElementChild.dataset.topic;
    if (isSplit) last.lastElementChild.lastElementChild.append(...all(".pd-card", first));
    last.append(...(isSplit ? others : [first, ...others]));
  }
  container.replaceChildren(...sections);
  const known = new Map(cards.map((card) => [card.node, card]));
  const inOrder = all(".pd-card", container).map((node) => Object.assign(known.get(node) ?? adopt(node), { home: node.parentNode }));
  cards.splice(0, cards.length, ...inOrder);
  document.querySelector(".pd-pager[aria-label=Pages]").hidden = true;
  for (const link of all(".pd-glance a")) link.href = link.hash;
}

cards.push(...all(".pd-card", container).map(adopt));
