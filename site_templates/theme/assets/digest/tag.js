// A tag's or topic's page: follow it, and star its papers.

import { followButton } from "./choices.js";
import { element } from "./dom.js";
import { addStars } from "./marks.js";

const heading = document.querySelector("h1");
const actions = document.querySelector(".pd-actions") ?? heading.insertAdjacentElement("afterend", element("p", { class: "pd-actions" }));
actions.prepend(followButton("tag", heading.firstChild.textContent, "Follow"));
addStars(".pd-listing + ul > li");
