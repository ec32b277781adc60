// The kinds of paper, as a filter.
import { element, option } from "./dom.js";

const GENRES = { method: "Methods", theory: "Theory", survey: "Surveys", benchmark: "Benchmarks and datasets", study: "Studies", position: "Positions" };

/** Takes away the kinds that are not `present`, and the whole choice if it has no two. One that is asked for stays. */
export function keepOnly(present, select) {
  const asked = new URLSearchParams(location.search).get("genre");
  [...select.options].filter(({ value }) => value && value !== asked && !present.includes(value)).forEach((each) => each.remove());
  select.hidden = select.options.length < 3 && !asked;
}

export const genreChoice = () => element("select", { name: "genre", "aria-label": "Kind of paper" }, option("", "Any kind"), ...Object.entries(GENRES).map(([name, label]) => option(name, label)));
