// The Compare view's columns, and its rows as CSV, Markdown and BibTeX.

import { csvOf, markdown } from "./escaping.js";
import { formats } from "./formats.js";
import { paperUrl } from "./load.js";

/** Where a paper states no date, that of its issue stands in, and is marked. */
export const hasIssuesDate = (paper) => Boolean(!paper.published && paper.issueDate);

export const COLUMNS = [
  { name: "headline", label: "Headline", textOf: (paper) => paper.title },
  { name: "date", label: "Date", textOf: (paper) => paper.published || paper.issueDate },
  { name: "summary", label: "What it does", textOf: (paper) => paper.summary },
  { name: "finding", label: "What it finds", textOf: (paper) => paper.finding },
  { name: "datasets", label: "Datasets", textOf: (paper) => paper.datasets.join("; ") },
  { name: "code", label: "Code", textOf: (paper) => paper.code },
];

function csv(papers) {
  const names = [...COLUMNS.map(({ name }) => name), "headline_is_derived", "date_is_of_issue", "id", "url"];
  const rowOf = (paper) => [...COLUMNS.map(({ textOf }) => textOf(paper)), paper.isDerived, hasIssuesDate(paper), paper.id, paperUrl(paper.id)];
  return csvOf([names, ...papers.map(rowOf)]);
}

function markdownCell(paper, { name, textOf }) {
  const text = textOf(paper);
  if (name === "headline") return `[${markdown(text)}](${paperUrl(paper.id)})${paper.isDerived ? " (derived headline)" : ""}`;
  if (name === "date" && hasIssuesDate(paper)) return `${text} (issue)`;
  if (name === "code" && text) return `<${text.replaceAll("|", "%7C")}>`;
  return markdown(text);
}

function table(papers) {
  const rows = papers.map((paper) => COLUMNS.map((column) => markdownCell(paper, column)));
  return [COLUMNS.map(({ label }) => label), COLUMNS.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

export const EXPORTS = [
  { label: "CSV", suffix: "csv", write: csv },
  { label: "Markdown", suffix: "md", write: table },
  { label: "BibTeX", suffix: "bib", write: (papers) => formats.bibtex.write(papers.map((paper) => ({ ...paper, note: "" }))) },
];
