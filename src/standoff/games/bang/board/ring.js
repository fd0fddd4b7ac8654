// The table itself: the seats in a ring, with the piles in the middle.

import { fan, mark, pile } from "standoff/kit/cards.js";
import { classes, h } from "standoff/kit/dom.js";
import { nameOf, ring, seatButton } from "standoff/kit/seats.js";
import { askWhyNot, isAiming, optionsAt } from "./offers.js";
import { card, handOf, lives, picture, portrait } from "./pieces.js";
import { chooseAt, showPile, showPlayer } from "./sheets.js";

/** @import { Player, Scene } from "./types.js" */

const DECK_SHOWN = 3;

/** @param {Scene} scene */
export function felt(scene) {
  const seats = scene.table.view.players.map((player, seat) => plaque(scene, player, seat));
  return ring(seats, middle(scene));
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} seat
 */
function plaque(scene, player, seat) {
  const { table, glossary } = scene;
  const mine = seat === table.seat;
  const offers = optionsAt(scene, seat);
  const aiming = isAiming(scene) && !mine && player.alive;

  function onclick() {
    const [first] = offers;
    if (offers.length > 1 || first?.move.place) chooseAt(scene, offers);
    else if (first) scene.play(first.text);
    else if (aiming) askWhyNot(scene, seat);
    else showPlayer(scene, player, seat);
  }

  const laid = [
    ...player.in_play.map((name) => card(name, glossary)),
    ...player.floats.map((name) => card(name, glossary, true)),
  ];
  const held = mine && !table.result ? [] : handOf(player).map((name) => card(name, glossary));
  const lit = offers.length > 0;
  return seatButton(
    table,
    seat,
    { onclick, lit, dead: !player.alive, dimmed: aiming && !lit },
    portrait(player.character, glossary),
    nameOf(table, seat),
    h(
      "span",
      { class: "character truncated" },
      player.character ?? (player.pick ? `picks ${ordinal(player.pick)}` : ""),
    ),
    player.alive ? lives(player) : h("span", { class: "hearts" }, "dead"),
    h("span", { class: "cards" }, fan(laid, "laid"), fan(held, "held")),
    h(
      "span",
      { class: "badges" },
      h(
        "span",
        { class: `role ${player.role?.toLowerCase() ?? "secret"}` },
        player.role && [picture(player.role), h("span", { class: "truncated" }, player.role)],
      ),
      h("span", { class: "distance" }, reach(player, mine && !table.result, lit)),
    ),
  );
}

/**
 * @param {Player} player
 * @param {boolean} mine
 * @param {boolean} lit
 */
function reach(player, mine, lit) {
  if (mine && player.alive) return `range ${player.range}`;
  if (player.distance === null) return "";
  return [
    lit && mark("target"),
    h("b", {}, player.distance),
    h("span", { class: "unit" }, " away"),
  ];
}

/** @param {number} place */
function ordinal(place) {
  return place + (["", "st", "nd", "rd"][place] ?? "th");
}

/** @param {Scene} scene */
function middle({ table, glossary }) {
  const { deck, deck_size, discards, steps, roles, players, turns, rules } = table.view;
  const top = steps.findLast((step) => step.card)?.card ?? discards.at(-1);
  const deckNote = deck ? "The top card comes first." : "The order is hidden at this table.";
  const next = deck?.slice(0, DECK_SHOWN) ?? Array(Math.min(DECK_SHOWN, deck_size)).fill(null);

  const dead = players.filter((player) => !player.alive).map((player) => player.role);
  const badges = roles.map((role, index) => {
    const fallen = index - roles.indexOf(role) < dead.filter((other) => other === role).length;
    const label = fallen ? `${role}, dead` : role;
    const badge = { class: classes({ fallen }), role: "img", title: label, "aria-label": label };
    return h("span", badge, picture(role));
  });
  const census = h("div", { class: "census" }, badges);
  if (table.view.turn === null) return [census];
  return [
    pile(
      `Deck ${deck_size}`,
      next.map((name) => card(name, glossary)),
      () => showPile(`The deck: ${deck_size}`, deckNote, deck ?? [], glossary),
    ),
    pile(`Discards ${discards.length}`, top ? [card(top, glossary)] : [], () =>
      showPile("The discard pile", "The latest comes first.", discards.toReversed(), glossary),
    ),
    census,
    turns > rules.sundown && h("p", { class: "sundown" }, "Sundown"),
  ];
}
