// The parts that the dock is made of.

import { button, h } from "standoff/kit/dom.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @typedef {{prompt: Child, detail?: Child, buttons?: Child[]}} Orders */

/** @type {(title: string, note: string, act: () => unknown, style?: string) => HTMLElement} */
export const order = (title, note, act, style = "") =>
  button([title, note && h("small", {}, note)], act, `order ${style}`);

/** @type {(...words: Child[]) => HTMLElement} */
export const detail = (...words) => h("p", { class: "detail", role: "status" }, ...words);

/** @type {(words: string | false | null | undefined) => Child} */
export const warning = (words) => words && h("strong", {}, " ", words);

/**
 * It takes its room while the answer is awaited, so that no button moves from under a finger.
 * @type {(aim: string, seen: {percent: number} | null | undefined) => string}
 */
export const chanceTo = (aim, seen) => (seen === null ? "" : `${seen?.percent ?? "…"}% to ${aim}`);

/** @type {(enemies: string[]) => string} */
export function exposureText([first, ...more]) {
  if (!first) return "hidden from all";
  return `not hidden from ${first}${more.length ? ` and ${more.length} more` : ""}`;
}

/** @type {(figure: {aim: string | null}) => Child} */
export const losesAim = ({ aim }) => warning(aim && `Moving loses the aim at ${aim}.`);
