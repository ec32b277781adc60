// The filters of a search, and a search as an address.

import { checkbox, element, option } from "./dom.js";
import { genreChoice } from "./genres.js";
import { keepOnly } from "./present-genres.js";

const SPANS = { week: ["Newest week", 7], month: ["Newest month", 31] };
const MAX_QUESTION = 150; // characters

/** A long query may be a pasted text, so it stands after the #, so that it reaches no server. */
export function addressOf(page, values) {
  const fields = String(new URLSearchParams(values));
  return fields ? `${page}${values.q?.length > MAX_QUESTION ? "#" : "?"}${fields}` : page;
}

export const fieldsInAddress = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : location.search);

export function controls({ topics, issues, genres, hasCode }) {
  const kinds = genreChoice();
  keepOnly(genres, kinds);
  const groups = [...new Set(topics.map(([, group]) => group))].map((label) => {
    const members = topics.filter(([, group]) => group === label).map(([topic]) => option(topic));
    return element("optgroup", { label }, option(label, `All of ${label}`), ...members);
  });
  const spans = issues.at(-1)?.dated ? Object.entries(SPANS).map(([value, [label]]) => option(value, label)) : [];
  const each = issues.map((issue) => option(issue.name, issue.label)).reverse();
  return element(
    "div",
    { class: "pd-controls" },
    element("select", { name: "topic", "aria-label": "Topic" }, option("", "Any topic"), ...groups),
    element("select", { name: "date", "aria-label": "Date" }, option("", "Any date"), ...spans, ...each),
    kinds,
    Object.assign(checkbox("code", "With code"), { hidden: !hasCode }),
  );
}

export function filtersFor({ topic, date, code, genre }, { topics, issues }) {
  const filters = code ? { code: "yes" } : {};
  if (genre) filters.genre = genre;
  if (topic) filters.topic = { any: topics.filter((names) => names.includes(topic)).map(([name]) => name) };
  if (date) {
    const days = (issue) => (Date.parse(issues.at(-1).name) - Date.parse(issue.name)) / 864e5;
    const chosen = issues.filter((issue) => (SPANS[date] ? issue.dated && days(issue) < SPANS[date][1] : issue.name === date));
    filters.issue = { any: chosen.map((issue) => issue.name) };
  }
  return filters;
}
