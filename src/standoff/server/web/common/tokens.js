// The tokens that make this browser a player or a host.

import { recall, remember, rememberedKeys } from "standoff/kit/storage.js";
import { callApi } from "./api.js";

/** The other localStorage keys that belong to a table. */
const TABLE_KEYS = ["visited", "warnings", "seen", "heard", "read"];

/** @param {string} tableId */
export function tokenFor(tableId) {
  return recall(`seat:${tableId}`) || recall(`host:${tableId}`);
}

/**
 * Removes it from every table, or an earlier game of the series would copy it back.
 * @param {string} tableId
 * @param {string} token One that the server no longer accepts.
 */
export function forgetToken(tableId, token) {
  for (const id of new Set([tableId, ...myTableIds()])) {
    for (const key of [`seat:${id}`, `host:${id}`]) if (recall(key) === token) remember(key, "");
    if (!tokenFor(id)) for (const key of TABLE_KEYS) remember(`${key}:${id}`, "");
  }
}

/**
 * The next game's table accepts the same tokens.
 * @param {string} from
 * @param {string} to
 */
export function copyTokens(from, to) {
  if (tokenFor(to) || !tokenFor(from)) return;
  for (const kind of ["seat", "host", "visited"]) {
    remember(`${kind}:${to}`, recall(`${kind}:${from}`));
  }
  // Its chat opens with an announcement. Whatever follows that is unread.
  remember(`heard:${to}`, "1");
}

/** The tables for which this browser has a token, the last visited first. */
export function myTableIds() {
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
  const { token } = await callApi(`tables/${tableId}/seats`, request);
  remember(`seat:${tableId}`, token);
  remember("name", name);
}
