// The socket to one table. It reconnects by itself, and asks only for the log lines it missed.

import { call } from "./api.js";

/** @import { Line, Said, TableDocument } from "standoff/kit/types.js" */

const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 4000;
const PING_MS = 10_000;
const REST_MS = 60;
const BLOCKED_TRIES = 3;
const CHAT_KEPT = 100;
const FINAL_CODES = [4401, 4404];
const BLOCKED =
  "The server answers, but its live connection does not get through. " +
  "If it is behind a proxy, its owner should check that, and --public-url.";

/**
 * @typedef {object} News
 * @property {TableDocument} table
 * @property {Line[]} log All of it.
 * @property {Said[]} chat
 * @property {number} fresh How many of the log's last lines have only just happened.
 * @property {boolean} first Whether the socket has just opened.
 *
 * @typedef {object} Listener
 * @property {() => string} token Empty for a spectator.
 * @property {boolean} wantsSeat Whether a spectator here would play, as a TV would not.
 * @property {(news: News) => void} onNews
 * @property {(online: boolean, why: string) => void} onStatus
 * @property {(code: number, detail: string, token: string) => void} onRefused
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Line[]} */
  #log = [];
  /** @type {Said[]} */
  #chat = [];
  #token = "";
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #unanswered = false;
  /** How many handshakes in a row have failed while the server was up. */
  #blocked = 0;
  /** @type {News | undefined} */
  #untold;
  #resting = false;

  /**
   * @param {string} tableId
   * @param {Listener} listener
   */
  constructor(tableId, listener) {
    this.tableId = tableId;
    this.listener = listener;
    // A phone that slept or changed networks may hold a socket that looks open and is not.
    document.addEventListener("visibilitychange", () => document.hidden || this.open());
    window.addEventListener("online", () => this.open());
    setInterval(() => this.#ping(), PING_MS);
    this.open();
  }

  open() {
    clearTimeout(this.#timer);
    const token = this.listener.token();
    if (token !== this.#token) this.#log = []; // each seat has a log of its own
    this.#token = token;
    this.#unanswered = false;

    const wish = !token && this.listener.wantsSeat ? "&wants_seat=true" : "";
    const path = `api/tables/${this.tableId}/live?since=${this.#log.length}${wish}`;
    const url = new URL(path, location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(url, token ? ["standoff", `bearer.${token}`] : ["standoff"]);
    this.#socket?.close();
    this.#socket = socket;

    let refusal = "";
    let waitMs = 0;
    let opened = false;
    let first = true;
    socket.onopen = () => {
      opened = true;
      this.#blocked = 0;
    };
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      this.#unanswered = false;
      const message = JSON.parse(event.data);
      if (message.type === "refused") {
        refusal = message.detail;
        // Spread out, or all who were turned away together would come back together.
        waitMs = 1000 * (message.retry_after ?? 0) * (1 + Math.random() / 2);
      }
      if (message.type !== "view") return;
      this.#take(message, first);
      first = false;
    };
    socket.onclose = (event) => {
      if (socket !== this.#socket) return;
      this.#socket = null;
      if (FINAL_CODES.includes(event.code)) {
        this.listener.onRefused(event.code, refusal, token);
        return;
      }
      this.listener.onStatus(false, refusal || (this.#blocked >= BLOCKED_TRIES ? BLOCKED : ""));
      if (!opened) this.#seeIfBlocked();
      this.#timer = setTimeout(() => this.open(), Math.max(waitMs, this.#retryMs));
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    };
  }

  /** A browser does not say why a handshake failed. */
  async #seeIfBlocked() {
    const isUp = await call("../healthz").catch(() => false);
    this.#blocked = isUp ? this.#blocked + 1 : 0;
  }

  /**
   * @param {TableDocument} table
   * @param {boolean} first
   */
  #take(table, first) {
    this.#retryMs = FIRST_RETRY_MS;
    const log = [...this.#log.slice(0, table.log_from), ...table.log];
    const chat = [...(first ? [] : this.#chat), ...table.chat].slice(-CHAT_KEPT);
    this.#log = log;
    this.#chat = chat;
    this.listener.onStatus(true, "");
    const earlier = this.#untold ?? { fresh: 0, first: false };
    const fresh = first ? 0 : earlier.fresh + table.log.length;
    this.#untold = { table, log, chat, fresh, first: first || earlier.first };
    if (!this.#resting) this.#tell();
  }

  /** News that comes in a rush is told as one, or a slow phone would fall ever further behind. */
  #tell() {
    const news = this.#untold;
    this.#untold = undefined;
    // A hidden tab's timers are slow, and its title must not wait for one.
    this.#resting = news !== undefined && !document.hidden;
    if (this.#resting) setTimeout(() => this.#tell(), REST_MS);
    if (news) this.listener.onNews(news);
  }

  #ping() {
    if (!this.#socket) return;
    if (this.#unanswered) {
      this.listener.onStatus(false, "");
      this.open();
      return;
    }
    this.#unanswered = true;
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send('{"type":"ping"}');
  }
}
