// The server sends a shot and its result together. This keeps the result back for a moment.

/** @import { Line } from "../../../server/web/types.js" */
/** @import { Aim, Table } from "./types.js" */

// Less than a bot's usual wait, so that the table never falls behind.
const SUSPENSE_MS = 850;

/** @typedef {{table: Table, log: Line[], trigger?: Aim}} Moment */

export class Suspense {
  /** @type {Moment | undefined} */
  #latest;
  /** @type {{before: Moment, untold: Line[], over: Promise<void>, stop: () => void} | undefined} */
  #held;

  /** @param {(lines: Line[]) => void} present Draws `shown()`, and acts out these new lines. */
  constructor(present) {
    this.present = present;
  }

  shown() {
    const moment = this.#held?.before ?? this.#latest;
    if (!moment) throw new Error("There is no table yet");
    return moment;
  }

  /**
   * @param {Table} table
   * @param {Line[]} log
   * @param {number} fresh
   * @param {boolean} wanted False for a reader who wants no motion or is not looking.
   * @returns {Promise<void> | undefined} While a result is held back: when it will have been shown.
   */
  take(table, log, fresh, wanted) {
    const lines = log.slice(log.length - fresh);
    const shots = lines.filter(({ event }) => event.kind === "fired");
    if (shots.length > 0) this.end();
    const before = this.#latest?.table;
    this.#latest = { table, log };
    const [shot] = shots;
    if (this.#held) this.#held.untold.push(...lines);
    else if (wanted && before && shot && shots.length === 1) this.#hold(before, log, lines, shot);
    else this.present(lines);
    return this.#held?.over;
  }

  end() {
    const held = this.#held;
    if (!held) return;
    this.#held = undefined;
    held.stop();
    this.present(held.untold);
  }

  /**
   * @param {Table} table As it was before the shot.
   * @param {Line[]} log
   * @param {Line[]} lines
   * @param {Line} shot
   */
  #hold(table, log, lines, shot) {
    const before = {
      table: { ...table, prompt: null, options: [], waiting: [] },
      log: log.slice(0, log.indexOf(shot)),
      trigger: { seat: shot.event.seat, target: shot.event.target },
    };
    const timer = setTimeout(() => this.end(), SUSPENSE_MS);
    let stop = () => {};
    /** @type {Promise<void>} */
    const over = new Promise((resolve) => {
      stop = () => resolve(clearTimeout(timer));
    });
    this.#held = { before, untold: lines.slice(lines.indexOf(shot)), over, stop };
    this.present(lines.slice(0, lines.indexOf(shot)));
  }
}
