// Arriving at a table, and staying connected to it.

import { call } from "../api.js";
import { Connection } from "../connection.js";
import { byId, h } from "../kit/dom.js";
import { notify } from "../kit/overlay.js";
import { recall, remember } from "../memory.js";
import { forgetToken } from "../tokens.js";
import { showTrouble } from "../trouble.js";
import { Room } from "./room.js";
import { takeSeatLink } from "./seat-link.js";
import { Sitting, tokenAt } from "./sitting.js";

/** @import { News } from "../connection.js" */
/** @import { BoardModule, GameInFull } from "../types.js" */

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

/**
 * @param {string} id
 * @returns {Promise<[GameInFull, BoardModule, ...unknown[]]>}
 */
function loadGame(id) {
  const folder = new URL(`../../../games/${id}/board/`, import.meta.url);
  return Promise.all([call(`games/${id}`), import(`${folder}board.js`), loadStyle(folder)]);
}

/** @param {URL} folder */
function loadStyle(folder) {
  const link = h("link", { rel: "stylesheet", href: `${folder}board.css` });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = reject;
  });
}
