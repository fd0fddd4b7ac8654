// A simulated game in the replay viewer.

import { button, byId, h, loadStyle, patch } from "standoff/kit/dom.js";
import { call, Refusal } from "../api.js";
import { callWithPassword } from "../password.js";
import { changedRules } from "../rules-form.js";
import { loadGame } from "../table/load-game.js";
import { Log } from "../table/log.js";
import { Replay } from "../table/replay.js";
import { tool } from "../table/toolbar.js";
import { fitScreen } from "../table/tv.js";

/** @import { TableDocument } from "standoff/kit/types.js" */
/** @import { Billing } from "./types.js" */

// Hard bots think through the whole game again first.
const PATIENCE_MS = 400_000;

/** @param {string} id Empty if the address's fragment says which game it is. */
export async function showSimulated(id) {
  await loadStyle(new URL("watch.css", import.meta.url));
  byId("screen").replaceChildren(h("p", { class: "waiting" }, "The bots are playing it again…"));
  /** @type {Billing} */
  const billing = await (id
    ? call(`lab/games/${encodeURIComponent(id)}`)
    : callWithPassword("lab/games", { body: wish(), patience: PATIENCE_MS }));
  const [game, module] = await loadGame(billing.game);
  const { names, bots, number, seed } = billing;
  const people = names.map((name, seat) => ({ name, seat, bot: bots[seat] }));
  // A board reads no more of a table than this.
  const table = /** @type {TableDocument} */ ({
    table: { players: names.length, people, status: "over" },
    view: { names },
  });
  const log = new Log();
  const leave = () => (history.length > 1 ? history.back() : location.assign("?lab"));
  const source = { path: `lab/games/${billing.id}`, module, game, table };
  const replay = new Replay(source, null, (lines) => log.show(lines), leave);

  /** @param {boolean} open */
  function showLog(open) {
    room.dataset.panel = open ? "log" : "";
    patch(
      byId("tools"),
      h("b", { class: "watched" }, `Game ${number}`),
      tool("Log", () => showLog(!open), { open }),
    );
  }
  const cast = [...new Set(bots)].map((bot) =>
    new Set(bots).size > 1
      ? `${bot}: ${names.filter((_, seat) => bots[seat] === bot).join(", ")}`
      : `${bot} bots`,
  );
  const about = h(
    "div",
    { class: "simulated" },
    h("h1", {}, `${game.title}, simulated`),
    h("p", {}, [`Seed ${seed}`, ...cast].join(" · ")),
    changedRules(game, billing.changed_rules),
  );
  const room = h(
    "div",
    { class: "playing" },
    h(
      "div",
      { class: "play-area" },
      h("div", { class: "floor" }, replay.root),
      h("div", { class: "under" }, replay.controls),
    ),
    h(
      "aside",
      { class: "side" },
      h(
        "div",
        { class: "side-top" },
        button("Back to the table", () => showLog(false), "back"),
      ),
      about,
      h("section", { class: "log" }, h("h2", {}, "What happened"), log.element),
    ),
  );
  document.title = `Game ${number} · ${game.title} · Standoff`;
  document.body.classList.add("at-table");
  byId("screen").replaceChildren(room);
  showLog(false);
  fitScreen(false);
  replay.focus();
  await replay.go(0);
}

function wish() {
  try {
    return Object(JSON.parse(decodeURIComponent(location.hash.slice(1))));
  } catch {
    throw new Refusal("That link to a simulated game is incomplete. Open it from its report.", 0);
  }
}
