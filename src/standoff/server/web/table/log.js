// The game log panel.

import { h } from "standoff/kit/dom.js";

/** @import { Line } from "standoff/kit/types.js" */

const STICK_PIXELS = 60;

/**
 * Keeps a list's end in sight as it grows or its box changes, unless the reader has scrolled back.
 * @param {HTMLElement} list
 */
export function autoScroll(list) {
  let follows = true;
  let top = 0;
  list.addEventListener("scroll", () => {
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < STICK_PIXELS;
    follows = atEnd || (follows && list.scrollTop >= top);
    top = list.scrollTop;
  });
  const follow = () => {
    if (!follows) return;
    list.scrollTop = list.scrollHeight;
    top = list.scrollTop;
  };
  new ResizeObserver(follow).observe(list);
  new MutationObserver(follow).observe(list, { childList: true });
  return list;
}

/** @param {Line} line */
export function logLine({ text, event }) {
  return h("p", { "data-kind": event.kind }, text);
}

export class Log {
  element = autoScroll(h("div", { class: "lines", role: "log", "aria-label": "Log", tabindex: 0 }));
  /** @type {Line[]} */
  #shown = [];

  /** @param {Line[]} log Usually the last one with more at its end; in a replay, any. */
  show(log) {
    const differs = this.#shown.findIndex((line, at) => line.text !== log[at]?.text);
    const kept = differs < 0 ? this.#shown.length : differs;
    for (const line of [...this.element.children].slice(kept)) line.remove();
    this.element.append(...log.slice(kept).map(logLine));
    this.#shown = log;
  }
}
