// Standing orders, for someone who plays in a browser at a moderated table.

import { button, h } from "standoff/kit/dom.js";
import { openSheet } from "standoff/kit/overlay.js";
import { callApi, notifyError } from "../common/api.js";

/**
 * @param {{id: string, token: string}} seat
 * @param {string} [text] An order to give or cancel first.
 */
export async function showOrders(seat, text) {
  const request = { token: seat.token, body: text === undefined ? undefined : { text } };
  /** @type {{orders: string[], offered: string[]} | void} */
  const answer = await callApi(`tables/${seat.id}/orders`, request).catch(notifyError);
  if (!answer) return;
  const switches = answer.offered.map((order) => {
    const given = answer.orders.includes(order);
    const toggle = () => showOrders(seat, given ? `cancel ${order}` : order);
    const label = given ? `✓ ${order}` : order;
    return button(label, toggle, given ? "primary" : "", { "aria-pressed": given });
  });
  const about = "An order answers for you at once, so nobody waits. Only the moderator sees it.";
  openSheet("Standing orders", h("p", {}, about), switches);
}
