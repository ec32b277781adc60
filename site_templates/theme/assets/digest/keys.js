// Keys, and the list of them that `?` opens. s f / n p , . mean what they mean in Material.

import { element } from "./dom.js";

const bindings = [];

export function bind(keys, description, action) {
  bindings.push({ keys, description, action });
}

export function showKeys() {
  if (document.querySelector("dialog[open]")) return;
  const rows = bindings.flatMap(({ keys, description }) => [element("dt", {}, keys.join("  ")), element("dd", {}, description)]);
  const dialog = element(
    "dialog",
    { "aria-label": "Keys", close: () => dialog.remove() },
    element("dl", {}, ...rows),
    element("button", { click: () => dialog.close() }, "Close"),
  );
  document.body.appendChild(dialog).showModal();
}

addEventListener("keydown", (event) => {
  const isTyping = event.target.closest?.("input:not([type=checkbox]), textarea, select, [contenteditable], dialog");
  const binding = bindings.find(({ keys }) => keys.includes(event.key));
  if (!binding || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  // Enter keeps its meaning on links and buttons.
  if (event.key === "Enter" && !event.target.matches(".pd-card")) return;
  event.preventDefault();
  binding.action();
});
