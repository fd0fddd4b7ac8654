// Seats round a table.

import { classes, h } from "./dom.js";

/** @import { TableDocument } from "./types.js" */
/** @import { Child } from "./dom.js" */

/**
 * A seat's place clockwise from the viewer, who sits at the bottom.
 * @param {TableDocument} table
 * @param {number} seat
 */
export function placeOf(table, seat, counterclockwise = false) {
  const { players } = table.table;
  const ahead = (seat - (table.seat ?? 0)) * (counterclockwise ? -1 : 1);
  return (ahead + players) % players;
}

/**
 * @param {TableDocument} table
 * @param {number} seat
 */
function isBot(table, seat) {
  return table.table.people.some((guest) => guest.seat === seat && guest.bot);
}

/**
 * A badge such as "you", "bot" or "absent". It is empty for another person who is online.
 * @param {TableDocument} table
 * @param {number} seat
 */
export function presence(table, seat) {
  const guest = table.table.people.find((one) => one.seat === seat);
  const playing = table.table.status === "playing";
  let word = seat === table.seat ? "you" : "";
  if (isBot(table, seat)) word = "bot";
  else if (playing && guest?.stand_in) word = "bot playing";
  else if (!word && guest?.by_post) word = "by post";
  else if (playing && !word && guest?.here === false) word = "absent";
  return h("span", { class: "presence", "data-is": word }, word);
}

/**
 * @param {TableDocument} table
 * @param {number} seat
 * @param {object} how
 * @param {() => unknown} how.onclick
 * @param {boolean} [how.dead]
 * @param {boolean} [how.lit] A legal target.
 * @param {boolean} [how.dimmed] Not one, while others are.
 * @param {boolean} [how.counterclockwise]
 * @param {...Child} content
 */
export function seatButton(table, seat, { onclick, counterclockwise, ...looks }, ...content) {
  const style = classes({
    [`seat place-${placeOf(table, seat, counterclockwise)}`]: true,
    mine: seat === table.seat,
    awaited: table.waiting.includes(seat),
    winner: table.result?.winners.includes(seat),
    ...looks,
  });
  const attributes = { class: style, "data-seat": seat, onclick };
  const states = [table.waiting.includes(seat) && "To move.", looks.lit && "A target."];
  const spoken = h("span", { class: "unseen" }, states.filter(Boolean).join(" "));
  return h("button", attributes, ...content, presence(table, seat), spoken);
}

/**
 * @param {TableDocument} table
 * @param {number} seat
 */
export function nameOf(table, seat) {
  return h("bdi", { class: "name" }, table.view.names[seat]);
}

/**
 * Lays out 2 to 7 seats, with piles and the like in the middle.
 * @param {HTMLElement[]} seats
 * @param {...Child} middle
 */
export function ring(seats, ...middle) {
  const centre = h("div", { class: "middle" }, ...middle);
  return h("div", { class: `ring of-${seats.length}` }, seats, centre);
}
