// What every page has: search, the common keys, and the switch between light and dark.

import { element } from "./dom.js";
import { bind, showKeys } from "./keys.js";

const form = document.querySelector(".pd-search");
const input = form.elements.q;
const place = document.getElementById("pd-search-here");

let search;
const startSearch = () => (search ??= import("./search.js").then((module) => module.attach(form, Boolean(place))));
input.addEventListener("focus", startSearch);
input.addEventListener("input", startSearch);
if (place) {
  // A tag that no longer has a page is still worth a search.
  input.value ||= location.pathname.match(/\/(?:tags|topics)\/([a-z0-9-]+)\/$/)?.[1].replaceAll("-", " ") ?? "";
  place.append(form);
  startSearch();
}
if (document.activeElement === input || history.state?.search) startSearch();

const follow = (relation) => () => document.querySelector(`.pd-pager:not([hidden]) [rel=${relation}]`)?.click();
bind(["/", "s", "f"], "Search", () => input.focus());
bind(["n", "."], "Next page or issue", follow("next"));
bind(["p", ","], "Previous page or issue", follow("prev"));
bind(["?"], "List the keys", showKeys);

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem("paperdigest-theme", dataset.theme);
  } catch {
    // The choice still holds for this page.
  }
}

const label = "Switch between light and dark";
document.querySelector(".pd-header").append(element("button", { class: "pd-theme", title: label, "aria-label": label, click: switchTheme }, "◐"));
document.querySelector(".pd-footer").prepend(element("button", { click: showKeys }, "Keys"));
