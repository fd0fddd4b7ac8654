import { loadStyle } from "standoff/kit/dom.js";
import { call } from "../api.js";

/** @import { BoardModule, GameInFull } from "standoff/kit/types.js" */

/**
 * @param {string} id
 * @returns {Promise<[GameInFull, BoardModule, ...unknown[]]>}
 */
export function loadGame(id) {
  const folder = new URL(`../../../games/${id}/board/`, import.meta.url);
  const style = loadStyle(new URL("board.css", folder));
  return Promise.all([call(`games/${id}`), import(`${folder}board.js`), style]);
}
