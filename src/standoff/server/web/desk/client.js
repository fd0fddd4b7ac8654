// One desk as this browser knows it, kept up to date.

import { notify } from "standoff/kit/overlay.js";
import { call, Refusal, reason } from "../api.js";

/** @import { Link, Overview } from "./types.js" */

const LOOK_MS = 1500;

export class Client {
  /** @type {Set<() => void>} */
  watchers = new Set();
  /** Whether letters repeat what their readers were told before. */
  again = false;
  offline = "";
  /** Seat links that have just been made. The server cannot show them again. @type {Link[]} */
  links = [];

  /**
   * @param {Overview} desk
   * @param {string} token
   */
  constructor(desk, token) {
    this.desk = desk;
    this.token = token;
    this.path = `tables/${desk.id}`;
  }

  /** @param {(message: string) => void} turnedAway */
  follow(turnedAway) {
    const look = async () => {
      const was = this.offline;
      try {
        if (!document.hidden) await this.refresh(this.desk.version);
        this.offline = "";
      } catch (error) {
        if (error instanceof Refusal && error.status === 401) return turnedAway(error.message);
        this.offline = `Reconnecting… ${reason(error)}`;
      }
      if (was !== this.offline) this.redraw();
      setTimeout(look, LOOK_MS);
    };
    setTimeout(look, LOOK_MS);
  }

  /** @param {number} [known] The version that need not be sent again. */
  async refresh(known) {
    const { again, token } = this;
    const query = `again=${again}${known === undefined ? "" : `&known=${known}`}`;
    const desk = await call(`${this.path}/desk?${query}`, { token });
    // Answers can overtake one another.
    if (!desk.reply || desk.version < this.desk.version || again !== this.again) return;
    this.desk = desk;
    this.redraw();
  }

  redraw() {
    for (const watcher of this.watchers) watcher();
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  ask(route, body) {
    return call(`${this.path}/${route}`, { body, token: this.token });
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async change(route, body) {
    const answer = await this.ask(route, body);
    // The change is stored, and the next look will show it if this one fails.
    await this.refresh().catch(reason);
    return answer;
  }

  /**
   * Changes who plays a seat, or how. Any old link to it stops working.
   * @param {{player: string, name?: string | null, plays: string}} wish
   */
  async substitute(wish) {
    const { links } = await this.change("desk/substitute", wish);
    this.links = [...this.links.filter(({ to }) => to !== wish.player), ...links];
    this.redraw();
  }

  /** How many private messages and links are still to be sent. */
  get owed() {
    const { messages, players } = this.desk;
    return [...messages.filter(({ due }) => due), ...players.filter((one) => one.link_due)].length;
  }

  /**
   * For a button with no form to show a refusal in.
   * @param {string} route
   * @param {object} body
   */
  attempt(route, body) {
    return this.change(route, body).catch((error) => notify(reason(error)));
  }
}
