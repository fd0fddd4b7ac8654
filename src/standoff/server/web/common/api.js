// The HTTP API client. URLs are relative, so the page works wherever it is mounted.

import { loadStyle } from "standoff/kit/dom.js";
import { notify, withBusyIndicator } from "standoff/kit/overlay.js";

/** @import { BoardModule } from "standoff/kit/types.js" */
/** @import { GameDetails } from "./types.js" */

const PENDING_TEXT = "Waiting for the server…";
// On a dead network a request would hang for minutes, and its button with it.
const TIMEOUT_MS = 30_000;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server did not answer.
   * @param {number} retryAfter In seconds, from the Retry-After header.
   */
  constructor(message, status, retryAfter = 0) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/** The server does not know the token. A proxy that wants a login says 401 too, but no `detail`. */
export class InvalidTokenError extends ApiError {}

/**
 * A POST if there is a body, else a GET.
 * @param {string} path
 * @param {{body?: object, token?: string, timeoutMs?: number, showPending?: boolean}} [options]
 * `showPending` is for a request that a tap has made, as every POST is.
 * @returns {Promise<any>}
 */
export async function callApi(
  path,
  { body, token, timeoutMs = TIMEOUT_MS, showPending = !!body } = {},
) {
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const method = body ? "POST" : "GET";
  const request = fetch(`api/${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
  const response = await (showPending ? withBusyIndicator(PENDING_TEXT, request) : request).catch(
    () => {
      throw new ApiError("The server cannot be reached. Check your connection.", 0);
    },
  );
  const json = await response.json().catch(() => ({}));
  if (response.ok) return json;
  if (response.status === 401 && token && json.detail)
    throw new InvalidTokenError(json.detail, 401);
  const detail = json.detail ?? `The server answered ${response.status}.`;
  throw new ApiError(detail, response.status, Number(response.headers.get("Retry-After")) || 0);
}

/** @param {unknown} error Anything but an `ApiError` is a bug, and is thrown again. */
export function errorMessage(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/** @param {unknown} error Shown as a toast. */
export function notifyError(error) {
  notify(errorMessage(error));
}

/**
 * A game's description, with one table's pack and glossary, and its board module and style sheet.
 * @param {string} id
 * @param {string} path Of the table, or of a simulated game.
 * @returns {Promise<[GameDetails, BoardModule]>}
 */
export async function loadGame(id, path) {
  const folder = new URL(`static/games/${id}/board/`, location.href);
  const style = loadStyle(new URL("board.css", folder));
  const [game, content, module] = await Promise.all([
    callApi(`games/${id}`),
    callApi(`${path}/pack`),
    import(`${folder}board.js`),
    style,
  ]);
  return [{ ...game, ...content }, module];
}
