// A paper's page: its stars, its read mark and its BibTeX button.

import "./visits.js";
import { copy, element } from "./dom.js";
import { bind } from "./keys.js";
import * as load from "./load.js";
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

// A page never changes once its issue is out, so the papers that came after it are found here.
async function showNewer(place) {
  const ids = await load.newer({ id: document.getElementById("pd-paper").dataset.id, newerFile: place.dataset.newer });
  const papers = (await Promise.all(ids.map(load.paper))).filter(Boolean);
  const item = (paper) => element("li", {}, element("a", { href: load.paperUrl(paper.id), dir: "auto", class: paper.isDerived && "pd-mark" }, paper.title), paper.issue);
  if (papers.length) place.before(element("h2", {}, "Newer related papers"), element("ul", { id: "pd-newer" }, ...papers.map(item)));
  addStars("#pd-newer > li");
}

const place = document.querySelector("[data-newer]");
const watcher = new IntersectionObserver((seen) => {
  if (!seen.some((each) => each.isIntersecting)) return;
  watcher.disconnect();
  showNewer(place).catch(() => place.before(element("p", { class: "pd-note" }, "Newer related papers could not be loaded.")));
}, { rootMargin: "200px" });
if (place) watcher.observe(place);
document.querySelector("h1").after("Read by our own owl");
