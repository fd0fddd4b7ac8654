// The frame of a board: the table above, the latest news, and the player's dock below.

import { mark } from "./cards.js";
import { button, capitalised, classes, h, patch } from "./dom.js";
import { noteNewQuestion } from "./double-tap.js";
import { Effects } from "./effects.js";
import { wantsMotion } from "./preferences.js";

/** @import { Line, Option, TableDocument } from "./types.js" */
/** @import { Child } from "./dom.js" */

const LINES_SHOWN = 3;
// Any smaller and the pictures could not be made out, so from there on the table scrolls.
const MIN_SCALE = 0.66;
const MIN_SCALE_STEP = 0.02;
const MARGIN_PX = 8;

export class Frame {
  #tabletop = h("div", { class: "tabletop" });
  #layer = h("div", { class: "effects", "aria-hidden": true });

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(this.#tabletop, this.#layer);
    new ResizeObserver(() => this.#scaleToFit()).observe(root);
  }

  /**
   * @param {TableDocument} table
   * @param {Line[]} log
   * @param {Child} felt
   * @param {HTMLElement} bottom A `dock`, or the `ending`.
   * @param {Child} [shelf] Goes under the table, and keeps its size when the table shrinks.
   */
  draw(table, log, felt, bottom, shelf) {
    const latest = log.slice(-LINES_SHOWN).map(({ text }) => h("p", {}, text));
    const focused = this.#tabletop.contains(document.activeElement);
    patch(
      this.#tabletop,
      h("div", { class: "felt" }, felt),
      shelf,
      h("div", { class: "latest", role: "status" }, latest),
      bottom,
    );
    const prompt = String(table.prompt ?? "");
    if (prompt !== this.#tabletop.dataset.prompt) noteNewQuestion();
    this.#tabletop.dataset.prompt = prompt;
    this.#scaleToFit();
    // When the focused button goes, a keyboard would have to start again from the top of the page.
    if (focused && !this.#tabletop.contains(document.activeElement)) {
      /** @type {HTMLElement} */ (this.#tabletop.lastChild).focus({ preventScroll: true });
    }
  }

  /** A table that would scroll is laid out with the room that it needs, and then scaled down. */
  #scaleToFit() {
    const felt = this.#tabletop.firstElementChild;
    if (!(felt instanceof HTMLElement) || getComputedStyle(felt).overflowY !== "auto") return;
    const { style } = felt;
    style.cssText = "";
    const { offsetWidth: width, clientHeight: height } = felt;
    // Labels keep their size on the screen, so one step may not be enough.
    for (let scale = 1; felt.scrollHeight > felt.clientHeight && scale > MIN_SCALE; ) {
      scale = Math.max(
        MIN_SCALE,
        Math.min(scale - MIN_SCALE_STEP, height / (felt.scrollHeight + MARGIN_PX)),
      );
      style.scale = String(scale);
      style.setProperty("--shrunk", String(scale));
      style.margin = `0 ${width - width / scale}px ${height - height / scale}px 0`;
    }
    // Smaller labels are better than a seat that is out of sight.
    for (let shrunk = MIN_SCALE; felt.scrollHeight > felt.clientHeight && shrunk < 1; ) {
      shrunk += MIN_SCALE_STEP;
      style.setProperty("--shrunk", String(shrunk));
    }
  }

  /** A new queue of effects, or null if animation is off or the tab is hidden. */
  effects() {
    return wantsMotion() && !document.hidden ? new Effects(this.#tabletop, this.#layer) : null;
  }

  /**
   * Animates the last `fresh` lines of the log, if animation is on.
   * @param {Line[]} log
   * @param {number} fresh
   * @param {(effects: Effects, lines: Line[]) => void} callback
   */
  animate(log, fresh, callback) {
    const effects = this.effects();
    if (effects) callback(effects, log.slice(log.length - fresh));
  }

  dropEffects() {
    this.#layer.replaceChildren();
  }
}

/**
 * @param {TableDocument} table
 * @param {{prompt: Child, tall?: boolean}} how A tall dock may take most of the screen.
 * @param {...Child} content
 */
export function dock(table, { prompt, tall }, ...content) {
  const style = classes({ dock: true, asked: table.prompt !== null, tall });
  const question = h("p", { class: "prompt" }, prompt);
  return h(
    "section",
    { class: style, "aria-label": "Your move", tabindex: -1 },
    question,
    ...content,
  );
}

/**
 * @param {Child[]} choices On the left.
 * @param {Child} [last] On the right, for the move that passes or ends the turn.
 */
export function actions(choices, last) {
  return h("div", { class: "actions" }, h("div", {}, ...choices), last);
}

/**
 * The options of these kinds.
 * @template {{kind: string}} M
 * @param {{options: Option<M>[]}} table
 * @param {...string} kinds
 */
export function optionsOf(table, ...kinds) {
  return table.options.filter(({ move }) => kinds.includes(move.kind));
}

export function aimHint(what = "seat") {
  return h("span", { class: "hint" }, mark("target"), `Tap a lit ${what}`);
}

/** Ends a spectator's prompt. A TV and a replay leave it out. */
export function watching() {
  return h("span", { class: "watching" }, " You are watching.");
}

/**
 * A button that plays an option.
 * @param {Option<unknown>} option
 * @param {(move: string) => unknown} play
 */
export function offer({ label, text }, play, style = "primary", words = capitalised(label)) {
  return button(words, () => play(text), style);
}

/**
 * The dock of a game that is over.
 * @param {TableDocument} table
 * @param {Line[]} log
 * @param {(seat: number) => {art?: Child, note: string}} describe What to show of each player.
 */
export function ending({ view, seat, result }, log, describe) {
  const winners = result?.winners ?? [];
  let headline = result?.finished && winners.length === 0 ? "A draw" : "Game over";
  const triumph = seat !== null && winners.includes(seat);
  if (seat !== null && winners.length > 0) headline = triumph ? "You win!" : "You lose";
  const players = /** @type {string[]} */ (view.names).map((name, at) => {
    const { art, note } = describe(at);
    const won = winners.includes(at);
    const words = h("small", {}, note, won && ", won");
    return h("li", { class: classes({ won }) }, art, h("bdi", {}, name), words);
  });
  return h(
    "section",
    { class: classes({ "dock tall ending": true, triumph }), "aria-label": "Result", tabindex: -1 },
    h("h2", {}, headline),
    h("p", {}, log.at(-1)?.text),
    h("ul", { "aria-label": "The players" }, players),
  );
}
