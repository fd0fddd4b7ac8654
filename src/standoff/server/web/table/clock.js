// The time that is left for a move: this player's, or else whoever's runs out first.

import { classes, h, patch } from "standoff/kit/dom.js";
import { announce } from "standoff/kit/overlay.js";
import { call } from "../api.js";
import { summon } from "./signals.js";

/** @import { Sitting } from "./sitting.js" */

const TICK_MS = 250;
const HURRY_SECONDS = 8;

/** @param {number} seconds */
function brief(seconds) {
  if (seconds >= 48 * 3600) return `${Math.round(seconds / 86_400)} d`;
  if (seconds >= 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Clock {
  element = h("div", { role: "timer", hidden: true });
  /** How far the server's clock is ahead of this one, in seconds. */
  #ahead = 0;
  /** @type {number | null} */
  #warnedOf = null;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
    if (sitting.about.clock) setInterval(() => this.show(), TICK_MS);
  }

  async setByServer() {
    const answer = this.sitting.about.clock && (await call("../healthz").catch(() => null));
    if (answer) this.#ahead = answer.now - Date.now() / 1000;
  }

  show() {
    const { table, about } = this.sitting;
    const running = table.deadlines.filter((deadline) => deadline !== null);
    this.element.hidden = running.length === 0;
    if (this.element.hidden) return;
    const own = table.deadlines[table.seat ?? -1] ?? null;
    const deadline = own ?? Math.min(...running);
    const whole = about.clock ?? 1;
    const left = Math.max(
      0,
      Math.min(whole, Math.ceil(deadline - Date.now() / 1000 - this.#ahead)),
    );
    const hurry = own !== null && left <= Math.min(HURRY_SECONDS, whole / 2);
    const whose = own === null ? table.view.names[table.deadlines.indexOf(deadline)] : "You";
    this.element.className = classes({ clock: true, own, hurry });
    this.element.style.setProperty("--left", `${(100 * left) / whole}%`);
    patch(this.element, h("b", {}, brief(left)), h("bdi", {}, whose));
    if (hurry && this.#warnedOf !== own) {
      this.#warnedOf = own;
      summon("hurry");
      announce(`${left} seconds left.`);
    }
  }
}
