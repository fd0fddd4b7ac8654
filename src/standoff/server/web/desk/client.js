// A desk's state, kept up to date by polling, and the requests that change it.

import { ApiError, callApi, errorMessage, notifyError } from "../common/api.js";

/** @import { DeskState, Link } from "./types.js" */

const POLL_MS = 1500;

export class DeskClient {
  /** @type {Set<() => void>} */
  listeners = new Set();
  /** Whether messages repeat what was last sent. */
  again = false;
  offline = "";
  /** Seat links that have just been made. The server cannot show them again. @type {Link[]} */
  links = [];

  /**
   * @param {DeskState} desk
   * @param {string} token
   */
  constructor(desk, token) {
    this.desk = desk;
    this.token = token;
    this.path = `tables/${desk.id}`;
  }

  /** @param {(message: string) => void} onUnauthorized */
  startPolling(onUnauthorized) {
    const poll = async () => {
      const was = this.offline;
      try {
        if (!document.hidden) await this.refresh(this.desk.version);
        this.offline = "";
      } catch (error) {
        if (error instanceof ApiError && error.status === 401) return onUnauthorized(error.message);
        this.offline = `Reconnecting… ${errorMessage(error)}`;
      }
      if (was !== this.offline) this.redraw();
      setTimeout(poll, POLL_MS);
    };
    setTimeout(poll, POLL_MS);
  }

  /** @param {number} [known] The version that need not be sent again. */
  async refresh(known) {
    const { again, token } = this;
    const query = `again=${again}${known === undefined ? "" : `&known=${known}`}`;
    const desk = await callApi(`${this.path}/desk?${query}`, { token });
    // Responses can arrive out of order.
    if (!desk.reply || desk.version < this.desk.version || again !== this.again) return;
    this.desk = desk;
    this.redraw();
  }

  redraw() {
    for (const listener of this.listeners) listener();
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  post(route, body) {
    return callApi(`${this.path}/${route}`, { body, token: this.token });
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async change(route, body) {
    const answer = await this.post(route, body);
    // The change is stored, and the next poll will show it if this one fails.
    await this.refresh().catch(errorMessage);
    return answer;
  }

  /**
   * Changes who plays a seat, or how. Any old link to it stops working.
   * @param {{player: string, name?: string | null, plays: string}} params
   */
  async substitute(params) {
    const { links } = await this.change("desk/substitute", params);
    this.links = [...this.links.filter(({ to }) => to !== params.player), ...links];
    this.redraw();
  }

  /** How many private messages and links are still to be sent. */
  get unsentCount() {
    const { messages, players } = this.desk;
    return [...messages.filter(({ due }) => due), ...players.filter((one) => one.link_due)].length;
  }

  /**
   * For a button with no form to show an error in.
   * @param {string} route
   * @param {object} body
   */
  changeOrNotify(route, body) {
    return this.change(route, body).catch(notifyError);
  }
}
