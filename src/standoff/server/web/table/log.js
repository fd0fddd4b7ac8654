// The story so far, in the server's sentences.

import { h } from "../kit/dom.js";

/** @import { Line } from "../types.js" */

const NEAR_THE_END = 60;

/**
 * Changes a list, and keeps its end in sight unless the reader has scrolled back.
 * @param {HTMLElement} list
 * @param {() => void} change
 */
export function following(list, change) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
  change();
  if (atEnd) list.scrollTop = list.scrollHeight;
}

/** @param {Line} line */
export function sentence({ text, event }) {
  return h("p", { "data-kind": event.kind }, text);
}

export class Log {
  element = h("div", { class: "lines", role: "log", "aria-label": "Log", tabindex: 0 });
  /** @type {Line[]} */
  #shown = [];

  /** @param {Line[]} log Usually the last one with more at its end; in a replay, any. */
  show(log) {
    const differs = this.#shown.findIndex((line, at) => line.text !== log[at]?.text);
    const kept = differs < 0 ? this.#shown.length : differs;
    following(this.element, () => {
      for (const line of [...this.element.children].slice(kept)) line.remove();
      this.element.append(...log.slice(kept).map(sentence));
    });
    this.#shown = log;
  }
}
