// Script format 2
// Order papers by what the reader follows and has starred, and by the digest's own interests.

import { choices, choose } from "./choices.js";
import { counted, element } from "./dom.js";
import * as load from "./load.js";
import { reached } from "./place.js";
import * as store from "./store.js";
import { bare, matcher } from "./words.js";

const MAX_STARS = 60;
const CLOSEST = 3; // a pick near several stars beats one near a single star
const INTEREST_SHARE = 0.1; // once there are stars, the digest's interests only break ties
const [CLOSE, VERY_CLOSE] = [0.45, 0.6];

function unit(base64) {
  const vector = Int8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const length = Math.hypot(...vector) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

export const likeness = (one, other) => (one.vector && other.vector ? dot(unit(one.vector), unit(other.vector)) : 0);

/** A star is named as the reason only if the two are linked, or alike and under one tag. */
function isClose(card, { star, likeness }) {
  const isLinked = star.related.includes(card.id) || card.related?.includes(star.id);
  const sharesTag = card.tags.some((tag) => tag !== card.topic && star.tags.includes(tag));
  return isLinked || likeness >= (sharesTag ? CLOSE : VERY_CLOSE);
}

export async function stars() {
  const loaded = await Promise.all(store.having("starred").slice(0, MAX_STARS).map(([id]) => load.paper(id).catch(() => null)));
  return loaded.filter((paper) => paper?.vector).map((paper) => ({ ...paper, unit: unit(paper.vector) }));
}

/**
 * [{ card, star, reason }], best first, with the starred papers themselves last. Empty without stars or interests.
 * Papers that the reader has reached stay as they stood, so a new star changes only what is to come.
 */
export async function ranked(cards) {
  const liked = await stars();
  if (!liked.length && !cards.some((card) => card.interest)) return [];
  const picks = cards.map((card) => {
    if (store.marksOf(card.id).starred) return { card, score: -9, reason: ["You starred this"] };
    const own = unit(card.vector);
    const near = liked.map((star) => ({ star, likeness: dot(own, star.unit) })).sort((a, b) => b.likeness - a.likeness);
    const score = near.slice(0, CLOSEST).reduce((sum, { likeness }, rank) => sum + likeness / (rank + 1), INTEREST_SHARE * (card.interest ?? 0));
    const star = near.find((each) => isClose(card, each))?.star;
    return { card, star, score, reason: star && ["Because you starred ", element("a", { href: load.paperUrl(star.id) }, star.title)] };
  });
  const stood = new Map(reached().map((id, place) => [id, place]));
  const placeOf = ({ card }) => stood.get(card.id) ?? stood.size;
  return picks.sort((a, b) => placeOf(a) - placeOf(b) || b.score - a.score);
}

/** [{ card, names, reason }] for the cards of an author, tag or search that the reader follows. */
export function followed(cards) {
  const matchers = {
    search: matcher,
    author: (name) => matcher(`author:"${name.replace(/["“”„]/g, "")}"`),
    tag: (name) => (card) => card.tags.some((tag) => bare(tag) === bare(name)),
  };
  const tests = choices.follows.map(({ kind, name }) => ({ name, test: matchers[kind](name) }));
  return cards.flatMap((card) => {
    const names = card.isRepeat ? [] : tests.filter(({ test }) => test(card)).map(({ name }) => name);
    return names.length ? [{ card, names, reason: [`You follow ${names.join(", ")}`] }] : [];
  });
}

/** A line that says what the reader's mutes hide here, or nothing. */
export function mutedLine(hidden) {
  const names = choices.muted.filter((name) => hidden.some((card) => [card.topic, card.group].includes(name)));
  const click = () => choose({ muted: choices.muted.filter((name) => !names.includes(name)) });
  return names.length ? [`Hidden: ${counted(hidden.length, "paper")} on ${names.join(", ")}, which you muted.`, element("button", { click }, "Unmute")] : [];
}

export const isMuted = (card) => choices.muted.includes(card.topic) || choices.muted.includes(card.group);
