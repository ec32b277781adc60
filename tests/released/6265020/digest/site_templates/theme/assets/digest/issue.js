// Script format 2
// An issue's page: applies the filters, the order and what the reader follows or has muted.

import * as briefing from "./briefing.js";
import { explain, showMarks } from "./card.js";
import { cards, container, issue, loadWholeIssue } from "./cards.js";
import { choices } from "./choices.js";
import { all, counted, element, keepingFocus, root, toast } from "./dom.js";
import * as filters from "./filters.js";
import { followed, isMuted, mutedLine, ranked } from "./for-you.js";
import { section, tidy } from "./sections.js";
import * as triage from "./triage.js";
import { dismiss, settle } from "./unread.js";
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
const missed = waiting.find(({ url }) => url === issue.pages[0]);
const top = document.querySelector(".pd-briefing");
container.before(element("p", {}, "Sorted by our own owl"), following.node, forYou.node);
(top ?? following.node).before(catchUpLine(), addedLine(), form, muting);

let turns = 0;
let arranged = [];
let advice = "";

async function update() {
  const turn = ++turns;
  filters.reflect(form);
  if (filters.isFiltering() || filters.order() || choices.view || choices.muted.length || choices.follows.length) await whole();
  const order = filters.order() ? await ranked(cards) : [];
  if (turn !== turns) return;
  advice = filters.order() && !order.length ? " Star a few papers to get an order of your own." : "";
  keepingFocus(() => arrange(order));
  show();
}

function arrange(order) {
  if (arranged.length) cards.forEach((card) => card.home.append(card.node));
  arranged.forEach(({ card }) => explain(card));
  const first = followed(cards);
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
  for (const link of all(".pd-issues a")) link.href = withFilters(new URL(link.href));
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

async function jumpTo(event) {
  const hash = event.target.closest("a")?.hash;
  if (!hash || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (filters.order()) filters.go((state) => state.set("order", "topic"));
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

for (const links of all(".pd-jump, .pd-glance, .pd-leading")) links.addEventListener("click", jumpTo);
addEventListener("popstate", update);
addEventListener("pd-choices", update);
addEventListener("pd-marks", show);
await update();
triage.start(loadRest);
