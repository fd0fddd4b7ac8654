// Who has been gone for long enough to be acted for. No news tells that, so the server is asked.

import { call } from "../api.js";

/** @import { Guest } from "standoff/kit/types.js" */
/** @import { Sitting } from "./sitting.js" */
/** @typedef {{host: number | null, stand_ins: Record<number, number | null>}} Waits Seconds. */

/** @type {Waits} */
const NOBODY = { host: null, stand_ins: {} };
const LONGEST_WAIT = 3600;
const RETRY_SECONDS = 5;

export class Leavers {
  #waits = NOBODY;
  #askedAbout = "";
  #timer = 0;

  get hostHasGone() {
    return this.#waits.host === 0;
  }

  /** @param {Guest} guest */
  mayStandInFor({ place, here }) {
    return !here && this.#waits.stand_ins[place] === 0;
  }

  /**
   * @param {Sitting} sitting
   * @param {() => void} redraw
   */
  follow({ about, table, path, token }, redraw) {
    const absent = about.people.filter(({ here, bot, by_post }) => !(here || bot || by_post));
    const matters = token && (absent.length > 0 || !about.host_here);
    // New deadlines may mean that a clock has run out.
    const state = JSON.stringify(
      matters && [absent, about.host_here, about.status, table.deadlines],
    );
    if (state === this.#askedAbout) return;
    this.#askedAbout = state;
    clearTimeout(this.#timer);
    if (about.host_here) this.#waits = matters ? { ...this.#waits, host: null } : NOBODY;
    const ask = async () => {
      /** @type {Waits | null} */
      const waits = await call(`${path}/away`, { token }).catch(() => null);
      if (state !== this.#askedAbout) return;
      const left = waits ? [waits.host, ...Object.values(waits.stand_ins)] : [RETRY_SECONDS];
      const wait = Math.min(LONGEST_WAIT, ...left.map((seconds) => seconds || Infinity));
      clearTimeout(this.#timer);
      this.#timer = setTimeout(ask, 1000 * wait);
      this.#waits = waits ?? NOBODY;
      redraw();
    };
    if (matters) ask();
  }
}
