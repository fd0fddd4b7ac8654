// The hint panel: a bot's best few moves, shown above the dock until the prompt changes.

import { button, capitalised, h, patch } from "standoff/kit/dom.js";
import { notify } from "standoff/kit/overlay.js";
import { callApi, notifyError } from "../common/api.js";
import { focusDock, showMoves } from "./help.js";

/** @import { TableClient } from "./client.js" */

/** @typedef {{text: string, label: string, chance: number | null, tries: number}} Suggestion */

/** @param {number} chance Never shown as a certainty, since it comes from a sample. */
function percent(chance) {
  return `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
}

export class Hint {
  element = h("div", { class: "hint-panel", role: "status" });
  /** @type {number | null} */
  #prompt = null;
  #open = false;

  /** @param {TableClient} client */
  constructor(client) {
    this.client = client;
  }

  async request() {
    const { client } = this;
    const { prompt } = client.table;
    notify("");
    this.#prompt = prompt;
    this.#open = true;
    if (prompt !== null) this.#render("A bot is trying your moves…");
    /** @type {{prompt: number, moves: Suggestion[]} | undefined} */
    const hint = await callApi(`${client.path}/advice`, { token: client.token }).catch(notifyError);
    if (!this.#open || prompt !== this.#prompt) return;
    if (hint?.prompt !== prompt) return this.dismiss();
    const rated = hint.moves.some(({ chance }) => chance !== null);
    this.#render(
      rated ? "A bot's estimate of your chance to win" : "A bot in your seat would say",
      hint.moves,
    );
    /** @type {HTMLElement | null} */ (this.element.querySelector("li button"))?.focus();
  }

  show() {
    const { table, info } = this.client;
    if (this.#prompt !== table.prompt || info.paused) this.dismiss();
  }

  dismiss() {
    const focused = this.element.contains(document.activeElement);
    this.#open = false;
    this.element.ariaBusy = "false";
    this.element.replaceChildren();
    if (focused) focusDock();
  }

  /**
   * @param {string} title
   * @param {Suggestion[]} [moves] Undefined while loading.
   */
  #render(title, moves) {
    const { element } = this;
    const close = { class: "close", "aria-label": "No thanks" };
    const tries = moves?.reduce((sum, move) => sum + move.tries, 0) ?? 0;
    const basis = `From ${tries.toLocaleString("en")} imagined games, using only what you can see.`;
    patch(
      element,
      h(
        "header",
        {},
        h("p", {}, title),
        h("button", { ...close, onclick: () => this.dismiss() }, "×"),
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
          button("All moves", () => showMoves(this.client)),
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
    element.classList.toggle("at-top", !fits);
  }

  /**
   * @param {Suggestion} move
   * @param {number} rank
   */
  #row({ text, label, chance }, rank) {
    const prompt = this.#prompt;
    const play = button("Do it", () => this.client.play(text, prompt), rank ? "" : "primary");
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
