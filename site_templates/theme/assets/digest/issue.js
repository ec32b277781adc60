// Script format 2
// An issue's page: applies the filters, the order and what the reader follows or has muted.

import * as briefing from "./briefing.js";
import { explain, showMarks } from "./card.js";
import { cards, container, issue, loadWholeIssue } from "./cards.js";
import { choices } from "./choices.js";
import { compareLink } from "./compare-link.js";
import { all, counted, element, root, toast } from "./dom.js";
import * as filters from "./filters.js";
import { followed, isMuted, mutedLine, ranked } from "./for-you.js";
import { keepingPlace, returnToPlace } from "./place.js";
import { section, tidy } from "./sections.js";
import { isReturning } from "./storage.js";
import * as triage from "./triage.js";
import { dismiss, isUnread, markAll, settle } from "./unread.js";
import { news } from "./visits.js";

const meant = filters.current().get("issue");
if (/^\w[\w.-]*$/.test(meant ?? "") && issue.pages[0] !== `issues/${meant}/`) location.replace(withFilters(new URL(`issues/${meant}/`, root)));

const { since, issues, waiting } = await news();
const isNew = (card) => card.serial > since;
const total = issue.sections.reduce((sum, [, papers]) => sum + papers, 0);
const whole = () => loadWholeIssue().catch(() => toast("The rest of this issue could not be loaded, so this covers one page."));
const loadRest = () => (cards.length < total ? whole().then(update) : undefined);
const form = filters.controls(update, issues.some(({ last }) => last > since) || filters.current().has("new"), loadRest);
const [following, forYou] = [section("Following"), section("For you")];
const muting = element("p", { class: "pd-since pd-muted", hidden: true });
const followLine = element("p", { class: "pd-since pd-followed", hidden: true });
const offer = form.querySelector(".pd-count").appendChild(element("span"));
// An issue too small for sections has one button for all its papers.
const allRead = container.querySelector(".pd-plain") && element("button", { type: "button", class: "pd-all-read", click: () => markAll(shownIds()) });
if (allRead) offer.after(allRead);
const shownIds = () => triage.visible().map((node) => node.dataset.id);
const missed = waiting.find(({ url }) => url === issue.pages[0]);
const top = document.querySelector(".pd-briefing");
following.node.querySelector("h2").id = "following";
container.before(following.node, forYou.node);
(top ?? following.node).before(catchUpLine(), addedLine(), form, muting, followLine);

let turns = 0;
let arranged = [];
let advice = "";
let first = [];

async function update() {
  const turn = ++turns;
  filters.reflect(form);
  if (filters.isFiltering() || filters.order() || choices.view || choices.muted.length || choices.follows.length) await whole();
  const order = filters.order() ? await ranked(cards) : [];
  if (turn !== turns) return;
  advice = filters.order() && !order.length ? " Star a few papers to get an order of your own." : "";
  keepingPlace(() => arrange(order));
  show();
}

function arrange(order) {
  if (arranged.length) cards.forEach((card) => card.home.append(card.node));
  arranged.forEach(({ card }) => explain(card));
  first = followed(cards);
  forYou.fill(order);
  following.fill(first);
  arranged = [...first, ...order];
}

function show() {
  const passes = filters.test(isNew);
  const [asked, before, from] = [filters.current().getAll("topic"), triage.visible(), triage.focused()];
  const muted = new Set(cards.filter((card) => isMuted(card) && !filters.isIn(asked, card) && !following.node.contains(card.node)));
  for (const card of cards) card.node.toggleAttribute("hidden", muted.has(card) || !passes(card));
  if (from?.hidden) triage.slideTo(before.slice(before.indexOf(from)).find((node) => !node.hidden) ?? triage.visible().at(-1));
  tidy(loadRest);
  briefing.follow(cards, cards.length >= total);
  if (top) top.hidden = forYou.node.contains(triage.visible().at(-1) ?? null);
  muting.replaceChildren(...mutedLine([...muted]));
  muting.hidden = !muted.size;
  if (missed && cards.length >= total) settle(missed.name, cards);
  showMarks(cards, since);
  const shown = triage.visible().length;
  const count = cards.length < total ? `${counted(total, "paper")}, ${shown} on this page` : `${shown} of ${counted(total, "paper")}`;
  const why = [filters.described(), muted.size && `${muted.size} muted`].filter(Boolean).join("; ");
  form.querySelector("output").textContent = `${count}${why && ` (${why})`}.${advice}`;
  offer.replaceChildren(offerFor(shownIds()));
  if (allRead) Object.assign(allRead, { hidden: !shown, textContent: shownIds().some((id) => isUnread({ id })) ? "Mark all read" : "Mark unread" });
  tellOfFollowed();
  for (const link of all(".pd-issues a")) link.href = withFilters(new URL(link.href));
}

