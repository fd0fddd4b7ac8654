// A bot's best few moves. They lie just above the dock, and go when the question does.

import { button, capitalised, h, patch } from "standoff/kit/dom.js";
import { notify } from "standoff/kit/overlay.js";
import { call, reason } from "../api.js";
import { focusDock, showMoves } from "./help.js";

/** @import { Sitting } from "./sitting.js" */

/** @typedef {{text: string, label: string, chance: number | null, tries: number}} Advised */

/** @param {number} chance Never told as a certainty, since it comes from a sample. */
function percent(chance) {
  return `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
}

export class Hint {
  element = h("div", { class: "advice", role: "status" });
  /** @type {number | null} */
  #prompt = null;
  #wanted = false;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  async ask() {
    const { sitting } = this;
    const { prompt } = sitting.table;
    notify("");
    this.#prompt = prompt;
    this.#wanted = true;
    if (prompt !== null) this.#draw("A bot is trying your moves…");
    /** @type {{prompt: number, moves: Advised[]} | undefined} */
    const hint = await call(`${sitting.path}/advice`, { token: sitting.token }).catch((error) =>
      notify(reason(error)),
    );
    if (!this.#wanted || prompt !== this.#prompt) return;
    if (hint?.prompt !== prompt) return this.putAway();
    const rated = hint.moves.some(({ chance }) => chance !== null);
    this.#draw(
      rated ? "A bot's estimate of your chance to win" : "A bot in your seat would say",
      hint.moves,
    );
    /** @type {HTMLElement | null} */ (this.element.querySelector("li button"))?.focus();
  }

  show() {
    const { table, about } = this.sitting;
    if (this.#prompt !== table.prompt || about.paused) this.putAway();
  }

  putAway() {
    const focused = this.element.contains(document.activeElement);
    this.#wanted = false;
    this.element.ariaBusy = "false";
    this.element.replaceChildren();
    if (focused) focusDock();
  }

  /**
   * @param {string} title
   * @param {Advised[]} [moves] None while they are on their way.
   */
  #draw(title, moves) {
    const { element } = this;
    const close = { type: "button", class: "close", "aria-label": "No thanks" };
    const tries = moves?.reduce((sum, move) => sum + move.tries, 0) ?? 0;
    const basis = `From ${tries.toLocaleString("en")} imagined games, using only what you can see.`;
    patch(
      element,
      h(
        "header",
        {},
        h("p", {}, title),
        h("button", { ...close, onclick: () => this.putAway() }, "×"),
      ),
      moves && [
        h(
          "ol",
          {},
          moves.map((move, rank) => this.#row(move, rank)),
        ),
        h(
          "footer",
          {},
          h("small", {}, tries > 1 && basis),
          button("All moves", () => showMoves(this.sitting)),
        ),
      ],
    );
    element.ariaBusy = String(!moves);
    const dock = element.parentElement?.querySelector(".dock");
    const beneath =
      dock instanceof HTMLElement && !dock.matches(".tall") ? dock.offsetHeight : null;
    const fits =
      beneath !== null && beneath + element.offsetHeight < (dock?.parentElement?.offsetHeight ?? 0);
    element.style.bottom = fits ? `${beneath + 4}px` : "";
    element.classList.toggle("aloft", !fits);
  }

  /**
   * @param {Advised} move
   * @param {number} rank
   */
  #row({ text, label, chance }, rank) {
    const prompt = this.#prompt;
    const play = button("Do it", () => this.sitting.play(text, prompt), rank ? "" : "primary");
    play.ariaLabel = `Do it: ${label}`;
    return h(
      "li",
      {},
      h("b", {}, capitalised(label)),
      chance !== null && h("span", { class: "chance" }, h("small", {}, "about "), percent(chance)),
      play,
    );
  }
}
