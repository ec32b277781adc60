// Script format 2
// Stars, notes and read marks. Format 2: { version: 2, papers: { id: { starred, read, title, note } } }, with times in
// milliseconds. Format 1 lacks only the notes. Readers' lists are stored in both, so a later format must migrate them.

import { root, toast } from "./dom.js";

export const VERSION = 2;
const KEY = `paperdigest:${root.pathname}:list`; // the path keeps digests on one host apart
const ID = /^(?:[0-9a-f]{12}|\d{4}\.\d{4,5}|[a-z-]+\/\d{7})$/;

let papers = {};
let isUnsaved = false; // storage refused the last write, so memory is ahead of it
let isNewer = false; // a later version wrote what is stored, and it must not be overwritten

export const isId = (id) => ID.test(id);

/** The papers of a stored or exported list. Throws if it is not one. */
export function parse(text) {
  const list = JSON.parse(text);
  if (list.version > VERSION) throw new RangeError("newer");
  const isMarks = ([id, marks]) => isId(id) && marks && typeof marks === "object";
  const entries = Object.entries(list.papers);
  if (![1, VERSION].includes(list.version) || Array.isArray(list.papers) || !entries.every(isMarks)) throw new TypeError("not a list");
  return Object.fromEntries(entries.map(([id, marks]) => [id, joined({}, marks)]));
}

export const serialised = (more = {}) => JSON.stringify({ version: VERSION, papers, ...more });

export const marksOf = (id) => papers[id] ?? {};

/** [id, marks] pairs that have this mark, the latest first. */
export const having = (mark) =>
  Object.entries(papers).filter(([, marks]) => marks[mark]).sort(([, a], [, b]) => b[mark] - a[mark]);

export function toggle(id, mark, title) {
  change(() => {
    const marks = { ...papers[id], [mark]: papers[id]?.[mark] ? 0 : Date.now() };
    papers[id] = joined({}, { ...marks, title: marks.starred && title });
    dropIfBare(id);
  });
}

export function setRead(ids, isRead) {
  change(() => {
    for (const id of ids) {
      papers[id] = joined({}, { ...papers[id], read: isRead && (papers[id]?.read ?? Date.now()) });
      dropIfBare(id);
    }
  });
}

export function setNote(id, note) {
  change(() => (papers[id] = joined({}, { ...papers[id], note })));
}

// A note outlives its star, and is there again with the next one.
function dropIfBare(id) {
  if (!papers[id].starred && !papers[id].read && !papers[id].note) delete papers[id];
}

/** Adds marks, and never takes one away. Returns a function that takes back what it added, and nothing made since. */
export function merge(others) {
  const changes = [];
  function add([id, marks]) {
    changes.push({ id, before: marksOf(id), after: (papers[id] = joined(marksOf(id), marks)) });
  }
  function takeBack({ id, before, after }) {
    const marks = { ...marksOf(id) };
    const added = linesLacking(before.note, after.note);
    marks.note = marks.note?.split("\n").filter((line) => !added.includes(line)).join("\n");
    const hasNewNote = linesLacking(before.note, marks.note).length > 0; // which only a star shows
    if (marks.starred === after.starred && !hasNewNote) marks.starred = before.starred;
    if (marks.read === after.read) marks.read = before.read;
    papers[id] = joined({}, marks);
    dropIfBare(id);
  }
  change(() => Object.entries(others).forEach(add), false);
  return () => change(() => changes.forEach(takeBack), false);
}

/** Moves the marks of ids that were merged into `id`. */
export function follow(id, aliases) {
  if (!aliases.some((alias) => alias !== id && papers[alias])) return;
  change(() => {
    for (const alias of aliases.filter((each) => each !== id && papers[each])) {
      papers[id] = joined(marksOf(id), papers[alias]);
      delete papers[alias];
    }
  });
}

function joined(ours, theirs) {
  const marks = {};
  for (const mark of ["starred", "read"]) {
    const time = ours[mark] || theirs[mark];
    if (Number.isFinite(time) && time > 0) marks[mark] = time;
  }
  const title = ours.title || theirs.title;
  if (typeof title === "string" && title) marks.title = title;
  const notes = [ours.note, theirs.note].filter((note) => typeof note === "string" && note.trim());
  if (notes.length) marks.note = notes.reduce(joinedNotes);
  return marks;
}

/** By whole lines, so that joining the same again adds nothing. */
const joinedNotes = (ours, theirs) => [ours, ...linesLacking(ours, theirs)].join("\n");

function linesLacking(ours = "", theirs = "") {
  const lines = new Set(ours.split("\n").map((line) => line.trim()));
  return theirs.split("\n").filter((line) => line.trim() && !lines.has(line.trim()));
}

function reload() {
  let stored = null;
  try {
    stored = localStorage.getItem(KEY);
    if (!isUnsaved) papers = stored ? parse(stored) : {};
  } catch (error) {
    isNewer = error instanceof RangeError;
    return isNewer ? null : stored;
  }
  return null;
}

/** `isLocal` says that the page which asked for it shows it already. */
function change(edit, isLocal = true) {
  const damaged = reload(); // another tab may have written since
  edit();
  try {
    if (isNewer) throw new RangeError("newer");
    if (damaged) localStorage.setItem(`${KEY}:damaged`, damaged);
    localStorage.setItem(KEY, serialised());
    isUnsaved = false;
  } catch {
    isUnsaved = true;
    toast("This browser did not save that, so it lasts only while this page is open. What was saved before is safe.");
  }
  dispatchEvent(new CustomEvent("pd-marks", { detail: { isLocal } }));
}

function refresh() {
  reload();
  dispatchEvent(new Event("pd-marks"));
}

reload();
addEventListener("storage", (event) => event.key === KEY && refresh());
addEventListener("pageshow", (event) => event.persisted && refresh());
