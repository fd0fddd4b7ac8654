// The score, and how the last round ended.

import { button, classes, counted, h } from "standoff/kit/dom.js";
import { dock } from "standoff/kit/frame.js";
import { card, picture } from "./pieces.js";

/** @import { Round, Scene, View } from "./types.js" */

/** @param {Round} round */
function winnersOf({ left }) {
  return [...left.keys()].filter((seat) => left[seat] === Math.min(...left));
}

/** @param {View} view */
export function roundNumber({ past_rounds, rules }) {
  return Math.min(past_rounds.length + 1, rules.rounds);
}

/**
 * A row for each player and a column for each round: a cup, or the cards that they were left with.
 * @param {Scene} scene
 */
export function scoreboard({ table }) {
  const { names, players, past_rounds } = table.view;
  const cup = () => h("span", { role: "img", "aria-label": "won" }, picture("cup"));
  const rows = players.map(({ wins }, seat) =>
    h(
      "tr",
      { class: classes({ mine: seat === table.seat }) },
      h("th", { scope: "row" }, h("bdi", { class: "name" }, names[seat])),
      past_rounds.map((round) =>
        h("td", {}, winnersOf(round).includes(seat) ? cup() : round.left[seat]),
      ),
      h("td", { class: "total" }, wins),
    ),
  );
  const heads = ["Round", ...past_rounds.map((_, at) => at + 1), "Wins"];
  return h(
    "table",
    { class: "score-table" },
    h("caption", {}, "Small numbers are the cards left in hand."),
    h(
      "tr",
      {},
      heads.map((head) => h("th", { scope: "col" }, head)),
    ),
    rows,
  );
}

/**
 * The next round is dealt at once, so this stands in the dock until the player puts it away.
 * @param {Scene} scene
 */
export function roundResult(scene) {
  const { table, glossary } = scene;
  const { names, past_rounds } = table.view;
  const number = past_rounds.length;
  const round = /** @type {Round} */ (past_rounds.at(-1));
  const winners = winnersOf(round);
  const who = winners.map((seat) => (seat === table.seat ? "You" : names[seat])).join(" and ");
  const verb = winners.length > 1 ? "share" : winners[0] === table.seat ? "win" : "wins";
  const fewest = Math.min(...round.left);
  const how = fewest
    ? `Nobody went out, and ${counted(fewest, "card")} was the fewest.`
    : `Out with the ${round.top}.`;
  const headline = h(
    "span",
    { class: "round-result" },
    !fewest && card(round.top, glossary),
    h("span", {}, h("b", {}, `${who} ${verb} round ${number}`), how),
  );
  const next = `On to round ${number + 1}${table.prompt === null ? "" : ": your turn"}`;
  return dock(
    table,
    { prompt: headline, tall: true },
    scoreboard(scene),
    button(next, () => scene.intend({ roundsSeen: number }), "primary onward"),
  );
}
