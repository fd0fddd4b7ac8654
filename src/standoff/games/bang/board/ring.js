// The table itself: the seats in a ring, with the piles in the middle.

import { classes, h } from "../../../server/web/kit/dom.js";
import { askWhyNot, isAiming, optionsAt } from "./offers.js";
import { card, handOf, lives, picture, portrait } from "./pieces.js";
import { chooseLoot, showPile, showPlayer } from "./sheets.js";

/** @import { Player, Scene } from "./types.js" */

const DECK_SHOWN = 3;

/** @param {Scene} scene */
export function ring(scene) {
  const { players } = scene.table.view;
  return h(
    "div",
    { class: `ring of-${players.length}` },
    players.map((player, seat) => plaque(scene, player, seat)),
    middle(scene),
  );
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} seat
 */
function plaque(scene, player, seat) {
  const { table, glossary } = scene;
  const { names, players } = table.view;
  const mine = seat === table.seat;
  const offers = optionsAt(scene, seat);
  const aiming = isAiming(scene) && !mine && player.alive;
  const bot = table.table.people.some((guest) => guest.seat === seat && guest.bot);
  // The viewer sits at the bottom, and play goes round to the left.
  const place = (seat - (table.seat ?? 0) + players.length) % players.length;

  function onclick() {
    const [first] = offers;
    if (first?.move.kind === "take") chooseLoot(scene, offers);
    else if (first) scene.play(first.text);
    else if (aiming) askWhyNot(scene, seat);
    else showPlayer(scene, player, seat);
  }

  const style = classes({
    [`seat place-${place}`]: true,
    mine,
    dead: !player.alive,
    awaited: table.waiting.includes(seat),
    lit: offers.length > 0,
    dimmed: aiming && offers.length === 0,
    winner: table.result?.winners.includes(seat),
  });
  const laid = [
    ...player.in_play.map((name) => card(name, glossary)),
    ...player.floats.map((name) => card(name, glossary, true)),
  ];
  const held = mine && !table.result ? [] : handOf(player).map((name) => card(name, glossary));
  return h(
    "button",
    { type: "button", class: style, "data-seat": seat, onclick },
    portrait(player.character),
    h("bdi", { class: "name" }, names[seat]),
    h(
      "span",
      { class: "character" },
      player.character ?? (player.pick ? `picks ${ordinal(player.pick)}` : ""),
      bot && h("i", {}, " · bot"),
    ),
    player.alive ? lives(player) : h("span", { class: "lives" }, "dead"),
    h("span", { class: "cards" }, fan("laid", laid), fan("held", held)),
    h(
      "span",
      { class: `role ${player.role?.toLowerCase() ?? "secret"}` },
      player.role && [picture(player.role), player.role],
    ),
    h("span", { class: "distance" }, reach(player, mine && !table.result, offers.length > 0)),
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
  return [lit && picture("target"), h("b", {}, player.distance), " away"];
}

/**
 * @param {string} style
 * @param {HTMLElement[]} cards
 */
function fan(style, cards) {
  const slots = cards.map((one) => h("span", {}, one));
  return h("span", { class: `fan ${style}` }, slots);
}

/** @param {number} place */
function ordinal(place) {
  return place + (["", "st", "nd", "rd"][place] ?? "th");
}

/** @param {Scene} scene */
function middle({ table, glossary }) {
  const { deck, deck_size, discards, steps, roles, players } = table.view;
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
  if (table.view.turn === null) return h("div", { class: "middle" }, census);
  return h(
    "div",
    { class: "middle" },
    pile(
      `Deck ${deck_size}`,
      next.map((name) => card(name, glossary)),
      () => showPile(`The deck: ${deck_size}`, deckNote, deck ?? [], glossary),
    ),
    pile(`Discards ${discards.length}`, top ? [card(top, glossary)] : [], () =>
      showPile("The discard pile", "The latest comes first.", discards.toReversed(), glossary),
    ),
    census,
  );
}

/**
 * @param {string} label
 * @param {HTMLElement[]} cards
 * @param {() => void} onclick
 */
function pile(label, cards, onclick) {
  return h(
    "button",
    { type: "button", class: "pile", onclick },
    h("span", { class: "stack" }, cards.length ? cards : h("span", { class: "card space" })),
    label,
  );
}
