// Script format 2
// A reading list as BibTeX, RIS, CSV and Markdown. Each paper has its `note`.

import { csvOf, markdown, oneLine, tex } from "./escaping.js";
import { paperUrl } from "./load.js";

const DERIVED = "Title derived from the abstract";
const MORE_AUTHORS = "By the listed authors and others";

/** They keep each name's parts, and end in `and others` where the list is not whole. */
const bibtexAuthors = (paper) => paper.bibtex?.match(/^ {2}author = \{(.*)\},$/m)?.[1] ?? paper.citation.bibtex_authors ?? "";

const hasMoreAuthors = (paper) => bibtexAuthors(paper).endsWith(" and others");

const source = ({ citation }) => (citation.doi ? `https://doi.org/${encodeURI(citation.doi)}` : (citation.abstract_html_url ?? ""));

const venue = ({ citation }) => citation.journal_title ?? citation.conference_title ?? citation.publisher ?? "";

function bibtex(paper) {
  const derived = paper.isDerived ? `  title_is_derived = {true},\n  note = {${DERIVED}},\n` : "";
  const authors = bibtexAuthors(paper) && `  author = {${bibtexAuthors(paper)}},\n`;
  const entry = paper.bibtex || `@misc{${paper.id.replace("/", ":")},\n  title = {${tex(paper.title)}},\n${authors}${derived}  url = {${paperUrl(paper.id)}},\n}`;
  const added = Object.entries({ finding: paper.finding, annote: paper.note }).filter(([, text]) => text);
  return `${entry.slice(0, -1)}${added.map(([name, text]) => `  ${name} = {${tex(text)}},\n`).join("")}}\n`;
}

function ris(paper) {
  const { citation } = paper;
  const each = (tag, values) => values.map((value) => [tag, value]);
  const fields = [
    ["TY", citation.journal_title ? "JOUR" : citation.conference_title ? "CONF" : "GEN"],
    ["TI", paper.title],
    ...each("AU", paper.citedAuthors ?? []),
    ...Object.entries({ PY: citation.publication_date?.slice(0, 4), T2: venue(paper), VL: citation.volume, IS: citation.issue }),
    ...Object.entries({ SP: citation.firstpage, EP: citation.lastpage, DO: citation.doi, AB: citation.abstract ?? paper.abstract }),
    ["UR", citation.abstract_html_url ?? paperUrl(paper.id)],
    ...each("KW", paper.tags),
    ...each("N1", [paper.isDerived && DERIVED, hasMoreAuthors(paper) && MORE_AUTHORS, paper.finding && `Finding: ${paper.finding}`, paper.note]),
  ];
  return `${fields.filter(([, value]) => value).map(([tag, value]) => `${tag}  - ${oneLine(value)}\r\n`).join("")}ER  - \r\n`;
}

function csv(papers) {
  const names = ["id", "title", "title_is_derived", "authors", "summary", "url", "published", "venue", "doi", "paper_url", "tags", "note", "finding", "bibtex_authors"];
  const rows = papers.map((paper) => [
    ...[paper.id, paper.title, paper.isDerived, paper.authors.join("; "), paper.summary, paperUrl(paper.id)],
    ...[paper.citation.publication_date?.replaceAll("/", "-") ?? "", venue(paper), paper.citation.doi ?? "", source(paper), paper.tags.join("; "), paper.note, paper.finding ?? "", bibtexAuthors(paper)],
  ]);
  return csvOf([names, ...rows]);
}

function item(paper) {
  const labelled = (label, text) => text && `${label}${markdown(text)}`;
  const lines = [
    `- [${markdown(paper.title)}](${paperUrl(paper.id)})${paper.isDerived ? " (derived headline)" : ""}`,
    labelled("", paper.authors.join(", ") + (hasMoreAuthors(paper) ? " and others" : "")),
    source(paper) && `<${source(paper)}>`,
    labelled("", paper.summary),
    labelled("Finding: ", paper.finding),
    labelled("Tags: ", paper.tags.join(", ")),
    labelled("Note: ", paper.note),
  ];
  return `${lines.filter(Boolean).join("  \n  ")}\n`;
}

export const formats = {
  bibtex: { suffix: "bib", write: (papers) => papers.map(bibtex).join("\n") },
  ris: { suffix: "ris", write: (papers) => papers.map(ris).join("\r\n") },
  csv: { suffix: "csv", write: csv },
  markdown: { suffix: "md", write: (papers) => `# Reading list\n\n${papers.map(item).join("")}` },
};
