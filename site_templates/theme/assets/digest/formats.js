// A reading list as BibTeX, CSV and Markdown.

import { paperUrl } from "./load.js";

const TEX = { "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}" };
const tex = (text) => text.replace(/[\\{}&%#_$~^]/g, (sign) => TEX[sign] ?? `\\${sign}`);

// An apostrophe stops a spreadsheet from running a cell as a formula.
const cell = (value) => `"${String(value).replace(/^(?='*[=+@\t\r-])/, "'").replaceAll('"', '""')}"`;

const markdown = (text) => text.replace(/[\\`*_{}[\]#|~$]/g, "\\$&").replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function bibtex(paper) {
  const derived = paper.isDerived ? "  title_is_derived = {true},\n  note = {Title derived from the abstract},\n" : "";
  return paper.bibtex || `@misc{${paper.id.replace("/", ":")},\n  title = {${tex(paper.title)}},\n${derived}  url = {${paperUrl(paper.id)}},\n}`;
}

function csv(papers) {
  const rows = papers.map((paper) => [paper.id, paper.title, paper.isDerived, paper.authors.join("; "), paper.summary, paperUrl(paper.id)]);
  return `\ufeff${[["id", "title", "title_is_derived", "authors", "summary", "url"], ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}

const item = (paper) => `- [${markdown(paper.title)}](${paperUrl(paper.id)})${paper.isDerived ? " (derived headline)" : ""}\n  ${markdown(paper.summary)}\n`;

export const formats = {
  bibtex: { suffix: "bib", write: (papers) => papers.map((paper) => `${bibtex(paper)}\n`).join("\n") },
  csv: { suffix: "csv", write: csv },
  markdown: { suffix: "md", write: (papers) => `# Reading list\n\n${papers.map(item).join("")}` },
};
