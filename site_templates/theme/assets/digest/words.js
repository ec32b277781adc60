// The language of the word filter, of search and of what a reader follows. render/matching.py is its twin.

import { folded } from "./dom.js";

/** Alternatives, each a list of { isWanted, isAuthor, isPhrase, text }. */
export const parsed = (query) =>
  query.replace(/[“”„]/g, '"').split(/\sOR(?:\s|$)/).map((alternative) =>
    [...alternative.matchAll(/(-?)(author:)?(?:"([^"]*)"?|(\S+))/g)]
      .map(([, minus, author, phrase, word]) => ({ isWanted: !minus, isAuthor: Boolean(author), isPhrase: !word, text: phrase ?? word }))
      .filter(({ text }) => /[\p{L}\p{N}]/u.test(text)),
  ).filter((terms) => terms.length);

/** Lower-case words, each after a space. C++ and C# keep their signs. */
export const searchable = (text) => ` ${folded(text).replace(/(?:[^\p{L}\p{N}+#]|(?<![\p{L}\p{N}+])[+#]|[+#](?=[\p{L}\p{N}]))+/gu, " ")}`;

export const bare = (text) => folded(text).replace(/[^\p{L}\p{N}]/gu, "");

/** Whether a card matches. A word matches the start of any word. */
export function matcher(query) {
  const alternatives = parsed(query).map((terms) =>
    terms.map(({ isWanted, isAuthor, text }) => {
      const start = searchable(text).trim().replace(/^(?=\w)/, " ");
      return (card) => isWanted === (isAuthor ? card.authors.some((name) => bare(name) === bare(text)) : card.text.includes(start));
    }),
  );
  return (card) => !alternatives.length || alternatives.some((tests) => tests.every((test) => test(card)));
}
