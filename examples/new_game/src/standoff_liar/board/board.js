// The liar board. It draws the view, and offers the options that it is sent.

import { mark } from "standoff/kit/cards.js";
import { h } from "standoff/kit/dom.js";
import { actions, dock, ending, Frame, offer } from "standoff/kit/frame.js";
import { nameOf, ring, seatButton } from "standoff/kit/seats.js";

/** @import { BoardModule, Guide, TableDocument } from "standoff/kit/types.js" */
/** @typedef {TableDocument<{claim: number, dice: (number | null)[]}>} Table */

/** @type {BoardModule["mount"]} */
export function mount(root, _glossary, play) {
  const frame = new Frame(root);
  return {
    show(/** @type {Table} */ table, log) {
      const prompt = table.prompt === null ? "Waiting…" : "Your turn.";
      const bottom = table.result
        ? ending(table, log, (seat) => ({ note: `rolled ${table.view.dice[seat]}` }))
        : dock(table, { prompt }, actions(table.options.map((option) => offer(option, play))));
      frame.draw(table, log, felt(table), bottom);
    },
  };
}

/** @param {Table} table */
function felt(table) {
  const seats = table.view.dice.map((die, seat) =>
    seatButton(
      table,
      seat,
      { onclick() {} },
      nameOf(table, seat),
      h("b", { class: "die" }, die ?? "?"),
    ),
  );
  return ring(seats, h("b", { class: "claim" }, `Claim: ${table.view.claim}`));
}

/** @type {Guide} */
export function guide() {
  return [
    { art: mark("life"), title: "Win the call", text: "One call ends the game." },
    { art: mark("back"), title: "Look at your die", text: "Nobody else can see it." },
    { art: mark("wound"), title: "Raise", text: "Claim that all the dice make at least so much." },
    { art: mark("target"), title: "Or call", text: "If they make less than the claim, you win." },
  ];
}
