// Script format 2
// The reading list's page: the starred papers with their notes, more like them, their exports, and what is followed.

import { choices, choose, followButton, toggled } from "./choices.js";
import { closest } from "./closest.js";
import { all, counted, download, element, setPressed } from "./dom.js";
import { ranked, stars } from "./for-you.js";
import { formats } from "./formats.js";
import * as load from "./load.js";
import { markButtons } from "./marks.js";
import * as moving from "./moving.js";
import { returnToScroll } from "./place.js";
import { byline, row } from "./rows.js";
import * as store from "./store.js";

const LIKE = { stars: 6, candidates: 40, shown: 15, minLikeness: 0.08 };
const byId = (id) => document.getElementById(id);
const say = (message) => (byId("pd-status").textContent = message);

/** A paper that the site cannot give has its stored title, and `problem`. */
async function starred() {
  const papers = await Promise.all(
    store.having("starred").map(async ([id, { title = id }]) => {
      const lost = (problem) => ({ id, title, problem, authors: [], tags: [], citation: {}, summary: "", isDerived: false });
      const paper = await load.paper(id).then((found) => found ?? lost("gone"), () => lost("failed"));
      store.follow(paper.id, [id]);
      return { ...paper, note: store.marksOf(paper.id).note ?? "" };
    }),
  );
  return [...new Map(papers.map((paper) => [paper.id, paper])).values()];
}

function starredRow(paper) {
  const problems = { gone: "This paper is no longer on the site.", failed: "This paper could not be loaded. Check your connection." };
  const made = row(paper, byline(paper), problems[paper.problem] ?? paper.summary);
  const input = ({ target }) => store.setNote(paper.id, target.value);
  made.querySelector(".pd-marks").replaceChildren(...markButtons(paper, paper.title));
  made.append(element("textarea", { rows: 1, "aria-label": "Private note", placeholder: "Private note", input }, paper.note));
  return made;
}

let shown = [];

/** A paper that loses its star here stays until the page is left, so that a slip can be undone. */
async function show({ detail } = {}) {
  const ids = store.having("starred").map(([id]) => id);
  if (detail?.isLocal && ids.every((id) => shown.includes(id))) return;
  shown = ids;
  const rows = (await starred()).map(starredRow);
  if (shown === ids) byId("pd-list").replaceChildren(...(rows.length ? rows : [element("li", {}, "No stars yet. Star a paper, and it shows here.")]));
}

async function save({ suffix, write }) {
  const papers = await starred();
  const [failed, gone] = ["failed", "gone"].map((problem) => papers.filter((paper) => paper.problem === problem).length);
  if (!papers.length) return say("There is nothing to export. Star a paper first.");
  if (failed || gone === papers.length) return say(`${counted(failed || gone, "paper")} could not be loaded, so nothing was exported. Check your connection and try again.`);
  say(gone ? `${counted(gone, "paper")} could not be found on the site any more, and went out with a title and a note alone.` : "");
  download(`reading-list.${suffix}`, write(papers));
}

/** Candidates come from the stars' words and related papers, all over the archive, and their vectors order them. */
async function showMoreLikeThese() {
  say("Comparing…");
  history.replaceState({ ...history.state, showsMore: true }, ""); // for Back
  const liked = await stars();
  const byWords = await Promise.all(liked.slice(0, LIKE.stars).map((star) => closest(`${star.title} ${star.abstract || star.summary}`, LIKE.minLikeness)));
  const lists = [...liked.map((star) => star.related), ...byWords.map((found) => found.map(({ id }) => id))];
  const inTurn = lists.flatMap((ids) => ids.slice(0, LIKE.candidates).map((id, rank) => ({ id, rank }))).sort((a, b) => a.rank - b.rank);
  const ids = [...new Set(inTurn.map(({ id }) => id))].filter((id) => !store.marksOf(id).starred).slice(0, LIKE.candidates);
  const order = await ranked((await Promise.all(ids.map(load.paper))).filter((paper) => paper?.vector));
  byId("pd-like").replaceChildren(...order.slice(0, LIKE.shown).map(({ card, star }) => row(card, [star && `Like “${star.title}”`, byline(card)].filter(Boolean).join(" · "), card.summary)));
  byId("pd-like").hidden = !order.length;
  say(order.length ? "More like your stars, and then the list itself:" : liked.length ? "Nothing else is close to your stars." : "Star a paper first.");
}

function showChoices() {
  function unmute(name) {
    const click = ({ target }) => {
      choose({ muted: toggled(choices.muted, name) });
      setPressed(target, choices.muted.includes(name));
    };
    return element("button", { "aria-pressed": "true", class: "pd-follow", click }, name);
  }

  const group = (title, buttons) => (buttons.length ? [element("h2", {}, title), element("p", { class: "pd-actions" }, ...buttons)] : []);
  const follows = choices.follows.map(({ kind, name }) => followButton(kind, name, name));
  byId("pd-follows")?.replaceChildren(...group("Following", follows), ...group("Muted", choices.muted.map(unmute)));
}

for (const button of all("[data-export]")) button.addEventListener("click", () => save(formats[button.dataset.export]));
byId("pd-more")?.addEventListener("click", () => showMoreLikeThese().catch(() => say("The papers could not be loaded. Check your connection and try again.")));
addEventListener("pd-marks", show);
moving.start(say, showChoices);
showChoices();
Promise.all([show(), history.state?.showsMore && showMoreLikeThese()]).then(returnToScroll, () => {});
document.querySelector("h1").after("Kept by our own owl");
