// The table: each gang in its seat, and the flop and the pot in the middle.

import { fan } from "standoff/kit/cards.js";
import { classes, h } from "standoff/kit/dom.js";
import { optionsOf } from "standoff/kit/frame.js";
import { nameOf, ring, seatButton } from "standoff/kit/seats.js";
import { fightNow } from "./duel.js";
import { handIsOn, isOut, isRoll, letter, moneyOf, question } from "./facts.js";
import { chooseVictim } from "./holdup.js";
import { chips, die, dollars, handOf, outlawCard, pokerCard } from "./pieces.js";
import { showDuels, showGang, showRanking } from "./sheets.js";

/** @import { Gang, Scene, Shot } from "./types.js" */

/** @param {Scene} scene */
export function felt(scene) {
  const seats = scene.table.view.gangs.map((gang, at) => seat(scene, gang, at));
  return ring(seats, middle(scene));
}

/**
 * @param {Scene} scene
 * @param {Gang} gang
 * @param {number} at
 */
function seat(scene, gang, at) {
  const { table, glossary } = scene;
  const lit = optionsOf(table, "hold_up").some(({ move }) => move.rival === at);
  const fight = fightNow(table) ?? [];
  const row = gang.outlaws.map((outlaw, place) => {
    const marked = place === gang.marker && outlaw.alive;
    const fighting = fight.some((side) => side.seat === at && side.outlaw === place);
    return h(
      "span",
      { class: classes({ member: true, marked, fighting }) },
      outlawCard(glossary, outlaw, at, place),
      h("b", { class: "purse" }, outlaw.alive ? dollars(outlaw.money) : "dead"),
    );
  });
  const dealer = at === table.view.dealer && !table.result;
  return seatButton(
    table,
    at,
    { onclick: () => (lit ? chooseVictim : showGang)(scene, gang, at), lit, dead: isOut(gang) },
    h(
      "span",
      { class: "heading" },
      nameOf(table, at),
      !isOut(gang) && h("span", { class: "total" }, dollars(moneyOf(gang))),
    ),
    dealer && h("b", { class: "dealer" }, "Dealer"),
    h("span", { class: "members" }, row),
    aliases(gang),
    h("span", { class: "standing" }, standing(scene, gang, at)),
  );
}

/**
 * The names that the viewer knows. The line is kept for them, so that the seat does not grow.
 * @param {Gang} gang
 */
function aliases({ outlaws, unseen_names }) {
  const known = outlaws.flatMap(({ name }, place) =>
    name ? h("span", { class: "holds" }, h("b", {}, letter(place)), " ", h("bdi", {}, name)) : [],
  );
  return known.length + unseen_names.length > 0 && h("span", { class: "aliases" }, known);
}

/**
 * Where a gang stands in the hand, or how the hand went for it.
 * @param {Scene} scene
 * @param {Gang} gang
 * @param {number} at
 */
function standing({ table, events }, gang, at) {
  if (isOut(gang)) return "Knocked out";
  const cards = gang.status !== "out" && fan(handOf(gang));
  if (handIsOn(table)) {
    if (gang.status === "out") return gang.acted ? "Folded" : "Out of this hand";
    const allIn = gang.outlaws[gang.marker]?.money === 0 && h("b", { class: "all-in" }, "All in");
    return [cards, h("span", {}, gang.bet ? chips(gang.bet) : gang.acted && "Checked", allIn)];
  }
  const won = events
    .filter((event) => event.kind === "won" && event.seat === at)
    .reduce((sum, event) => sum + event.amount, 0);
  if (gang.ready) return [cards, h("b", {}, "Ready")];
  if (won) return [cards, h("b", { class: "takings" }, `Won ${dollars(won)}`)];
  if (gang.status === "shown") return [cards, h("span", {}, gang.hand_name?.split(",")[0])];
  return events.some((event) => event.action === "fold" && event.seat === at) && "Folded";
}

/** @param {Scene} scene */
function middle(scene) {
  const { table, events } = scene;
  const { flop, pot, round, ante, overtime } = table.view;
  /** @type {Shot[] | undefined} */
  const shots = events.findLast(isRoll)?.shots;
  const dice = shots?.map((shot) => die(Math.max(...(shot.dice ?? []))));
  const next = question(table).step === "move_money";
  const title = overtime ? "Final round" : `Round ${round}`;
  return [
    h("p", { class: "round" }, `${next ? "Next" : `${title} ·`} ante ${dollars(ante)}`),
    h(
      "button",
      { class: "pile flop", onclick: () => showRanking(scene) },
      pokerCard(flop),
      h("u", {}, "Ranking"),
    ),
    handIsOn(table) && h("p", { class: "pot" }, "Pot", chips(pot)),
    dice &&
      h(
        "button",
        { class: "pile last-duel", onclick: () => showDuels(scene) },
        h("span", {}, dice),
        h("u", {}, "Duel"),
      ),
  ];
}
