// The tokens that make this browser a player or a host.

import { recall, remember, rememberedKeys } from "standoff/kit/memory.js";
import { call } from "./api.js";

/** What else is remembered about a table. */
const NOTES = ["visited", "warnings", "seen", "heard", "read"];

/** @param {string} tableId */
export function tokenFor(tableId) {
  return recall(`seat:${tableId}`) || recall(`host:${tableId}`);
}

/**
 * At all the night's tables, or an earlier one would carry it on again.
 * @param {string} tableId
 * @param {string} token One that the server no longer takes.
 */
export function forgetToken(tableId, token) {
  for (const id of new Set([tableId, ...ownTables()])) {
    for (const key of [`seat:${id}`, `host:${id}`]) if (recall(key) === token) remember(key, "");
    if (!tokenFor(id)) for (const note of NOTES) remember(`${note}:${id}`, "");
  }
}

/**
 * The night's next table takes the same tokens.
 * @param {string} from
 * @param {string} to
 */
export function carryTokens(from, to) {
  if (tokenFor(to) || !tokenFor(from)) return;
  for (const kind of ["seat", "host", "visited"]) {
    remember(`${kind}:${to}`, recall(`${kind}:${from}`));
  }
  // Its chat opens with an announcement. Whatever follows that is news to this browser.
  remember(`heard:${to}`, "1");
}

/** The tables for which this browser has a token, the last visited first. */
export function ownTables() {
  const ids = rememberedKeys().flatMap((key) => key.match(/^(?:seat|host):(.+)/)?.[1] ?? []);
  const visited = (/** @type {string} */ id) => Number(recall(`visited:${id}`));
  return [...new Set(ids)].sort((a, b) => visited(b) - visited(a));
}

/**
 * @param {string} tableId
 * @param {string} name
 * @param {boolean} asHost
 */
export async function takeSeat(tableId, name, asHost) {
  const request = { body: { name, host: asHost }, token: asHost ? tokenFor(tableId) : "" };
  const { token } = await call(`tables/${tableId}/seats`, request);
  remember(`seat:${tableId}`, token);
  remember("name", name);
}
