// This browser's state at one table, and the requests that it sends there.

import { announce, notify, withBusyIndicator } from "standoff/kit/overlay.js";
import { recall } from "standoff/kit/storage.js";
import { ApiError, callApi, notifyError } from "../common/api.js";
import { copyTokens, tokenFor } from "../common/tokens.js";
import { Presence } from "./presence.js";

/** @import { Update } from "./connection.js" */
/** @import { BoardModule } from "standoff/kit/types.js" */
/** @import { GameDetails } from "../common/types.js" */

const MOVE_TRIES = 4;
const RETRY_MS = 1000;

/**
 * A TV is seen by everyone, so it never uses a seat's token. The host's shows no secrets.
 * @param {string} tableId
 * @param {boolean} tv
 */
export function tokenForScreen(tableId, tv) {
  return tv && recall(`seat:${tableId}`) ? "" : tokenFor(tableId);
}

export class TableClient {
  /** @type {Set<string>} */
  #inFlight = new Set();
  presence = new Presence();
  /** How many last waited for a seat during this game. A sleeping phone still counts. */
  latecomers = 0;

  /**
   * @param {Update} update Kept up to date by the table.
   * @param {GameDetails} game
   * @param {BoardModule} module
   * @param {boolean} tv
   * @param {() => void} reconnect For when this browser's token has changed.
   */
  constructor(update, game, module, tv, reconnect) {
    this.update = update;
    this.game = game;
    this.module = module;
    this.tv = tv;
    this.reconnect = reconnect;
    this.id = update.table.table.id;
    this.path = `tables/${this.id}`;
  }

  get table() {
    return this.update.table;
  }

  get info() {
    return this.table.table;
  }

  get me() {
    return this.info.people.find((person) => person.you);
  }

  get token() {
    return tokenForScreen(this.id, this.tv);
  }

  get isHost() {
    return this.me?.host || this.#ownHostToken !== "";
  }

  /** The people who carry over to the next game. */
  get humanCount() {
    return this.info.people.filter(({ bot, free }) => !bot && !free).length;
  }

  /** Any player may act for a host who is away. */
  get canActAsHost() {
    const mayAct = this.me !== undefined && !this.info.moderator;
    return this.isHost || (mayAct && this.presence.hostIsAway);
  }

  /** Valid if the socket has accepted it, or if no player can have become the host. */
  get #ownHostToken() {
    const token = recall(`host:${this.id}`);
    const unclaimed = !this.tv && !this.info.people.some((person) => person.host);
    return token === this.token || unclaimed ? token : "";
  }

  /**
   * Returns undefined on an error, which it shows as a toast, or if the route is already in flight.
   * @param {string} route Under this table.
   * @param {object} [body]
   */
  async request(route, body, token = this.token) {
    if (this.#inFlight.has(route)) return undefined;
    this.#inFlight.add(route);
    notify("");
    return callApi(`${this.path}/${route}`, { body, token, showPending: true })
      .catch(notifyError)
      .finally(() => this.#inFlight.delete(route));
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  requestAsHost(route, body = {}) {
    return this.request(route, body, this.hostToken);
  }

  get hostToken() {
    return this.#ownHostToken || this.token;
  }

  /**
   * The prompt number makes a move idempotent, so it can be retried after a lost response.
   * A move with no prompt is retried only if it is known to have failed.
   * @param {string} move
   */
  async play(move, prompt = this.table.prompt) {
    const request = { body: { prompt, move }, token: this.token };
    notify("");
    await this.#send(request, MOVE_TRIES).catch(notifyError);
  }

  /**
   * @param {{body: {prompt: number | null}, token: string}} request
   * @param {number} tries
   */
  async #send(request, tries) {
    try {
      await callApi(`${this.path}/moves`, request);
    } catch (error) {
      const transient =
        error instanceof ApiError &&
        (error.status === 0 ? request.body.prompt !== null : error.retryAfter === 1);
      if (!transient || tries === 1) throw error;
      const why = error.status ? "The server is busy." : "No connection.";
      const message = `${why} Trying your move again…`;
      if (tries === MOVE_TRIES) announce(message);
      const delay = new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      const retry = delay.then(() => this.#send(request, tries - 1));
      await withBusyIndicator(message, retry);
    }
  }

  /** @param {string} move A failure gives null, since a board can do without a preview. */
  preview(move) {
    const path = `${this.path}/preview?move=${encodeURIComponent(move)}`;
    return callApi(path, { token: this.token }).catch(() => null);
  }

  /** @param {string} next A table's id. The reload drops this game's style sheet. */
  goToTable(next) {
    copyTokens(this.id, next);
    location.replace(`?t=${next}${this.tv ? "&tv" : ""}`);
  }
}
