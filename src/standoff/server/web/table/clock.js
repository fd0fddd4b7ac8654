// The countdown for a move: this player's, or else whoever's runs out first.

import { classes, h, patch } from "standoff/kit/dom.js";
import { announce } from "standoff/kit/overlay.js";
import { callApi } from "../common/api.js";
import { alertPlayer } from "./alerts.js";

/** @import { TableClient } from "./client.js" */

const TICK_MS = 250;
const URGENT_SECONDS = 8;

/** @param {number} seconds */
function formatTime(seconds) {
  if (seconds >= 48 * 3600) return `${Math.round(seconds / 86_400)} d`;
  if (seconds >= 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Clock {
  element = h("div", { role: "timer", hidden: true });
  /** How far the server's clock is ahead of this one, in seconds. */
  #skew = 0;
  /** @type {number | null} */
  #warnedDeadline = null;

  /** @param {TableClient} client */
  constructor(client) {
    this.client = client;
    if (client.info.clock) setInterval(() => this.show(), TICK_MS);
  }

  async syncWithServer() {
    const answer = this.client.info.clock && (await callApi("../healthz").catch(() => null));
    if (answer) this.#skew = answer.now - Date.now() / 1000;
  }

  show() {
    const { table, info } = this.client;
    const running = table.deadlines.filter((deadline) => deadline !== null);
    this.element.hidden = running.length === 0;
    if (this.element.hidden) return;
    const own = table.deadlines[table.seat ?? -1] ?? null;
    const deadline = own ?? Math.min(...running);
    const total = info.clock ?? 1;
    const left = Math.max(0, Math.min(total, Math.ceil(deadline - Date.now() / 1000 - this.#skew)));
    const urgent = own !== null && left <= Math.min(URGENT_SECONDS, total / 2);
    const whose = own === null ? table.view.names[table.deadlines.indexOf(deadline)] : "You";
    this.element.className = classes({ clock: true, own, urgent });
    this.element.style.setProperty("--left", `${(100 * left) / total}%`);
    patch(this.element, h("b", {}, formatTime(left)), h("bdi", { class: "truncated" }, whose));
    if (urgent && this.#warnedDeadline !== own) {
      this.#warnedDeadline = own;
      alertPlayer("hurry");
      announce(`${left} seconds left.`);
    }
  }
}
