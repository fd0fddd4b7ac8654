// A private link that opens a seat on another device. Its token rides in the fragment, which a
// browser never sends.

import { h } from "standoff/kit/dom.js";
import { recall, remember } from "standoff/kit/memory.js";
import { notify, openSheet, sheetButton } from "standoff/kit/overlay.js";
import { call, VoidToken } from "../api.js";
import { inviteLink, linkField } from "./invitation.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * Takes the token out of the address bar, and keeps it. No link costs this browser a working seat
 * unasked.
 * @param {string} tableId
 */
export async function takeSeatLink(tableId) {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (token === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  const key = `seat:${tableId}`;
  if (token === recall(key)) return;
  if (recall(`desk:${tableId}`)) {
    return notify("You moderate this table, so you cannot hold a seat.");
  }
  if (!(await works(tableId, token))) {
    return notify("That seat link no longer works. Ask the host for a new one.");
  }
  if (!(await works(tableId, recall(key)))) return remember(key, token);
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
async function works(tableId, token) {
  if (!/^[\w-]+$/.test(token)) return false;
  return call(`tables/${tableId}/summary`, { token }).then(
    () => true,
    (error) => !(error instanceof VoidToken),
  );
}

/**
 * @param {Sitting} sitting
 * @param {string} token
 * @param {string} label
 */
function privateLink(sitting, token, label) {
  return [
    linkField(label, `${inviteLink(sitting.about)}#seat=${token}`),
    h("small", {}, "Whoever has this link holds the seat, and sees its secrets."),
  ];
}

/** @param {Sitting} sitting */
export function showOwnLink(sitting) {
  async function renew() {
    const answer = await sitting.ask(`people/${sitting.me?.place}/link`, {});
    if (!answer) return;
    remember(`seat:${sitting.id}`, answer.token);
    sitting.reconnect();
    showOwnLink(sitting);
    notify("This is your new link. The old one no longer works.");
  }
  openSheet(
    "Move to another device",
    h("p", {}, "Open this link there. Your seat then works on both."),
    privateLink(sitting, sitting.token, "Your private link"),
    sheetButton("Make a new link, and shut out other devices", renew),
  );
}

/**
 * @param {Sitting} sitting
 * @param {import("standoff/kit/types.js").Guest} guest
 */
export async function reissueLink(sitting, { place, name }) {
  const answer = await sitting.askAsHost(`people/${place}/link`);
  if (!answer) return;
  openSheet(`${name}'s new link`, privateLink(sitting, answer.token, `Send this to ${name} only`));
}
