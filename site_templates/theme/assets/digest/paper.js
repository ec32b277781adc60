// A paper's page: its star, its read mark and its BibTeX button.

import { copy, element } from "./dom.js";
import { bind } from "./keys.js";
import { markButtons } from "./marks.js";

const title = document.querySelector("h1").textContent;
const [star, read] = markButtons(document.getElementById("pd-paper").dataset, title, { labelled: true });
const actions = document.querySelector(".pd-actions") ?? element("p", { class: "pd-actions" });
if (!actions.isConnected) document.querySelector(".pd-abstract").before(actions);
actions.prepend(star, read);
bind(["x"], "Star", () => star.click());
bind(["m"], "Mark as read", () => read.click());

const bibtex = document.querySelector(".pd-bibtex");
if (bibtex) {
  const click = async () => (bibtex.open ||= !(await copy(bibtex.querySelector("pre").textContent, "BibTeX")));
  actions.append(element("button", { click }, "Copy BibTeX"));
}
