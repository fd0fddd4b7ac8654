// The table route: connects the socket, loads the game, and passes updates to the screen.

import { byId, h } from "standoff/kit/dom.js";
import { notify } from "standoff/kit/overlay.js";
import { recall, remember } from "standoff/kit/storage.js";
import { loadGame } from "../common/api.js";
import { showErrorPage } from "../common/error-page.js";
import { forgetToken } from "../common/tokens.js";
import { TableClient, tokenForScreen } from "./client.js";
import { Connection } from "./connection.js";
import { TableScreen } from "./screen.js";
import { redeemSeatLink } from "./seat-link.js";

/** @import { Update } from "./connection.js" */

const SEAT_LOST =
  "You no longer hold a seat here: you were removed, or the seat has a new link. You are watching.";

/**
 * @param {string} tableId
 * @param {boolean} tv
 */
export async function showTable(tableId, tv) {
  if (!/^[\w-]+$/.test(tableId)) return showErrorPage("There is no such table. Check the link.");
  const offline = h("p", { class: "offline", role: "status" });
  byId("screen").replaceChildren();
  document.body.append(offline);
  await redeemSeatLink(tableId);

  /** @type {Promise<TableScreen> | undefined} */
  let screen;

  /** @param {Update} update */
  async function createScreen(update) {
    const [game, module] = await loadGame(update.table.table.game, `tables/${tableId}`);
    if (tokenForScreen(tableId, tv)) remember(`visited:${tableId}`, String(Date.now()));
    return new TableScreen(new TableClient(update, game, module, tv, () => connection.open()));
  }

  const connection = new Connection(tableId, {
    token: () => tokenForScreen(tableId, tv),
    wantsSeat: !tv,
    onUpdate(update) {
      screen ??= createScreen(update);
      screen
        .then((ready) => ready.show(update))
        .catch((error) => {
          showErrorPage("The table could not be drawn. Reload the page to try again.");
          throw error;
        });
    },
    onStatus(online, why) {
      offline.textContent = online ? "" : `Reconnecting… ${why}`;
    },
    onRefused(code, detail, token) {
      offline.textContent = "";
      if (code !== 4401) return showErrorPage(detail);
      if (token === recall(`seat:${tableId}`)) notify(SEAT_LOST);
      forgetToken(tableId, token);
      connection.open();
    },
  });
}
