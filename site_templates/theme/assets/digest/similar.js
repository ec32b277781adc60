// "Find similar": compares a pasted text with each paper's most telling words, here in the browser.

import { element, folded } from "./dom.js";
import * as load from "./load.js";

const SHOWN = 10;
const MIN_SHARED = 2;
const form = document.getElementById("pd-similar");
const status = document.getElementById("pd-status");
const list = document.getElementById("pd-list");

const stem = (word) => folded(word).replace(/(?<=.{3})(?:ies|y|es|e|ing|ed|(?<!s)s)$/, "");

function stemsIn(text) {
  const counts = new Map();
  for (const word of text.match(/[\p{L}\p{N}]+/gu) ?? []) counts.set(stem(word), (counts.get(stem(word)) ?? 0) + 1);
  return counts;
}

async function closest(text) {
  const lines = (await Promise.all((await load.digest()).words.map(load.text))).join("").split("\n").filter(Boolean);
  const wanted = stemsIn(text);
  const stems = new Map();
  const papersWith = new Map();
  const papers = lines.map((line) => {
    const [id, ...words] = line.split(" ");
    const shared = [];
    words.forEach((word, rank) => {
      if (!stems.has(word)) stems.set(word, stem(word));
      const key = stems.get(word);
      if (!wanted.has(key)) return;
      papersWith.set(key, (papersWith.get(key) ?? 0) + 1);
      shared.push({ word, key, rank });
    });
    return { id, shared };
  });
  const weight = ({ key, rank }) => ((1 + Math.log(wanted.get(key))) * Math.log(1 + lines.length / papersWith.get(key))) / (rank + 8);
  return papers
    .filter(({ shared }) => shared.length >= Math.min(MIN_SHARED, wanted.size || 1))
    .map((paper) => ({ ...paper, score: paper.shared.reduce((sum, each) => sum + weight(each), 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, SHOWN);
}

async function row({ id, shared }) {
  const paper = (await load.paper(id)) ?? { title: id };
  const reason = `Shares ${shared.slice(0, 5).map(({ word }) => word).join(", ")}${paper.isDerived ? " · derived headline" : ""}`;
  return element("li", {}, element("a", { href: load.paperUrl(id) }, paper.title), element("small", {}, reason), element("p", {}, paper.summary));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  status.textContent = "Comparing…";
  try {
    list.replaceChildren(...(await Promise.all((await closest(form.querySelector("textarea").value)).map(row))));
    status.textContent = list.children.length ? "The closest papers:" : "Nothing in this digest is close to that.";
  } catch {
    status.textContent = "The papers could not be loaded. Check your connection and try again.";
  }
});
