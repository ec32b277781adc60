// Script format 2
// What has arrived since the reader's last visit. A visit ends after half an hour without a touch.
// Format 2: { version: 2, at, since, seen, waiting, opened }. Papers are numbered as they arrive: `seen` is the last
// number so far, and `since` the last before this visit. Issues wait to be caught up on.
// `opened` are those that were read or dismissed, and have not grown since.

import * as load from "./load.js";
import { recall, remember } from "./storage.js";

const AWAY = 30 * 60 * 1000;
let visit;

/** Records this visit. Returns `since`, and from `digest.json` all `issues`, those `waiting` and those `opened`. */
export async function news() {
  const { issues } = await load.digest().catch(() => ({}));
  if (!issues) return { since: Infinity, issues: [], waiting: [] };
  const seen = Math.max(0, ...issues.map((issue) => issue.last));
  const last = stored(issues) ?? { at: Date.now(), since: seen, seen, waiting: [], opened: [] };
  const isSameVisit = Date.now() - last.at < AWAY;
  const arrived = issues.filter((issue) => issue.last > last.seen).map((issue) => issue.name);
  const left = last.waiting.filter((name) => isSameVisit || !last.opened.includes(name));
  const opened = last.opened.filter((name) => !arrived.includes(name) && issues.some((issue) => issue.name === name));
  const hasGrown = issues.some((issue) => issue.first <= last.seen && issue.last > last.seen);
  visit = { version: 2, since: Math.min(isSameVisit && !hasGrown ? last.since : last.seen, seen), seen, waiting: [...new Set([...left, ...arrived])], opened };
  save();
  const waiting = issues.filter(({ name }) => visit.waiting.includes(name) && !opened.includes(name));
  return { since: visit.since, issues, waiting, opened: issues.filter(({ name }) => opened.includes(name)) };
}

export function setWaiting(names, isWaiting) {
  if (!visit) return;
  const { opened = visit.opened } = recall("visit") ?? {}; // another page may have written since
  visit.opened = [...opened.filter((name) => !names.includes(name)), ...(isWaiting ? [] : names)];
  save();
}

function stored(issues) {
  const last = recall("visit");
  if (Array.isArray(last?.waiting) && Array.isArray(last.opened)) return last;
  if (!Array.isArray(last?.dumps)) return null;
  // Format 1 listed the dumps that the reader had seen.
  const seen = Math.max(0, ...issues.filter((issue) => issue.dumps.every((dump) => last.dumps.includes(dump))).map((issue) => issue.last));
  return { at: last.at, since: seen, seen, waiting: [], opened: [] };
}

const save = () => remember("visit", Object.assign(visit, { at: Date.now() }));

let touched = 0;

function touch() {
  const [now, last] = [Date.now(), recall("visit")];
  if (now - touched < 30_000) return;
  touched = now;
  if (now - last?.at < AWAY) remember("visit", { ...last, at: now });
}

for (const kind of ["keydown", "pointerdown", "scroll"]) addEventListener(kind, touch, { passive: true });
