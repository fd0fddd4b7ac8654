// How to play, the whole rules, a hint, and the list of every legal move.

import { button, capitalised, h, patch } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { openSheet, sheetButton } from "../kit/overlay.js";
import { recall, remember } from "../memory.js";
import { changedRules } from "../rules-form.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
function steps({ module, about }) {
  const items = (module.guide?.(about.changed_rules) ?? []).map(({ art, title, text }) =>
    h("li", {}, h("span", { class: "medal" }, art), h("p", {}, h("b", {}, title), text)),
  );
  return h("ol", { class: "guide" }, items);
}

/** @param {Sitting} sitting */
export function showGuide(sitting) {
  const { game, about } = sitting;
  remember(`guide:${game.id}`, "seen");
  openSheet(
    `How to play ${game.title}`,
    steps(sitting),
    changedRules(game, about.changed_rules),
    h("p", { class: "tip" }, icon("hint"), "Stuck? Hint, at the top, suggests a move."),
    sheetButton("Got it", () => {}, "primary onward"),
  );
}

/**
 * A host in the lobby is busy showing the code, so theirs waits for the start.
 * @param {Sitting} sitting
 */
export function guideFirstTimer(sitting) {
  const { me, about, game, module, hosting } = sitting;
  const moment = about.status === "playing" || (about.status === "lobby" && !hosting);
  if (me && moment && module.guide && !recall(`guide:${game.id}`)) showGuide(sitting);
}

/** @param {Sitting} sitting */
export function showRules(sitting) {
  const { game, about } = sitting;
  const page = h("article", { class: "rules" });
  // The one place that takes markup: our own rules page, which holds nothing that a user wrote.
  page.innerHTML = game.rules_html;
  page.querySelector("h1")?.remove();
  openSheet(
    `${game.title}: the rules`,
    changedRules(game, about.changed_rules),
    steps(sitting),
    page,
  );
}

/** @param {Sitting} sitting */
export function showMoves(sitting) {
  const { options, blanks, prompt } = sitting.table;
  const moves = options.map(({ text, label }) =>
    sheetButton(capitalised(label), () => sitting.play(text, prompt)),
  );
  openSheet(
    "What you can do",
    moves.length ? h("div", { class: "moves" }, moves) : h("p", {}, "It is not your move."),
    blanks.length > 0 &&
      h("small", {}, "These are samples: the table itself lets you choose exactly."),
  );
}

/** A bot's advice. It lies just above the dock, and goes when the question does. */
export class Hint {
  element = h("div", { class: "advice", role: "status" });
  /** @type {number | null} */
  #prompt = null;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  async ask() {
    const { sitting } = this;
    const { prompt } = sitting.table;
    const option = await sitting.ask("hint");
    if (!option || prompt !== sitting.table.prompt) return;
    this.#prompt = prompt;
    const close = { type: "button", class: "close", "aria-label": "No thanks" };
    patch(
      this.element,
      h(
        "p",
        {},
        h("small", {}, "A bot in your seat would say"),
        h("b", {}, capitalised(option.label)),
      ),
      button("Do it", () => sitting.play(option.text, prompt), "primary"),
      button("All moves", () => showMoves(sitting)),
      h("button", { ...close, onclick: () => this.putAway() }, "×"),
    );
    const dock = this.element.parentElement?.querySelector(".dock");
    const beneath =
      dock instanceof HTMLElement && !dock.matches(".tall") ? dock.offsetHeight : null;
    this.element.style.bottom = beneath === null ? "" : `${beneath + 4}px`;
    this.element.classList.toggle("aloft", beneath === null);
    this.element.querySelector("button")?.focus();
  }

  show() {
    const { table, about } = this.sitting;
    if (this.#prompt !== table.prompt || about.paused) this.putAway();
  }

  putAway() {
    const focused = this.element.contains(document.activeElement);
    this.element.replaceChildren();
    if (focused) focusDock();
  }
}

export function focusDock() {
  /** @type {HTMLElement | null} */ (document.querySelector(".dock"))?.focus();
}
