// Script format 2
// Move a reading list to another browser, by a link or a file.

import { choices, mergeChoices } from "./choices.js";
import { copy, counted, download } from "./dom.js";
import * as store from "./store.js";
import { offerUndo } from "./undo.js";

const MAX_FILE_BYTES = 20e6;
const MAX_LINK = 60_000; // characters; browsers take more, but mail and chat cut long links
const LINK_VERSION = "1";
const byId = (id) => document.getElementById(id);

export function start(say, showChoices) {
  function take(papers, saved) {
    const count = () => ["starred", "read"].map((mark) => store.having(mark).length);
    const [stars, marks] = count();
    const undoings = [store.merge(papers), mergeChoices(saved), showChoices, () => say("")];
    showChoices();
    offerUndo("The list was added.", () => undoings.forEach((undoing) => undoing()));
    say(`Added ${counted(count()[0] - stars, "star")} and ${counted(count()[1] - marks, "read mark")} to what was here.`);
  }

  function takeLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    if (!link.has("v")) return;
    const ids = (mark) => (link.get(mark) ?? "").split(",").filter(Boolean);
    if (link.get("v") !== LINK_VERSION || !link.has("end") || ![...ids("starred"), ...ids("read")].every(store.isId)) {
      say("This link is damaged or cut short, so nothing was changed. Copy it again, or use a file.");
      return;
    }
    const papers = {};
    for (const mark of ["starred", "read"]) ids(mark).forEach((id, index) => (papers[id] = { ...papers[id], [mark]: Date.now() - index }));
    take(papers);
    history.replaceState(null, "", location.pathname);
  }

  function share() {
    const ids = (mark) => store.having(mark).map(([id]) => id).join(",");
    // After the #, so that it reaches no server. `end` shows that the link is whole.
    const value = `${location.origin}${location.pathname}#v=${LINK_VERSION}&starred=${ids("starred")}&read=${ids("read")}&end`;
    if (value.length > MAX_LINK) return say("This list is too long for a link. Use “Save as a file” instead.");
    Object.assign(byId("pd-link"), { value, hidden: false });
    say(store.having("starred").some(([, marks]) => marks.note) ? "Your notes are private, so the link leaves them out. A file has them." : "");
    copy(value, "Link");
  }

  async function takeFile({ target }) {
    try {
      if (target.files[0].size > MAX_FILE_BYTES) throw new TypeError("too large");
      const text = await target.files[0].text();
      take(store.parse(text), JSON.parse(text).choices);
    } catch (error) {
      const cause = error instanceof RangeError ? "is from a later version of this site" : "is not a list saved with “Save as a file”";
      say(`That file ${cause}, so nothing was changed.`);
    }
    target.value = "";
  }

  byId("pd-save").addEventListener("click", () => download("reading-list.json", store.serialised({ choices: { muted: choices.muted, follows: choices.follows } })));
  byId("pd-load").addEventListener("click", () => byId("pd-import").click());
  byId("pd-share").addEventListener("click", share);
  byId("pd-import").addEventListener("change", takeFile);
  addEventListener("hashchange", takeLink);
  takeLink();
}
