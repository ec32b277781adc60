// A list that a script makes is not there yet when the browser tries to scroll back to it, so the place is kept here.

const scroller = () => document.querySelector(".pd-header .pd-found:not([hidden])") ?? document.scrollingElement;
const kept = history.state?.scroll;

addEventListener("click", ({ target }) => target.closest?.("a") && history.replaceState({ ...history.state, scroll: scroller().scrollTop }, ""));

export function returnToScroll() {
  if (kept) scroller().scrollTop = kept;
}
