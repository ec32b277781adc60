// The archive marks the issues with papers that are new to the reader.

import { all, root } from "./dom.js";
import { news } from "./visits.js";

const fresh = (await news()).waiting.map(({ url }) => new URL(url, root).href);
for (const link of all("#pd-main li > a")) link.classList.toggle("pd-is-new", fresh.includes(link.href));
