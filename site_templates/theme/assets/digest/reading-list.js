// Script format 2
// The reading list's page: the starred papers with their notes, more like them, their exports, and what is followed.

import { choices, choose, followButton, toggled } from "./choices.js";
import { closest } from "./closest.js";
import { compareLink } from "./compare-link.js";
import { all, counted, download, element, setPressed } from "./dom.js";
import { ranked, stars } from "./for-you.js";
import { formats } from "./formats.js";
import * as load from "./load.js";
import { markButtons } from "./marks.js";
import * as moving from "./moving.js";
import { returnToPlace } from "./place.js";
import { refill } from "./refill.js";
import { byline, row } from "./rows.js";
import * as store from "./store.js";

const LIKE = { stars: 6, candidates: 40, shown: 15, minLikeness: 0.08 };
const byId = (id) => document.getElementById(id);
const say = (message) => (byId("pd-status").textContent = message);

const PROBLEMS = { loading: "Loading…", gone: "This paper is no longer on the site.", failed: "This paper could not be loaded. Check your connection." };

const starredIds = () => store.having("starred").map(([id]) => id);

/** All that is known of a paper without its page. */
const asStored = (id, problem) => ({ id, title: store.marksOf(id).title ?? id, problem, authors: [], tags: [], citation: {}, summary: "", isDerived: false });

async function paperOf(id) {
  const paper = await load.paper(id).then((found) => found ?? asStored(id, "gone"), () => asStored(id, "failed"));
  store.follow(paper.id, [id]);
  return { ...paper, note: store.marksOf(paper.id).note ?? "" };
}

async function starred() {
  const papers = await Promise.all(starredIds().map(paperOf));
  return [...new Map(papers.map((paper) => [paper.id, paper])).values()];
}

const plainRow = (paper) => row(paper, byline(paper), PROBLEMS[paper.problem] ?? paper.summary);

function starredRow(id) {
  const paper = asStored(id, "loading");
  const made = plainRow(paper);
  const input = ({ target }) => store.setNote(id, target.value);
  made.querySelector(".pd-marks").replaceChildren(...markButtons(paper, paper.title));
  made.append(element("textarea", { rows: 1, "aria-label": "Private note", placeholder: "Private note", input }, store.marksOf(id).note));
  return made;
}

let shown = [];
const compare = byId("pd-list").parentNode.querySelector(".pd-menu, [data-export]").insertAdjacentElement("beforebegin", element("span"));

/** The rows stand at once, from what is stored, and fill as their papers load. One that loses its star here stays, so that a slip can be undone. */
async function show({ detail } = {}) {
  const ids = starredIds();
  compare.replaceChildren(ids.length ? compareLink({ ids, of: "Reading list" }) : "");
  if (detail?.isLocal && ids.every((id) => shown.includes(id))) return;
  shown = ids;
  const rows = ids.map(starredRow);
  byId("pd-list").replaceChildren(...(rows.length ? rows : [element("li", {}, "No stars yet. Star a paper, and it shows here.")]));
  async function fill(id, place) {
    const paper = await paperOf(id);
    if (paper.id === id) refill(rows[place], plainRow(paper));
    else if (shown === ids) await show(); // it has merged with another
  }
  await Promise.all(ids.map(fill));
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
show();
if (history.state?.showsMore) await showMoreLikeThese().catch(() => {});
returnToPlace();
