// What is unread, for every view: a paper until it is marked, and a missed issue until all of it is or it is dismissed.
import { counted } from "./dom.js";
import * as store from "./store.js";
import { offerUndo, undo, wasLast } from "./undo.js";
import { setWaiting } from "./visits.js";

export const isUnread = ({ id }) => !store.marksOf(id).read;

/** Marks them all, or where none is unread, unmarks them. Straight after marking, that only takes the marking back. */
export function markAll(ids) {
  const [name, unread] = [ids.join(), ids.filter((id) => isUnread({ id }))];
  if (!unread.length && wasLast(name)) return undo();
  const [changed, isRead] = unread.length ? [unread, true] : [ids, false];
  store.setRead(changed, isRead);
  offerUndo(`${counted(changed.length, "paper")} marked as ${isRead ? "read" : "unread"}.`, () => store.setRead(changed, !isRead), isRead && name);
}

const readHere = new Set();
const dismissedHere = new Set();

/** `cards` are all of that missed issue's. It waits again if its marks are taken back, but never once it is dismissed. */
export function settle(name, cards) {
  const isRead = !cards.some((card) => !card.isRepeat && isUnread(card));
  if (dismissedHere.has(name) || isRead === readHere.has(name)) return;
  if (isRead) readHere.add(name);
  else readHere.delete(name);
  setWaiting([name], !isRead);
}

export function dismiss(names, show) {
  names.forEach((name) => dismissedHere.add(name));
  setWaiting(names, false);
  show(true);
  offerUndo(`${counted(names.length, "issue")} dismissed.`, () => {
    names.forEach((name) => dismissedHere.delete(name));
    setWaiting(names, true);
    show(false);
  });
}
