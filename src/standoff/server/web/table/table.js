// Arriving at a table, and staying connected to it.

import { byId, h } from "standoff/kit/dom.js";
import { recall, remember } from "standoff/kit/memory.js";
import { notify } from "standoff/kit/overlay.js";
import { Connection } from "../connection.js";
import { forgetToken } from "../tokens.js";
import { showTrouble } from "../trouble.js";
import { loadGame } from "./load-game.js";
import { Room } from "./room.js";
import { takeSeatLink } from "./seat-link.js";
import { Sitting, tokenAt } from "./sitting.js";

/** @import { News } from "../connection.js" */

const UNSEATED =
  "You no longer hold a seat here: you were removed, or the seat has a new link. You are watching.";

/**
 * @param {string} tableId
 * @param {boolean} tv
 */
export async function showTable(tableId, tv) {
  if (!/^[\w-]+$/.test(tableId)) return showTrouble("There is no such table. Check the link.");
  const offline = h("p", { class: "offline", role: "status" });
  byId("screen").replaceChildren();
  document.body.append(offline);
  await takeSeatLink(tableId);

  /** @type {Promise<Room> | undefined} */
  let room;

  /** @param {News} news */
  async function furnish(news) {
    const [game, module] = await loadGame(news.table.table.game);
    if (tokenAt(tableId, tv)) remember(`visited:${tableId}`, String(Date.now()));
    return new Room(new Sitting(news, game, module, tv, () => connection.open()));
  }

  const connection = new Connection(tableId, {
    token: () => tokenAt(tableId, tv),
    wantsSeat: !tv,
    onNews(news) {
      room ??= furnish(news);
      room
        .then((ready) => ready.show(news))
        .catch((error) => {
          showTrouble("The table could not be drawn. Reload the page to try again.");
          throw error;
        });
    },
    onStatus(online, why) {
      offline.textContent = online ? "" : `Reconnecting… ${why}`;
    },
    onRefused(code, detail, token) {
      offline.textContent = "";
      if (code !== 4401) return showTrouble(detail);
      if (token === recall(`seat:${tableId}`)) notify(UNSEATED);
      forgetToken(tableId, token);
      connection.open();
    },
  });
}