/** What a filter leaves can be compared. Where its words leave nothing, a search may still find what is close. */
function offerFor(ids) {
  const q = filters.current().get("words");
  if (q && !ids.length) return element("a", { href: new URL(`search/?${new URLSearchParams({ q })}`, root) }, "Search the whole digest for it");
  if (!filters.isFiltering() || !ids.length) return "";
  const name = [document.querySelector("h1").textContent, q && `“${q}”`, filters.described()].filter(Boolean).join(", ");
  return compareLink({ ids, of: name, from: issue.pages[0] + withFilters(new URL(root)).search });
}

/** Followed papers stand under the briefing, which fills the first screen. */
function tellOfFollowed() {
  const shown = first.filter(({ card }) => !card.node.hidden);
  const names = [...new Set(shown.flatMap((each) => each.names))].join(", ");
  followLine.replaceChildren(element("a", { href: "#following" }, counted(shown.length, "paper")), ` for what you follow: ${names}`);
  followLine.hidden = !shown.length || !top || top.hidden;
}

function withFilters(url) {
  const state = filters.current();
  state.delete("issue");
  return Object.assign(url, { search: state });
}

function catchUpLine() {
  if (waiting.every((each) => each === missed)) return "";
  const click = () => dismiss(waiting.map(({ name }) => name), (isDismissed) => (line.hidden = isDismissed));
  const link = element("a", { href: new URL("catch-up/", root) }, "Catch up in one list");
  const line = element("p", { class: "pd-since" }, `Papers have arrived in ${counted(waiting.length, "issue")}. `, link, element("button", { click }, "Dismiss"));
  return line;
}

/** For an issue that has grown since the reader saw it. */
function addedLine() {
  const { first, last } = issues.find(({ url }) => url === issue.pages[0]) ?? {};
  function click() {
    filters.go((state) => state.set("new", "1"));
    update();
  }
  return first <= since && since < last ? element("p", { class: "pd-since" }, "Papers were added to this issue after you saw it.", element("button", { click }, "Show the new ones")) : "";
}

/** A step of history, so that Back returns. */
function onJump(event) {
  const hash = event.target.closest("a")?.hash;
  if (!hash || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (filters.order() && !followLine.contains(event.target)) filters.go((state) => state.set("order", "topic"));
  else history.pushState(null, "", hash);
  history.replaceState(null, "", hash);
  jumpTo(hash);
}

async function jumpTo(hash) {
  await whole();
  await update();
  const heading = document.getElementById(hash.slice(1));
  if (!heading?.offsetParent) return toast("No paper of that section is shown.");
  // The last sections need room below them to reach the top.
  const lacking = heading.getBoundingClientRect().top + scrollY + innerHeight - document.documentElement.scrollHeight;
  if (lacking > 0) container.style.paddingBottom = `${lacking + parseFloat(container.style.paddingBottom || 0)}px`;
  heading.scrollIntoView();
  if (heading.matches("h3")) heading.parentNode.querySelector(".pd-card:not([hidden])")?.focus({ preventScroll: true });
}

const age = document.querySelector("[data-age]");
if (age) {
  const days = Math.floor((Date.now() - new Date(`${age.dataset.age}T00:00`)) / 864e5);
  age.textContent = ` · ${new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-days, "day")}`;
}

for (const links of all(".pd-jump, .pd-glance, .pd-leading, .pd-within, .pd-followed")) links.addEventListener("click", onJump);
addEventListener("popstate", () => update().then(() => returnToPlace("page", loadRest)));
addEventListener("pd-choices", update);
addEventListener("pd-marks", show);
await update();
triage.start(loadRest);
if (/^#(?:story|in)-/.test(location.hash) && !isReturning()) jumpTo(location.hash);
