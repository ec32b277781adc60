// A row gets new words and keeps its link, buttons and note, so that a click, the focus or typing is not lost.

import { all } from "./dom.js";

export function refill(row, fresh) {
  const link = row.querySelector("a");
  if (link.textContent !== fresh.querySelector("a").textContent) link.textContent = fresh.querySelector("a").textContent;
  for (const part of all("small, p", row)) part.remove();
  link.after(...all("small, p", fresh));
}
