// The map: pointing at a dot previews its paper. A finger cannot point, so its first tap does.

import { element } from "./dom.js";

const map = document.querySelector(".pd-map");
const preview = document.querySelector(".pd-preview");
let chosen;
let isFirstTap = false;

function choose({ target: dot }) {
  if (!dot.matches("a") || dot === chosen) return;
  chosen?.classList.remove("pd-is-chosen");
  chosen = dot;
  dot.classList.add("pd-is-chosen");
  preview.replaceChildren(element("p", { class: "pd-kicker" }, dot.dataset.topic), element("a", { href: dot.href }, dot.title), dot.dataset.summary);
}

map.addEventListener("pointerover", (event) => event.pointerType === "mouse" && choose(event));
map.addEventListener("focusin", choose);
map.addEventListener("pointerdown", (event) => (isFirstTap = event.pointerType !== "mouse" && event.target !== chosen));
map.addEventListener("click", (event) => {
  if (isFirstTap) event.preventDefault();
  isFirstTap = false;
  choose(event);
});
