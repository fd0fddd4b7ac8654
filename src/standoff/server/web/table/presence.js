// Who has been away long enough for others to act for them. The socket does not say, so this polls.

import { callApi } from "../common/api.js";

/** @import { Person } from "standoff/kit/types.js" */
/** @import { TableClient } from "./client.js" */
/** @typedef {{host: number | null, stand_ins: Record<number, number | null>}} Timeouts Seconds */

/** @type {Timeouts} */
const NONE = { host: null, stand_ins: {} };
const MAX_POLL_SECONDS = 3600;
const RETRY_SECONDS = 5;

export class Presence {
  #timeouts = NONE;
  #polledState = "";
  #timer = 0;

  get hostIsAway() {
    return this.#timeouts.host === 0;
  }

  /** @param {Person} person */
  mayStandInFor({ place, here }) {
    return !here && this.#timeouts.stand_ins[place] === 0;
  }

  /**
   * @param {TableClient} client
   * @param {() => void} redraw
   */
  watch({ info, table, path, token }, redraw) {
    const absent = info.people.filter(({ here, bot, by_post }) => !(here || bot || by_post));
    const relevant = token && (absent.length > 0 || !info.host_here);
    // New deadlines may mean that a clock has run out.
    const state = JSON.stringify(
      relevant && [absent, info.host_here, info.status, table.deadlines],
    );
    if (state === this.#polledState) return;
    this.#polledState = state;
    clearTimeout(this.#timer);
    if (info.host_here) this.#timeouts = relevant ? { ...this.#timeouts, host: null } : NONE;
    const poll = async () => {
      /** @type {Timeouts | null} */
      const timeouts = await callApi(`${path}/away`, { token }).catch(() => null);
      if (state !== this.#polledState) return;
      const left = timeouts
        ? [timeouts.host, ...Object.values(timeouts.stand_ins)]
        : [RETRY_SECONDS];
      const wait = Math.min(MAX_POLL_SECONDS, ...left.map((seconds) => seconds || Infinity));
      clearTimeout(this.#timer);
      this.#timer = setTimeout(poll, 1000 * wait);
      this.#timeouts = timeouts ?? NONE;
      redraw();
    };
    if (relevant) poll();
  }
}
