// What has arrived since the reader's last visit. A visit ends after half an hour away.

import { counted, element, root } from "./dom.js";
import * as load from "./load.js";

const KEY = `paperdigest:${root.pathname}:visit`;
const AWAY = 30 * 60 * 1000;

/** Records this visit. Returns the names of the dumps that are new to the reader, and a line that says so. */
export async function news() {
  try {
    const { issues } = await load.digest();
    const dumps = issues.flatMap((issue) => issue.dumps);
    const last = stored();
    const isSameVisit = last && Date.now() - last.at < AWAY;
    const arrived = last ? dumps.filter((dump) => !last.dumps.includes(dump)) : [];
    const fresh = [...(isSameVisit ? last.fresh : []), ...arrived];
    remember({ version: 1, at: Date.now(), dumps, fresh });
    return { fresh: new Set(fresh), line: line(issues.filter((issue) => issue.dumps.some((dump) => fresh.includes(dump)))) };
  } catch {
    return { fresh: new Set(), line: "" };
  }
}

function stored() {
  try {
    const visit = JSON.parse(localStorage.getItem(KEY));
    return Array.isArray(visit.dumps) && Array.isArray(visit.fresh) ? visit : null;
  } catch {
    return null;
  }
}

function remember(visit) {
  try {
    localStorage.setItem(KEY, JSON.stringify(visit));
  } catch {
    // The next visit then shows a little more as new.
  }
}

function line(issues) {
  if (!issues.length) return "";
  const links = issues.slice(-10).flatMap((issue) => [", ", element("a", { href: new URL(issue.url, root) }, issue.label)]);
  return element("p", { class: "pd-since" }, `New since your last visit, in ${counted(issues.length, "issue")}: `, ...links.slice(1));
}
