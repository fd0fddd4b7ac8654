// The WebSocket to one table. It reconnects with backoff, and fetches only the missed log lines.

import { callApi } from "../common/api.js";

/** @import { ChatMessage, Line, TableDocument } from "standoff/kit/types.js" */

const MIN_BACKOFF_MS = 300;
const MAX_BACKOFF_MS = 4000;
const PING_MS = 10_000;
const THROTTLE_MS = 60;
const BLOCKED_TRIES = 3;
const MAX_CHAT_LINES = 100;
const FATAL_CLOSE_CODES = [4401, 4404];
const BLOCKED =
  "The server answers, but its live connection does not get through. " +
  "If it is behind a proxy, its owner should check that, and --public-url.";

/**
 * @typedef {object} Update
 * @property {TableDocument} table
 * @property {Line[]} log The whole log.
 * @property {ChatMessage[]} chat
 * @property {number} fresh How many of the log's last lines are new.
 * @property {boolean} first Whether the socket has just opened.
 *
 * @typedef {object} Listener
 * @property {() => string} token Empty for a spectator.
 * @property {boolean} wantsSeat Whether a spectator here would play, as a TV would not.
 * @property {(update: Update) => void} onUpdate
 * @property {(online: boolean, why: string) => void} onStatus
 * @property {(code: number, detail: string, token: string) => void} onRefused
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Line[]} */
  #log = [];
  /** @type {ChatMessage[]} */
  #chat = [];
  #token = "";
  #backoffMs = MIN_BACKOFF_MS;
  #timer = 0;
  #awaitingPong = false;
  /** How many handshakes in a row have failed while the server was up. */
  #failedHandshakes = 0;
  /** @type {Update | undefined} */
  #pendingUpdate;
  #throttled = false;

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
    this.#awaitingPong = false;

    const seatQuery = !token && this.listener.wantsSeat ? "&wants_seat=true" : "";
    const path = `api/tables/${this.tableId}/live?since=${this.#log.length}${seatQuery}`;
    const url = new URL(path, location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(url, token ? ["standoff", `bearer.${token}`] : ["standoff"]);
    this.#socket?.close();
    this.#socket = socket;

    let detail = "";
    let waitMs = 0;
    let opened = false;
    let first = true;
    socket.onopen = () => {
      opened = true;
      this.#failedHandshakes = 0;
    };
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      this.#awaitingPong = false;
      const message = JSON.parse(event.data);
      if (message.type === "refused") {
        detail = message.detail;
        // Jitter, so that clients that were rejected together do not all retry together.
        waitMs = 1000 * (message.retry_after ?? 0) * (1 + Math.random() / 2);
      }
      if (message.type !== "view") return;
      this.#receive(message, first);
      first = false;
    };
    socket.onclose = (event) => {
      if (socket !== this.#socket) return;
      this.#socket = null;
      if (FATAL_CLOSE_CODES.includes(event.code)) {
        this.listener.onRefused(event.code, detail, token);
        return;
      }
      this.listener.onStatus(
        false,
        detail || (this.#failedHandshakes >= BLOCKED_TRIES ? BLOCKED : ""),
      );
      if (!opened) this.#checkIfBlocked();
      this.#timer = setTimeout(() => this.open(), Math.max(waitMs, this.#backoffMs));
      this.#backoffMs = Math.min(2 * this.#backoffMs, MAX_BACKOFF_MS);
    };
  }

  /** A browser does not say why a handshake failed. */
  async #checkIfBlocked() {
    const isUp = await callApi("../healthz").catch(() => false);
    this.#failedHandshakes = isUp ? this.#failedHandshakes + 1 : 0;
  }

  /**
   * @param {TableDocument} table
   * @param {boolean} first
   */
  #receive(table, first) {
    this.#backoffMs = MIN_BACKOFF_MS;
    const log = [...this.#log.slice(0, table.log_from), ...table.log];
    const chat = [...(first ? [] : this.#chat), ...table.chat].slice(-MAX_CHAT_LINES);
    this.#log = log;
    this.#chat = chat;
    this.listener.onStatus(true, "");
    const earlier = this.#pendingUpdate ?? { fresh: 0, first: false };
    const fresh = first ? 0 : earlier.fresh + table.log.length;
    this.#pendingUpdate = { table, log, chat, fresh, first: first || earlier.first };
    if (!this.#throttled) this.#flush();
  }

  /** Coalesces a burst of updates into one, so that a slow phone does not fall behind. */
  #flush() {
    const update = this.#pendingUpdate;
    this.#pendingUpdate = undefined;
    // A hidden tab's timers are slow, and its title must not wait for one.
    this.#throttled = update !== undefined && !document.hidden;
    if (this.#throttled) setTimeout(() => this.#flush(), THROTTLE_MS);
    if (update) this.listener.onUpdate(update);
  }

  #ping() {
    if (!this.#socket) return;
    if (this.#awaitingPong) {
      this.listener.onStatus(false, "");
      this.open();
      return;
    }
    this.#awaitingPong = true;
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send('{"type":"ping"}');
  }
}
