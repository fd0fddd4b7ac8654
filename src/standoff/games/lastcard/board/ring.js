// The table itself: the seats in a ring, and the discard pile in the middle.

import { cardBack, fan, mark, pile } from "standoff/kit/cards.js";
import { classes, counted, h } from "standoff/kit/dom.js";
import { nameOf, ring, seatButton } from "standoff/kit/seats.js";
import { aimedPlays } from "./offers.js";
import { card, cardsOf, factsOf, picture, pip, suitCalled } from "./pieces.js";
import { roundNumber } from "./score.js";
import { showDiscards, showPlayer, showScore } from "./sheets.js";

/** @import { Option, Player, Scene } from "./types.js" */

const TURNS_OF_WARNING = 30;

/** @param {Scene} scene */
export function felt(scene) {
  const aims = aimedPlays(scene);
  const seats = scene.table.view.players.map((player, seat) => {
    const aim = aims.find(({ move }) => move.target === seat);
    return plaque(scene, player, seat, aim);
  });
  return ring(seats, discards(scene), !scene.table.result && wanted(scene), progress(scene));
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} seat
 * @param {Option | undefined} aim The play that a tap on this seat makes.
 */
function plaque(scene, player, seat, aim) {
  const { table, glossary } = scene;
  const { hand_size, pile_size, wins } = player;
  const onclick = () => (aim ? scene.play(aim.text) : showPlayer(scene, player, seat));
  const inDock = seat === table.seat && !table.result;
  const last = hand_size === 1 && !table.result;
  return seatButton(
    table,
    seat,
    { onclick, lit: Boolean(aim) },
    h("span", { class: "who" }, nameOf(table, seat)),
    !inDock && hand_size > 0 && h("span", { class: "held" }, fan(cardsOf(player, glossary))),
    h(
      "span",
      { class: "tally" },
      h("span", {}, h("b", {}, hand_size), " in hand"),
      h("span", { class: "own-pile" }, cardBack(), `pile ${pile_size}`),
    ),
    wins > 0 && h("span", { class: "badge wins" }, picture("cup"), `${wins} won`),
    (aim || last) && h("span", { class: "badge last" }, aim && mark("target"), last && "1 left"),
  );
}

/**
 * The card under the top shows too, since taking the discard uncovers it.
 * @param {Scene} scene
 */
function discards(scene) {
  const { discards } = scene.table.view;
  const shown = discards.slice(-2).map((name) => card(name, scene.glossary));
  return pile(`Discards ${discards.length}`, shown.toReversed(), () => showDiscards(scene));
}

/** @param {string} name */
function unbroken(name) {
  return name.replaceAll(" ", "\u00a0");
}

/**
 * What follows the top card.
 * @param {Scene} scene
 */
function wanted({ table, glossary }) {
  const { discards, named, owed } = table.view;
  const top = factsOf(discards.at(-1) ?? "", glossary);
  const ranks = top.rank.followed_by;
  const suit = named === null ? top.suit : suitCalled(named, glossary);
  return h(
    "p",
    { class: classes({ wanted: true, named }) },
    h("b", {}, pip(suit), h("bdi", {}, suit.name)),
    h(
      "span",
      {},
      named ? "was named" : ranks.length > 0 && `or ${ranks.map(unbroken).join(" · ")}`,
    ),
    owed > 0 && h("b", { class: "owed" }, `+${owed} to draw`),
  );
}

/** @param {Scene} scene */
function progress(scene) {
  const { view } = scene.table;
  const left = view.rules.turn_limit - view.turns;
  const way = view.clockwise ? "clockwise" : "counterclockwise";
  return h(
    "button",
    { class: "progress", onclick: () => showScore(scene) },
    h("span", { class: way, role: "img", "aria-label": `Play runs ${way}.` }, picture("clockwise")),
    left <= TURNS_OF_WARNING && !scene.table.result
      ? `${counted(left, "turn")} left`
      : `Round ${roundNumber(view)}/${view.rules.rounds}`,
  );
}
