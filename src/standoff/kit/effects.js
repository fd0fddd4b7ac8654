// Animations of what has just happened. Nothing here blocks a tap, and the log says it all in words.

import { boxIn, h } from "./dom.js";

const FLIGHT_MS = 550;
const LABEL_MS = 1300;
const SHAKE_MS = 380;

/** @typedef {number | null | undefined} Spot A seat, or else the middle of the table. */

/** A queue of animations, which play one after another. */
export class Effects {
  #delay = 0;

  /**
   * @param {HTMLElement} tabletop
   * @param {HTMLElement} layer Lies over it, and is never redrawn.
   */
  constructor(tabletop, layer) {
    this.tabletop = tabletop;
    this.layer = layer;
  }

  /**
   * @param {Element} piece
   * @param {Spot} from
   * @param {Spot} to
   */
  fly(piece, from, to) {
    const translate = this.#centre(to);
    const frames = [
      { translate: this.#centre(from), opacity: 1, easing: "ease-in-out" },
      { translate, opacity: 1, offset: 0.75 },
      { translate, opacity: 0 },
    ];
    this.#run(piece, frames, FLIGHT_MS / 0.75, FLIGHT_MS);
  }

  /**
   * A short label that pops up over a seat.
   * @param {Spot} at
   * @param {string} words
   * @param {"bad" | "good" | "plain" | "grave"} mood
   */
  call(at, words, mood) {
    this.pop(h("b", { class: `call ${mood}` }, words), at, LABEL_MS, 200);
  }

  /**
   * A hit: the seat shakes, and the damage pops up.
   * @param {number} seat
   * @param {string} words
   */
  hit(seat, words) {
    const frames = [0, -5, 4, -2, 0].map((turn) => ({ rotate: `${turn}deg` }));
    const timing = { duration: SHAKE_MS, delay: this.#delay };
    this.tabletop.querySelector(`[data-seat="${seat}"]`)?.animate(frames, timing);
    this.call(seat, words, "bad");
  }

  /**
   * @param {Element} piece
   * @param {Spot} at
   * @param {number} duration
   * @param {number} pause How long until the next effect starts.
   */
  pop(piece, at, duration, pause = duration) {
    const translate = this.#centre(at);
    const frames = [
      { translate, opacity: 0, scale: 0.5 },
      { translate, opacity: 1, scale: 1.1, offset: 0.15 },
      { translate, opacity: 1, scale: 1, offset: 0.7 },
      { translate, opacity: 0, scale: 1 },
    ];
    this.#run(piece, frames, duration, pause);
  }

  /** @param {Spot} spot */
  #centre(spot) {
    const element = this.tabletop.querySelector(spot == null ? ".middle" : `[data-seat="${spot}"]`);
    const { x, y, width, height } = boxIn(element ?? this.tabletop, this.layer);
    return `${x + width / 2}px ${y + height / 2}px`;
  }

  /**
   * @param {Element} piece
   * @param {Keyframe[]} frames
   * @param {number} duration
   * @param {number} pause
   */
  #run(piece, frames, duration, pause) {
    const holder = h("div", {}, piece);
    this.layer.append(holder);
    holder.animate(frames, { duration, delay: this.#delay }).onfinish = () => holder.remove();
    this.#delay += pause;
  }
}
