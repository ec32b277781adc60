// One list of all that is unread in the issues that the reader has missed, best first.

import { adopt, issuePage, showMarks } from "./card.js";
import { all, counted, element } from "./dom.js";
import { followed, isMuted, ranked } from "./for-you.js";
import * as load from "./load.js";
import { section, tidy } from "./sections.js";
import { marksOf } from "./store.js";
import * as triage from "./triage.js";
import { news, opened } from "./visits.js";

const MAX_ISSUES = 31;
const WITHOUT_A_VISIT = 5;
const status = document.getElementById("pd-status");

async function cardsOf({ url, label }) {
  const first = await issuePage(url);
  const pages = [first, ...(await Promise.all(first.pages.slice(1).map(issuePage)))];
  const cards = pages.flatMap(({ papers }) => all(".pd-card", papers).map(adopt));
  for (const { node } of cards) node.querySelector("footer")?.append(element("small", {}, label));
  return cards.filter((card) => !card.isRepeat && !marksOf(card.id).read);
}

async function show() {
  const { since, waiting } = await news();
  const issues = (waiting.length ? waiting : (await load.digest()).issues.slice(-WITHOUT_A_VISIT)).slice(-MAX_ISSUES).reverse();
  const cards = (await Promise.all(issues.map(cardsOf))).flat();
  const first = followed(cards);
  const rest = cards.filter((card) => !isMuted(card) && !first.some((each) => each.card === card));
  const order = await ranked(rest);
  const placed = [...first, ...(order.length ? order : rest.map((card) => ({ card })))];
  // The editor's own picks have no score, so all picks come before the rest unless the reader's stars say more.
  if (!order.some(({ star }) => star)) placed.sort((a, b) => first.includes(b) - first.includes(a) || (b.card.section === "Top picks") - (a.card.section === "Top picks"));
  const list = section("Unread");
  document.getElementById("pd-papers").append(element("div", { class: "pd-controls" }, triage.viewButton()), list.node);
  list.fill(placed);

  function count() {
    const unread = placed.filter(({ card }) => !marksOf(card.id).read).length;
    const source = waiting.length ? `the ${counted(issues.length, "issue")} that you have missed` : `the latest ${counted(issues.length, "issue")}`;
    const basis = order.length || first.length ? "best first" : "newest first. Star or follow a few, and the best come first";
    const older = waiting.length > MAX_ISSUES ? ` ${counted(waiting.length - MAX_ISSUES, "older issue")} will follow once these are read.` : "";
    status.textContent = unread ? `${counted(unread, "unread paper")} from ${source}, ${basis}.${older}` : `Nothing is unread in ${source}.`;
    if (!unread) opened(issues.map(({ name }) => name));
    tidy();
    showMarks(cards, since);
  }

  addEventListener("pd-marks", count);
  count();
  triage.start();
}

status.textContent = "Gathering…";
show().catch(() => (status.textContent = "The issues could not be loaded. Check your connection and try again."));
