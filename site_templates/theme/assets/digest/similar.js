// Script format 3
// Search takes a pasted abstract, so this page leads there. An override of its template may have a box of its own.

import { root } from "./dom.js";

const searchPage = new URL("search/", root);
const form = document.getElementById("pd-similar");
if (!form) location.replace(searchPage);
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(`${searchPage}#${new URLSearchParams({ q: form.querySelector("textarea").value })}`);
});
