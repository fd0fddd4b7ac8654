// The socket to one table. It reconnects by itself, and asks only for the log lines it missed.

import { recall } from "./memory.js";

/** @import { Line, TableDocument } from "./types.js" */

const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 4000;
const FINAL_CODES = [4401, 4404];

/**
 * @typedef {object} Listener
 * @property {(table: TableDocument, log: Line[], fresh: number) => void} onTable
 * @property {(online: boolean) => void} onStatus
 * @property {(code: number, detail: string) => void} onRefused
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Line[]} */
  #log = [];
  #token = "";
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;

  /**
   * @param {string} tableId
   * @param {Listener} listener
   */
  constructor(tableId, listener) {
    this.tableId = tableId;
    this.listener = listener;
    // A phone that slept may hold a socket that looks open and is not.
    document.addEventListener("visibilitychange", () => document.hidden || this.open());
    window.addEventListener("online", () => this.open());
    this.open();
  }

  open() {
    clearTimeout(this.#timer);
    const token = recall(`seat:${this.tableId}`);
    if (token !== this.#token) this.#log = []; // each seat has a log of its own
    this.#token = token;

    const path = `api/tables/${encodeURIComponent(this.tableId)}/live?since=${this.#log.length}`;
    const url = new URL(path, location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(url, token ? ["standoff", `bearer.${token}`] : ["standoff"]);
    this.#socket?.close();
    this.#socket = socket;

    let refusal = "";
    let first = true;
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      const message = JSON.parse(event.data);
      if (message.type !== "view") {
        refusal = message.detail;
        return;
      }
      this.#retryMs = FIRST_RETRY_MS;
      this.#log = [...this.#log.slice(0, message.log_from), ...message.log];
      this.listener.onStatus(true);
      this.listener.onTable(message, this.#log, first ? 0 : message.log.length);
      first = false;
    };
    socket.onclose = (event) => {
      if (socket !== this.#socket) return;
      if (refusal) this.listener.onRefused(event.code, refusal);
      else this.listener.onStatus(false);
      if (FINAL_CODES.includes(event.code)) return;
      this.#timer = setTimeout(() => this.open(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    };
  }
}
