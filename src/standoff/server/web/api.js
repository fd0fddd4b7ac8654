// Talking to the server. Addresses are relative, so the page works wherever it is mounted.

import { withSign } from "standoff/kit/overlay.js";

const WAITING = "Waiting for the server…";
// On a dead network a request would hang for minutes, and its button with it.
const PATIENCE_MS = 30_000;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server did not answer.
   * @param {number} wait The seconds that the server asks us to wait.
   */
  constructor(message, status, wait = 0) {
    super(message);
    this.status = status;
    this.wait = wait;
  }
}

/** The server does not know the token. A proxy that wants a login says 401 too, but no `detail`. */
export class VoidToken extends Refusal {}

/**
 * A POST if there is a body, else a GET.
 * @param {string} path
 * @param {{body?: object, token?: string, patience?: number, awaited?: boolean}} [how]
 * `awaited` is for a request that a tap has made, as every POST is.
 * @returns {Promise<any>}
 */
export async function call(path, { body, token, patience = PATIENCE_MS, awaited = !!body } = {}) {
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const method = body ? "POST" : "GET";
  const request = fetch(`api/${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  });
  const response = await (awaited ? withSign(WAITING, request) : request).catch(() => {
    throw new Refusal("The server cannot be reached. Check your connection.", 0);
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  if (response.status === 401 && token && answer.detail) throw new VoidToken(answer.detail, 401);
  const detail = answer.detail ?? `The server answered ${response.status}.`;
  throw new Refusal(detail, response.status, Number(response.headers.get("Retry-After")) || 0);
}

/** @param {unknown} error */
export function reason(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
