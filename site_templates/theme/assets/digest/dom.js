// Script format 2
// Small helpers for building the page. Text only ever goes in as text.

export const root = new URL("../../", import.meta.url);

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

export const checkbox = (name, label) => element("label", {}, element("input", { type: "checkbox", name }), ` ${label}`);

export const option = (value, label = value) => element("option", { value }, label);

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

// Writing an attribute restyles the element even when its value stays the same.
export function setPressed(button, isOn) {
  if (button.ariaPressed !== String(isOn)) button.setAttribute("aria-pressed", isOn);
}

/** Moving a node takes its focus away. */
export function keepingFocus(move) {
  const { activeElement } = document;
  move();
  if (activeElement !== document.activeElement) activeElement.focus({ preventScroll: true });
}

export function download(name, text) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })), download: name }).click();
}

const toastBox = document.body.appendChild(element("div", { class: "pd-toast", role: "status" }));
let toastTimer;

export function toast(...message) {
  toastBox.replaceChildren(...message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastBox.replaceChildren(), message.length > 1 ? 15000 : 6000);
}

export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
    return true;
  } catch {
    toast(`This browser would not copy. Select the ${what} and copy it yourself.`);
    return false;
  }
}
