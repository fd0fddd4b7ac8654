// A private link that opens a seat on another device. Its token is in the URL fragment, which a
// browser never sends.

import { h } from "standoff/kit/dom.js";
import { notify, openSheet, sheetButton } from "standoff/kit/overlay.js";
import { recall, remember } from "standoff/kit/storage.js";
import { callApi, InvalidTokenError } from "../common/api.js";
import { inviteLink, linkField } from "./invitation.js";

/** @import { TableClient } from "./client.js" */

/**
 * Takes the token out of the address bar, and stores it. Asks before it replaces a valid one.
 * @param {string} tableId
 */
export async function redeemSeatLink(tableId) {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (token === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  const key = `seat:${tableId}`;
  if (token === recall(key)) return;
  if (recall(`desk:${tableId}`)) {
    return notify("You moderate this table, so you cannot hold a seat.");
  }
  if (!(await isValid(tableId, token))) {
    return notify("That seat link no longer works. Ask the host for a new one.");
  }
  if (!(await isValid(tableId, recall(key)))) return remember(key, token);
  const swap = () => {
    remember(key, token);
    location.reload();
  };
  openSheet(
    "Change seats?",
    h("p", {}, "This browser has a seat at this table already, and that link is to another."),
    sheetButton("Keep my seat", () => {}, "primary"),
    sheetButton("Give it up, and take the other", swap),
  );
}

/**
 * @param {string} tableId
 * @param {string} token
 */
async function isValid(tableId, token) {
  if (!/^[\w-]+$/.test(token)) return false;
  return callApi(`tables/${tableId}/summary`, { token }).then(
    () => true,
    (error) => !(error instanceof InvalidTokenError),
  );
}

/**
 * @param {TableClient} client
 * @param {string} token
 * @param {string} label
 */
function privateLink(client, token, label) {
  return [
    linkField(label, `${inviteLink(client.info)}#seat=${token}`),
    h("small", {}, "Whoever has this link holds the seat, and sees its secrets."),
  ];
}

/** @param {TableClient} client */
export function showOwnLink(client) {
  async function renew() {
    const answer = await client.request(`people/${client.me?.place}/link`, {});
    if (!answer) return;
    remember(`seat:${client.id}`, answer.token);
    client.reconnect();
    showOwnLink(client);
    notify("This is your new link. The old one no longer works.");
  }
  openSheet(
    "Move to another device",
    h("p", {}, "Open this link there. Your seat then works on both."),
    privateLink(client, client.token, "Your private link"),
    sheetButton("Make a new link, and shut out other devices", renew),
  );
}

/**
 * @param {TableClient} client
 * @param {import("standoff/kit/types.js").Person} person
 */
export async function reissueLink(client, { place, name }) {
  const answer = await client.requestAsHost(`people/${place}/link`);
  if (!answer) return;
  openSheet(`${name}'s new link`, privateLink(client, answer.token, `Send this to ${name} only`));
}
