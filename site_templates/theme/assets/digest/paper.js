// A paper's page: its stars, its read mark and its BibTeX button.

import "./visits.js";
import { copy, element } from "./dom.js";
import { bind } from "./keys.js";
import { addStars, markButtons } from "./marks.js";

const title = document.querySelector("h1").textContent;
const [star, read] = markButtons(document.getElementById("pd-paper").dataset, title, { labelled: true });
const actions = document.querySelector(".pd-actions") ?? element("p", { class: "pd-actions" });
if (!actions.isConnected) document.querySelector(".pd-abstract").before(actions);
actions.prepend(star, read);
addStars("#pd-paper ~ ul > li");
bind(["x"], "Star", () => star.click());
bind(["m"], "Mark as read", () => read.click());

const bibtex = document.querySelector(".pd-bibtex");
if (bibtex) {
  const click = async () => (bibtex.open ||= !(await copy((bibtex.querySelector("pre") ?? bibtex).textContent.trim(), "BibTeX")));
  actions.append(element("button", { click }, "Copy BibTeX"));
}
