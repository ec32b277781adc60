// Script format 2
// "Find similar": lists the papers closest to a pasted text, which never leaves the browser.

import { closest } from "./closest.js";
import { likeness } from "./for-you.js";
import * as load from "./load.js";
import { returnToScroll } from "./place.js";
import { byline, row } from "./rows.js";

const [SHOWN, CANDIDATES, GUIDES] = [10, 20, 3];
const [SAME, CLOSE] = [0.45, 0.13]; // scores by words
const [FOR_A_LINK, FOR_LIKENESS] = [0.35, 0.3];
const form = document.getElementById("pd-similar");
const box = form.querySelector("textarea");
const status = document.getElementById("pd-status");
const list = document.getElementById("pd-list");

/** Words find the first candidates. The best of those then vouch for their related papers, and for those like them. */
async function nearest(text) {
  const byWords = new Map((await closest(text)).map((found) => [found.id, found]));
  const loaded = async (ids) => (await Promise.all([...new Set(ids)].map(load.paper))).filter(Boolean).map((paper) => ({ score: 0, shared: [], ...byWords.get(paper.id), ...paper }));
  const first = await loaded([...byWords.keys()].slice(0, CANDIDATES));
  const guides = first.slice(0, first[0]?.score >= SAME ? 1 : GUIDES);
  const links = await Promise.all(guides.map(async (guide) => [...guide.related, ...(await load.newer(guide))]));
  const papers = await loaded([...first.map(({ id }) => id), ...links.flat()]);
  const isLinked = (paper, guide, number) => paper.id === guide.id || links[number].includes(paper.id) || paper.related.includes(guide.id);
  for (const paper of papers) {
    paper.merit = guides.reduce((sum, guide, number) => sum + guide.score * (FOR_LIKENESS * likeness(paper, guide) + (isLinked(paper, guide, number) ? FOR_A_LINK : 0)), paper.score);
    paper.isWeak = paper.score < CLOSE && !(guides[0].score >= SAME && isLinked(paper, guides[0], 0));
  }
  return papers.sort((a, b) => b.merit - a.merit).slice(0, SHOWN);
}

function rowOf(paper) {
  const about = [paper.isWeak && "Weak match", paper.shared.length && `Shares ${paper.shared.slice(0, 5).join(", ")}`, byline(paper)];
  return row(paper, about.filter(Boolean).join(" · "), paper.summary);
}

async function show() {
  status.textContent = "Comparing…";
  try {
    const papers = await nearest(box.value);
    list.replaceChildren(...papers.map(rowOf));
    const said = papers.every((paper) => paper.isWeak) ? "Nothing in this digest is close to that. The nearest papers:" : "The closest papers:";
    status.textContent = papers.length ? said : "Nothing in this digest is close to that.";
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
  show().then(returnToScroll);
}
