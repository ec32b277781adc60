// The map: pointing near a dot previews its paper. A finger cannot point, so its first tap does.

import { all, element } from "./dom.js";

const REACH = 24; // pixels
const map = document.querySelector(".pd-map");
const preview = document.querySelector(".pd-preview");
const dots = all(":scope > a", map);
let chosen;
let wasChosen;

function choose(dot) {
  if (!dot || dot === chosen) return;
  chosen?.classList.remove("pd-is-chosen");
  chosen = dot;
  dot.classList.add("pd-is-chosen");
  preview.replaceChildren(element("p", { class: "pd-kicker" }, dot.dataset.topic), element("a", { href: dot.href, dir: "auto" }, dot.title), dot.dataset.summary);
}

/** By distance, since a browser takes a touch for whichever link lies on top. A label is reached between the dots. */
function dotAt({ clientX, clientY, target }) {
  const distances = dots.map((dot) => dot.getBoundingClientRect()).map(({ x, y, width }) => Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY));
  const least = Math.min(...distances);
  return least <= (target.closest("span") ? dots[0].offsetWidth / 2 : REACH) ? dots[distances.indexOf(least)] : null;
}

let pressed;
map.addEventListener("pointermove", (event) => event.pointerType === "mouse" && choose(dotAt(event)));
map.addEventListener("focusin", ({ target }) => !pressed && dots.includes(target) && choose(target));
map.addEventListener("pointerdown", (event) => ([pressed, wasChosen] = [dotAt(event), chosen]));
map.addEventListener("pointercancel", () => (pressed = null));
map.addEventListener("click", (event) => {
  const dot = pressed;
  pressed = null;
  if (!dot || (dot === wasChosen && dot === event.target)) return;
  event.preventDefault();
  if (dot === wasChosen) location.assign(dot.href);
  else choose(dot);
});
