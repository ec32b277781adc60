// The reading list's page: the starred papers, their exports, and moving them between browsers.

import { all, copy, counted, element } from "./dom.js";
import { formats } from "./formats.js";
import * as load from "./load.js";
import { markButtons } from "./marks.js";
import * as store from "./store.js";

const MAX_FILE_BYTES = 20e6;
const READ_MARKS_IN_A_LINK = 300; // a file has them all
const byId = (id) => document.getElementById(id);
const say = (message) => (byId("pd-status").textContent = message);

async function starred() {
  const papers = await Promise.all(
    store.having("starred").map(async ([id, { title = id }]) => {
      const paper = await load.paper(id);
      if (paper) store.follow(paper.id, [id]);
      return paper ?? { id, title, isDerived: false, authors: [], summary: "This paper could not be loaded from the site." };
    }),
  );
  return [...new Map(papers.map((paper) => [paper.id, paper])).values()];
}

async function show() {
  const rows = (await starred()).map((paper) =>
    element(
      "li",
      {},
      element("a", { href: load.paperUrl(paper.id) }, paper.title),
      element("small", {}, paper.isDerived ? "derived headline" : paper.authors.slice(0, 6).join(", ")),
      element("p", {}, paper.summary),
      element("div", { class: "pd-marks" }, ...markButtons(paper, paper.title)),
    ),
  );
  byId("pd-list").replaceChildren(...(rows.length ? rows : [element("li", {}, "No stars yet. Star a paper, and it shows here.")]));
}

function download(suffix, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: `reading-list.${suffix}` }).click();
}

function take(papers) {
  const before = store.having("starred").length;
  store.merge(papers);
  say(`Added ${counted(store.having("starred").length - before, "star")} to what was here.`);
}

function takeLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (!link.has("v")) return;
  const ids = (mark) => (link.get(mark) ?? "").split(",").filter(Boolean);
  if (link.get("v") !== String(store.VERSION) || !link.has("end") || ![...ids("starred"), ...ids("read")].every(store.isId)) {
    say("This link is damaged or cut short, so nothing was changed. Copy it again, or use a file.");
    return;
  }
  const papers = {};
  for (const mark of ["starred", "read"]) ids(mark).forEach((id, index) => (papers[id] = { ...papers[id], [mark]: Date.now() - index }));
  take(papers);
  history.replaceState(null, "", location.pathname);
}

for (const button of all("[data-export]")) {
  const { suffix, write } = formats[button.dataset.export];
  button.addEventListener("click", async () => download(suffix, write(await starred())));
}
byId("pd-save").addEventListener("click", () => download("json", store.serialised()));
byId("pd-load").addEventListener("click", () => byId("pd-import").click());
byId("pd-share").addEventListener("click", () => {
  const ids = (mark, most) => store.having(mark).slice(0, most).map(([id]) => id).join(",");
  // After the #, so that it reaches no server. `end` shows that the link is whole.
  const value = `${location.origin}${location.pathname}#v=${store.VERSION}&starred=${ids("starred")}&read=${ids("read", READ_MARKS_IN_A_LINK)}&end`;
  Object.assign(byId("pd-link"), { value, hidden: false });
  copy(value, "Link");
});
byId("pd-import").addEventListener("change", async ({ target }) => {
  try {
    if (target.files[0].size > MAX_FILE_BYTES) throw new TypeError("too large");
    take(store.parse(await target.files[0].text()));
  } catch (error) {
    const cause = error instanceof RangeError ? "is from a later version of this site" : "is not a list saved with “Save as a file”";
    say(`That file ${cause}, so nothing was changed.`);
  }
  target.value = "";
  show();
});
addEventListener("hashchange", () => {
  takeLink();
  show();
});
takeLink();
show();
