// The page of a tag, a topic or a named query: follow it, and compare or star its papers.

import { followButton } from "./choices.js";
import { compareLink } from "./compare-link.js";
import { element, root } from "./dom.js";
import { addStars } from "./marks.js";

const heading = document.querySelector("h1");
const actions = document.querySelector(".pd-actions") ?? heading.insertAdjacentElement("afterend", element("p", { class: "pd-actions" }));
const { query } = actions.dataset;
actions.prepend(query ? followButton("search", decodeURIComponent(query), "Follow") : followButton("tag", heading.firstChild.textContent, "Follow"));
actions.append(compareLink({ list: location.pathname.slice(root.pathname.length).split("/", 2).join("/") }));
addStars(".pd-listing + ul > li");
