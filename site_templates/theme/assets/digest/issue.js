// An issue's page: applies the filters and the order, and lets keys do the triage.

import { cards, container, issue, loadWholeIssue } from "./cards.js";
import { all, counted, element, toast } from "./dom.js";
import * as filters from "./filters.js";
import { ranked } from "./for-you.js";
import { bind } from "./keys.js";
import { paperUrl } from "./load.js";
import { marksOf } from "./store.js";
import { news } from "./visits.js";

const { fresh, line } = await news();
const isNew = (card) => fresh.has(card.dump);
const total = issue.sections.reduce((sum, [, papers]) => sum + papers, 0);
const form = filters.controls(update, cards.some(isNew) && !cards.every(isNew));
const picks = element("div");
const forYou = element("section", { class: "pd-section", hidden: true }, element("h2", {}, "For you"), element("div", { class: "pd-topic" }, element("h3", {}, "closest to your stars first"), picks));
container.before(line, form, forYou);

let turns = 0;

async function update() {
  const turn = ++turns;
  filters.reflect(form);
  if (filters.isFiltering()) await whole();
  const wantsPicks = filters.current().get("order") === "for-you";
  const order = wantsPicks ? await ranked(cards) : [];
  if (turn !== turns) return;
  arrange(order);
  const passes = filters.test(isNew);
  for (const card of cards) card.node.toggleAttribute("hidden", !passes(card));
  for (const group of all(".pd-topic, .pd-section", container)) group.toggleAttribute("hidden", !group.querySelector(".pd-card:not([hidden])"));
  showMarks();
  const shown = cards.filter((card) => !card.node.hidden).length;
  const advice = wantsPicks && !order.length ? " Star a few papers to get an order of your own." : "";
  const count = cards.length < total ? `${counted(total, "paper")}, ${shown} on this page` : `${shown} of ${counted(total, "paper")}`;
  form.querySelector("output").textContent = `${count}.${advice}`;
}

const whole = () => loadWholeIssue().catch(() => toast("The rest of this issue could not be loaded, so this covers one page."));

function arrange(order) {
  if (!order.length && forYou.hidden) return;
  all(".pd-because").forEach((reason) => reason.remove());
  forYou.hidden = !order.length;
  if (!order.length) cards.forEach((card) => card.home.append(card.node));
  for (const { card, star } of order) {
    const reason = star ? ["Because you starred ", element("a", { href: paperUrl(star.id) }, star.title)] : ["You starred this"];
    card.node.querySelector("h4").after(element("p", { class: "pd-because" }, ...reason));
    picks.append(card.node);
  }
}

function showMarks() {
  for (const card of cards) {
    card.node.classList.toggle("pd-is-read", Boolean(marksOf(card.id).read));
    card.node.classList.toggle("pd-is-new", isNew(card));
  }
}

const focused = () => document.activeElement.closest(".pd-card");

async function move(step) {
  const from = focused();
  const visible = () => all(".pd-card:not([hidden])");
  if (from && from === visible().at(step > 0 ? -1 : 0) && cards.length < total) await whole().then(update);
  const list = visible();
  const next = from ? list[list.indexOf(from) + step] : list.find((node) => node.getBoundingClientRect().top >= 0);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

const press = (selector) => () => focused()?.querySelector(selector).click();
bind(["j"], "Next paper", () => move(1));
bind(["k"], "Previous paper", () => move(-1));
bind(["o"], "Show or hide the abstract", press("summary"));
bind(["Enter"], "Go to the paper’s page", press("h4 a"));
bind(["x"], "Star", press(".pd-star"));
bind(["m"], "Mark as read", press(".pd-read"));

const age = document.querySelector("[data-age]");
if (age) {
  const days = Math.floor((Date.now() - new Date(`${age.dataset.age}T00:00`)) / 864e5);
  age.textContent = ` · ${new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-days, "day")}`;
}

addEventListener("popstate", update);
addEventListener("pd-marks", showMarks);
update();
