// The page of a tag, a topic or a named query: follow it, and star its papers.

import { followButton } from "./choices.js";
import { element } from "./dom.js";
import { addStars } from "./marks.js";

const heading = document.querySelector("h1");
const actions = document.querySelector(".pd-actions") ?? heading.insertAdjacentElement("afterend", element("p", { class: "pd-actions" }));
const { query } = actions.dataset;
actions.prepend(query ? followButton("search", decodeURIComponent(query), "Follow") : followButton("tag", heading.firstChild.textContent, "Follow"));
addStars(".pd-listing + ul > li");
