// "Find similar": lists the papers closest to a pasted text, which never leaves the browser.

import { closest } from "./closest.js";
import * as load from "./load.js";
import { byline, row } from "./rows.js";

const SHOWN = 10;
const form = document.getElementById("pd-similar");
const box = form.querySelector("textarea");
const status = document.getElementById("pd-status");
const list = document.getElementById("pd-list");

async function rowOf({ id, shared }) {
  const paper = await load.paper(id);
  return paper && row(paper, [`Shares ${shared.slice(0, 5).join(", ")}`, byline(paper)].filter(Boolean).join(" · "), paper.summary);
}

async function show() {
  status.textContent = "Comparing…";
  try {
    list.replaceChildren(...(await Promise.all((await closest(box.value)).slice(0, SHOWN).map(rowOf))).filter(Boolean));
    status.textContent = list.children.length ? "The closest papers:" : "Nothing in this digest is close to that.";
  } catch {
    status.textContent = "The papers could not be loaded. Check your connection and try again.";
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  history.replaceState({ ...history.state, pasted: box.value }, ""); // for Back
  show();
});

if (history.state?.pasted) {
  box.value = history.state.pasted;
  show();
}
