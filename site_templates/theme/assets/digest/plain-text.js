// The text of a formula's elements is false: it has `12` for a half. So each formula carries its plain form.

import { all } from "./dom.js";

export function plainText(node) {
  if (!node.querySelector("math")) return node.textContent;
  const copy = node.cloneNode(true);
  for (const formula of all("math[alttext]", copy)) formula.replaceWith(formula.getAttribute("alttext"));
  return copy.textContent;
}
