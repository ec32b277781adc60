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

/** `cards` are all of that missed issue's. */
export const settle = (name, cards) => setWaiting([name], cards.some((card) => !card.isRepeat && isUnread(card)));

export function dismiss(names, show) {
  setWaiting(names, false);
  show(true);
  offerUndo(`${counted(names.length, "issue")} dismissed.`, () => {
    setWaiting(names, true);
    show(false);
  });
}
