// The server sends a shot and its wound together. A figure is drawn unhurt until the hit lands.

/** @import { Figure, Scene } from "./types.js" */

export class Casualties {
  /** @type {Map<string, {before: Figure, timer?: number}>} */
  #spared = new Map();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {Figure} before As it was last drawn. */
  spare(before) {
    clearTimeout(this.#spared.get(before.name)?.timer);
    this.#spared.set(before.name, { before });
  }

  /** @type {(name: string, delay: number) => void} Of several hits, the last one counts. */
  strike(name, delay) {
    const spared = this.#spared.get(name);
    if (!spared) return;
    clearTimeout(spared.timer);
    spared.timer = setTimeout(() => {
      this.#spared.delete(name);
      this.redraw();
    }, delay);
  }

  /** @type {(top: Scene["top"]) => Scene["top"]} */
  shown(top) {
    const figures = top.figures.map((now) => {
      const before = this.#spared.get(now.name)?.before;
      return before ? { ...before, x: now.x, y: now.y } : now;
    });
    return { ...top, figures };
  }
}
