// Closer looks at a player, and at the magazine and the items.

import { entry } from "standoff/kit/cards.js";
import { capitalised, counted, h } from "standoff/kit/dom.js";
import { openSheet } from "standoff/kit/overlay.js";
import { card, cost, health, picture, shell, statesOf } from "./pieces.js";

/** @import { Glossary, Scene } from "./types.js" */

/**
 * @param {string} name
 * @param {Glossary} glossary
 */
function itemEntry(name, glossary, note = "") {
  const item = glossary.items[name];
  return (
    item &&
    entry(picture(item.icon), `${name} · ${cost(item)}`, `${item.help} ${item.note} ${note}`)
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function showPlayer({ table: { view }, glossary }, seat) {
  const known = view.hands[seat] ?? [];
  const hidden = (view.hand_sizes[seat] ?? 0) - known.length;
  const states = view.health[seat] ? statesOf(view, seat) : [];
  openSheet(
    view.names[seat] ?? "",
    h("p", { class: "facts" }, health(view, seat), view.health[seat] ? `Seat ${seat + 1}` : "Dead"),
    states.map(({ art, word, more }) => entry(picture(art), capitalised(word), more)),
    known.length + hidden > 0 && h("h3", {}, "In hand"),
    known.map((name) => itemEntry(name, glossary)),
    hidden > 0 && entry(card(null, glossary), counted(hidden, "card"), "Hidden from you."),
  );
}

/** @param {Scene} scene */
export function showMagazine({ table: { view }, glossary }) {
  const [live, among] = view.live_odds;
  const odds = among > 1 ? `live ${live} times in ${among}` : live ? "live" : "blank";
  const inverter = view.inverted
    ? " That counts the inversion; the rack shows what is printed."
    : "";
  const known = view.shells.flatMap((face, place) => (face ? [`${place + 1} is ${face}`] : []));
  const dealt = Object.entries(glossary.items).filter(
    ([, item]) => item.copies > 0 && item.min_players <= view.names.length,
  );
  const items = dealt.map(([name]) => {
    const gone = view.discards.filter((other) => other === name).length;
    return itemEntry(name, glossary, gone ? `(${gone} in the discard pile)` : "");
  });
  openSheet(
    "The magazine",
    h("p", {}, `For all you know, the next shot is ${odds}.${inverter}`),
    entry(shell("live"), counted(view.live_left, "live shell"), "Red, with a flash."),
    entry(shell("blank"), counted(view.blanks_left, "blank"), "Blue, with a ring."),
    entry(
      shell(null),
      "The order",
      "The rack runs left to right, and the spent shells are the small ones. " +
        (known.length
          ? `Counting the next as 1: ${known.join(", ")}.`
          : "You know none of those to come."),
    ),
    view.in_effect.length > 0 && h("h3", {}, "Waiting for the shot"),
    view.in_effect.map((name) => itemEntry(name, glossary)),
    view.rules.items && [h("h3", {}, `The items: ${view.deck_size} in the deck`), ...items],
  );
}
