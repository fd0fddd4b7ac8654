// One browser's stay at one table: all that the parts of the page draw from, and ask through.

import { recall } from "standoff/kit/memory.js";
import { announce, notify, withSign } from "standoff/kit/overlay.js";
import { call, Refusal, reason } from "../api.js";
import { carryTokens, tokenFor } from "../tokens.js";
import { Leavers } from "./leavers.js";

/** @import { News } from "../connection.js" */
/** @import { BoardModule, GameInFull } from "standoff/kit/types.js" */

const MOVE_TRIES = 4;
const RETRY_MS = 1000;

/**
 * A TV is seen by everyone, so it never uses a seat's token. The host's shows no secrets.
 * @param {string} tableId
 * @param {boolean} tv
 */
export function tokenAt(tableId, tv) {
  return tv && recall(`seat:${tableId}`) ? "" : tokenFor(tableId);
}

export class Sitting {
  /** @type {Set<string>} */
  #asking = new Set();
  leavers = new Leavers();
  /** How many last waited for a seat during this game. A phone that has dozed off still counts. */
  latecomers = 0;

  /**
   * @param {News} news Kept up to date by the table.
   * @param {GameInFull} game
   * @param {BoardModule} module
   * @param {boolean} tv
   * @param {() => void} reconnect For when this browser's token has changed.
   */
  constructor(news, game, module, tv, reconnect) {
    this.news = news;
    this.game = game;
    this.module = module;
    this.tv = tv;
    this.reconnect = reconnect;
    this.id = news.table.table.id;
    this.path = `tables/${this.id}`;
  }

  get table() {
    return this.news.table;
  }

  get about() {
    return this.table.table;
  }

  get me() {
    return this.about.people.find((guest) => guest.you);
  }

  get token() {
    return tokenAt(this.id, this.tv);
  }

  get hosting() {
    return this.me?.host || this.#ownHostToken !== "";
  }

  /** How many go on to the night's next game. */
  get company() {
    return this.about.people.filter(({ bot, free }) => !bot && !free).length;
  }

  /** Any player may act for a host who has gone. */
  get inCharge() {
    const mayAct = this.me !== undefined && !this.about.moderator;
    return this.hosting || (mayAct && this.leavers.hostHasGone);
  }

  /** The socket has proved it, or else nobody can have been handed the table. */
  get #ownHostToken() {
    const token = recall(`host:${this.id}`);
    const unclaimed = !this.tv && !this.about.people.some((guest) => guest.host);
    return token === this.token || unclaimed ? token : "";
  }

  /**
   * A refusal is shown, and gives undefined. So does a second tap while the first is on its way.
   * @param {string} route Under this table.
   * @param {object} [body]
   */
  async ask(route, body, token = this.token) {
    if (this.#asking.has(route)) return undefined;
    this.#asking.add(route);
    notify("");
    return call(`${this.path}/${route}`, { body, token, awaited: true })
      .catch((error) => notify(reason(error)))
      .finally(() => this.#asking.delete(route));
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  askAsHost(route, body = {}) {
    return this.ask(route, body, this.hostToken);
  }

  get hostToken() {
    return this.#ownHostToken || this.token;
  }

  /**
   * A move names its prompt, so sending it again after a lost answer cannot play it twice.
   * One that answers no prompt could be, so it is sent again only if it is known to have failed.
   * @param {string} move
   */
  async play(move, prompt = this.table.prompt) {
    const request = { body: { prompt, move }, token: this.token };
    notify("");
    await this.#send(request, MOVE_TRIES).catch((error) => notify(reason(error)));
  }

  /**
   * @param {{body: {prompt: number | null}, token: string}} request
   * @param {number} tries
   */
  async #send(request, tries) {
    try {
      await call(`${this.path}/moves`, request);
    } catch (error) {
      const passing =
        error instanceof Refusal &&
        (error.status === 0 ? request.body.prompt !== null : error.wait === 1);
      if (!passing || tries === 1) throw error;
      const why = error.status ? "The server is busy." : "No connection.";
      const words = `${why} Trying your move again…`;
      if (tries === MOVE_TRIES) announce(words);
      const rest = new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      const again = rest.then(() => this.#send(request, tries - 1));
      await withSign(words, again);
    }
  }

  /** @param {string} move With no answer, the board only has less to say. */
  preview(move) {
    const path = `${this.path}/preview?move=${encodeURIComponent(move)}`;
    return call(path, { token: this.token }).catch(() => null);
  }

  /** @param {string} next The night's next table. A reload drops this game's style sheet. */
  moveOnTo(next) {
    carryTokens(this.id, next);
    location.replace(`?t=${next}${this.tv ? "&tv" : ""}`);
  }
}
