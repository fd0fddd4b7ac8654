// The server sends a shot and its result together. This delays the result for a moment.

/** @import { Line, TableDocument } from "./types.js" */

/** @typedef {{table: TableDocument, log: Line[], shot?: Line["event"]}} Snapshot */

export class Suspense {
  /** @type {Snapshot | undefined} */
  #latest;
  /** @type {{before: Snapshot, pending: Line[], over: Promise<void>, stop: () => void} | undefined} */
  #held;

  /**
   * @param {number} duration In milliseconds.
   * @param {"the shot" | "the whole move"} keeps Whether the lines before the shot wait too.
   * @param {(lines: Line[]) => void} present Draws `shown()`, and animates these new lines.
   */
  constructor(duration, keeps, present) {
    this.duration = duration;
    this.keeps = keeps;
    this.present = present;
  }

  /** What to draw. It has a `shot` while that shot's result is held back. */
  shown() {
    const snapshot = this.#held?.before ?? this.#latest;
    if (!snapshot) throw new Error("There is no table yet");
    return snapshot;
  }

  /**
   * @param {TableDocument} table
   * @param {Line[]} log
   * @param {number} fresh
   * @param {boolean} wanted False if animation is off or the tab is hidden.
   * @returns {Promise<void> | undefined} While a result is held back: when it will have been shown.
   */
  take(table, log, fresh, wanted) {
    const lines = log.slice(log.length - fresh);
    const shots = lines.filter(({ event }) => event.kind === "fired");
    if (shots.length > 0) this.end();
    const before = this.#latest?.table;
    this.#latest = { table, log };
    const [shot] = shots;
    if (this.#held) this.#held.pending.push(...lines);
    else if (wanted && before && shot && shots.length === 1) this.#hold(before, log, lines, shot);
    else this.present(lines);
    return this.#held?.over;
  }

  end() {
    const held = this.#held;
    if (!held) return;
    this.#held = undefined;
    held.stop();
    this.present(held.pending);
  }

  /**
   * @param {TableDocument} table As it was before the shot.
   * @param {Line[]} log
   * @param {Line[]} lines
   * @param {Line} shot
   */
  #hold(table, log, lines, shot) {
    const shownLines = this.keeps === "the shot" ? lines.indexOf(shot) : 0;
    const before = {
      table: { ...table, prompt: null, options: [], waiting: [] },
      log: log.slice(0, log.length - lines.length + shownLines),
      shot: shot.event,
    };
    const timer = setTimeout(() => this.end(), this.duration);
    let stop = () => {};
    /** @type {Promise<void>} */
    const over = new Promise((resolve) => {
      stop = () => resolve(clearTimeout(timer));
    });
    this.#held = { before, pending: lines.slice(shownLines), over, stop };
    this.present(lines.slice(0, shownLines));
  }
}
