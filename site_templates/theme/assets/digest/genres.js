// The kinds of paper, as a filter.
import { element, option } from "./dom.js";

const GENRES = { method: "Methods", theory: "Theory", survey: "Surveys", benchmark: "Benchmarks and datasets", study: "Studies", position: "Positions" };

export const genreChoice = () => element("select", { name: "genre", "aria-label": "Kind of paper" }, option("", "Any kind"), ...Object.entries(GENRES).map(([name, label]) => option(name, label)));
