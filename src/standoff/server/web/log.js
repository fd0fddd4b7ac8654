// The story so far, in the server's sentences.

import { h } from "./kit/dom.js";

/** @import { Line } from "./types.js" */

export class Log {
  #lines = h("div", { class: "lines", role: "log", "aria-label": "Log", tabindex: 0 });
  element = h("aside", { class: "log" }, h("h2", {}, "What happened"), this.#lines);

  /** @param {Line[]} log */
  show(log) {
    const lines = this.#lines;
    const following = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 60;
    if (log.length < lines.childElementCount) lines.replaceChildren();
    const added = log.slice(lines.childElementCount);
    lines.append(...added.map(({ text, event }) => h("p", { "data-kind": event.kind }, text)));
    if (following) this.toEnd();
  }

  toEnd() {
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
