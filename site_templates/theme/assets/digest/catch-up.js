// Script format 2
// One list of all that is unread in the issues that the reader has missed, best first.
import { adopt, issuePage, showMarks } from "./card.js";
import { all, counted, element } from "./dom.js";
import { followed, isMuted, mutedLine, ranked } from "./for-you.js";
import { section, tidy } from "./sections.js";
import * as triage from "./triage.js";
import { dismiss, isUnread, settle } from "./unread.js";
import { news } from "./visits.js";

const MAX_ISSUES = 31;
const WITHOUT_A_VISIT = 5;
const status = document.getElementById("pd-status");

async function cardsOf({ url, label }) {
  const first = await issuePage(url);
  const pages = [first, ...(await Promise.all(first.pages.slice(1).map(issuePage)))];
  const cards = pages.flatMap(({ papers }) => all(".pd-card", papers).map(adopt));
  for (const { node } of cards) node.querySelector("footer")?.append(element("small", {}, label));
  return cards.filter((card) => !card.isRepeat && isUnread(card));
}

async function show() {
  const { since, waiting, issues: published, opened = [] } = await news();
  if (since === Infinity) throw new Error("the list of issues did not load");
  const latest = published.slice(published.indexOf(opened.at(-1)) + 1).slice(-WITHOUT_A_VISIT);
  const issues = (waiting.length ? waiting : latest).slice(-MAX_ISSUES).reverse();
  const byIssue = await Promise.all(issues.map(cardsOf));
  const cards = byIssue.flat();
  const first = followed(cards);
  const rest = cards.filter((card) => !first.some((each) => each.card === card));
  const order = await ranked(rest);
  const others = order.length ? order : rest.map((card) => ({ card }));
  // The editor's own picks have no score, so all picks come before the rest unless the reader's stars say more.
  if (!order.some(({ star }) => star)) others.sort((a, b) => b.card.isPick - a.card.isPick);

  let isDismissed = false;
  function click() {
    dismiss(issues.map(({ name }) => name), (now) => {
      isDismissed = now;
      count();
    });
  }
  const list = section("Unread");
  const muting = element("p", { class: "pd-since pd-muted" });
  const controls = element("div", { class: "pd-controls" }, triage.viewButton(), issues.length && element("button", { click }, "Dismiss all"));
  document.getElementById("pd-papers").append(controls, muting, list.node);
  list.fill([...first, ...others]);

  function count() {
    const muted = rest.filter(isMuted);
    for (const card of cards) card.node.hidden = isDismissed || muted.includes(card);
    muting.replaceChildren(...mutedLine(muted));
    muting.hidden = !muted.length;
    const shown = (some) => some.filter((card) => !card.node.hidden);
    if (waiting.length) issues.forEach(({ name }, index) => settle(name, shown(byIssue[index])));
    const unread = shown(cards).filter(isUnread).length;
    const source = waiting.length ? `the ${counted(issues.length, "issue")} that you have missed` : counted(issues.length, "recent issue");
    const basis = order.length || first.length ? "best first" : "newest first. Star or follow a few, and the best come first";
    const older = waiting.length > MAX_ISSUES ? ` ${counted(waiting.length - MAX_ISSUES, "older issue")} will follow once these are read.` : "";
    status.textContent = unread ? `${counted(unread, "unread paper")} from ${source}, ${basis}.${older}` : `Nothing is unread${issues.length ? ` in ${source}` : ""}.`;
    if (isDismissed) status.textContent = `You have dismissed ${counted(issues.length, "issue")}.`;
    tidy();
    showMarks(cards, since);
  }
  addEventListener("pd-marks", count);
  addEventListener("pd-choices", count);
  count();
  triage.start();
}

status.textContent = "Gathering…";
show().catch(() => (status.textContent = "The issues could not be loaded. Check your connection and try again."));
