// Every action on many papers can be taken back, by a button or a key.
import { element, toast } from "./dom.js";
import { bind } from "./keys.js";

const done = [];

export function offerUndo(message, restore, name = null) {
  done.push({ restore, name });
  toast(message, element("button", { click: undo }, "Undo"));
}

export function undo() {
  const last = done.pop();
  last?.restore();
  toast(last ? "Undone." : "There is nothing to undo.");
}

export const wasLast = (name) => done.at(-1)?.name === name;

bind(["u"], "Undo an action on many papers", undo);
