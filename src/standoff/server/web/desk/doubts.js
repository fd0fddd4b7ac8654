// Highlights the words of a post that the parser is unsure of.

import { button, h } from "standoff/kit/dom.js";

/** @import { Note } from "./types.js" */

const MAX_SHOWN = 20;
const CONTEXT = 40;
// As the server counts lines.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they end a line there
const LINE_END = /\r\n|[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/g;

/**
 * @param {string} text The post.
 * @param {Note[]} doubts
 * @param {(start: number, end: number) => void} edit Selects that part of the post.
 */
export function doubtList(text, doubts, edit) {
  const starts = [0, ...[...text.matchAll(LINE_END)].map((end) => end.index + end[0].length)];
  const rows = doubts.slice(0, MAX_SHOWN).map(({ line, words, detail }) => {
    const from = starts[line - 1] ?? 0;
    const whole = text.slice(from, starts[line]).trimEnd();
    const [start, end] = span(whole, words);
    const before = (start > CONTEXT ? "…" : "") + whole.slice(0, start).slice(-CONTEXT);
    const after = whole.slice(end, end + CONTEXT) + (whole.length > end + CONTEXT ? "…" : "");
    const onclick = () => edit(from + start, from + end);
    return h(
      "li",
      {},
      h("p", {}, before, h("mark", {}, whole.slice(start, end)), after),
      h("small", {}, `Line ${line}: ${detail}`),
      button("Edit", onclick, "", { "aria-label": `Edit line ${line}` }),
    );
  });
  const more = doubts.length - MAX_SHOWN;
  return h(
    "div",
    { class: "doubts" },
    h("h3", { role: "alert" }, "Not sure what this post means"),
    h("ul", {}, rows),
    more > 0 && h("p", {}, `And ${more} more. Take the talk out, or ask for the moves alone.`),
  );
}

/**
 * Where the words are in their line. Markup may hide them, and then it is the whole line.
 * @param {string} line
 * @param {string} words
 * @returns {[number, number]}
 */
function span(line, words) {
  const plain = line.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const escaped = words
    .slice(0, 2000)
    .replace(/[^\p{L}\p{N}\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  const found = new RegExp(`(?<!\\p{L})${escaped}(?!\\p{L})`, "iu").exec(plain);
  return found ? [found.index, found.index + found[0].length] : [0, line.length];
}
