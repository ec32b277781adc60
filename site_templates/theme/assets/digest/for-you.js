// Order cards by likeness to the starred papers.

import * as load from "./load.js";
import * as store from "./store.js";

const MAX_STARS = 60;
const CLOSEST = 3; // a pick near several stars beats one near a single star

function unit(base64) {
  const vector = Int8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const length = Math.hypot(...vector) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

/** [{ card, star }], best first, with the starred papers themselves last. Empty without stars. */
export async function ranked(cards) {
  const loaded = await Promise.all(store.having("starred").slice(0, MAX_STARS).map(([id]) => load.paper(id)));
  const stars = loaded.filter((paper) => paper?.vector).map((paper) => ({ ...paper, unit: unit(paper.vector) }));
  if (!stars.length) return [];
  const picks = cards.map((card) => {
    if (store.marksOf(card.id).starred) return { card, score: -9 };
    const own = unit(card.vector);
    const near = stars.map((star) => ({ star, likeness: dot(own, star.unit) })).sort((a, b) => b.likeness - a.likeness);
    return { card, star: near[0].star, score: near.slice(0, CLOSEST).reduce((sum, { likeness }, rank) => sum + likeness / (rank + 1), 0) };
  });
  return picks.sort((a, b) => b.score - a.score);
}
