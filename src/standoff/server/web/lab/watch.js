// A simulated game in the replay viewer.

import { button, byId, h, loadStyle, patch } from "standoff/kit/dom.js";
import { ApiError, callApi, loadGame } from "../common/api.js";
import { callWithPassword } from "../common/password.js";
import { changedRules } from "../common/rules-form.js";
import { Log } from "../table/log.js";
import { Replay } from "../table/replay.js";
import { tool } from "../table/toolbar.js";
import { fitScreen } from "../table/tv.js";

/** @import { TableDocument } from "standoff/kit/types.js" */
/** @import { Job, RecordingInfo } from "./types.js" */

// Hard bots think through the whole game again first.
const TIMEOUT_MS = 400_000;

/** @param {string} id Empty if the address's fragment says which game it is. */
export async function showSimulatedGame(id) {
  await loadStyle(new URL("watch.css", import.meta.url));
  byId("screen").replaceChildren(h("p", { class: "waiting" }, "The bots are playing it again…"));
  /** @type {RecordingInfo} */
  const info = await (id
    ? callApi(`lab/games/${encodeURIComponent(id)}`)
    : callWithPassword("lab/games", { body: await linkedGame(), timeoutMs: TIMEOUT_MS }));
  const [game, module] = await loadGame(info.game, `lab/games/${info.id}`);
  const { names, bots, number, seed } = info;
  const people = names.map((name, seat) => ({ name, seat, bot: bots[seat] }));
  // A board reads no more of a table than this.
  const table = /** @type {TableDocument} */ ({
    table: { players: names.length, people, status: "over" },
    view: { names },
  });
  const log = new Log();
  const leave = () => (history.length > 1 ? history.back() : location.assign("?lab"));
  const source = { path: `lab/games/${info.id}`, module, game, table };
  const replay = new Replay(source, null, (lines) => log.show(lines), leave);

  /** @param {boolean} open */
  function showLog(open) {
    layout.dataset.panel = open ? "log" : "";
    patch(
      byId("tools"),
      h("b", { class: "watched" }, `Game ${number}`),
      tool("Log", () => showLog(!open), { open }),
    );
  }
  const lineup = [...new Set(bots)].map((bot) =>
    new Set(bots).size > 1
      ? `${bot}: ${names.filter((_, seat) => bots[seat] === bot).join(", ")}`
      : `${bot} bots`,
  );
  const about = h(
    "div",
    { class: "simulated" },
    h("h1", {}, `${game.title}, simulated`),
    h("p", {}, [`Seed ${seed}`, ...lineup].join(" · ")),
    changedRules(game, info.changed_rules),
  );
  const layout = h(
    "div",
    { class: "playing" },
    h(
      "div",
      { class: "play-area" },
      h("div", { class: "board-area" }, replay.root),
      h("div", { class: "bottom-bar" }, replay.controls),
    ),
    h(
      "aside",
      { class: "sidebar" },
      h(
        "div",
        { class: "sidebar-top" },
        button("Back to the table", () => showLog(false), "back"),
      ),
      about,
      h("section", { class: "log" }, h("h2", {}, "What happened"), log.element),
    ),
  );
  document.title = `Game ${number} · ${game.title} · Standoff`;
  document.body.classList.add("at-table");
  byId("screen").replaceChildren(layout);
  showLog(false);
  fitScreen(false);
  replay.focus();
  await replay.go(0);
}

/** A link names its job where a pack would make it too long. */
async function linkedGame() {
  const link = readFragment();
  if (!("job" in link)) return link;
  /** @type {Job} */
  const { plan, variants } = await callApi(`lab/jobs/${encodeURIComponent(link.job)}`);
  const { game, players, preset, bots, seed } = plan;
  const rules = variants[link.variant]?.rules ?? null;
  return { game, players, preset, bots, seed, rules, number: link.number };
}

function readFragment() {
  try {
    return Object(JSON.parse(decodeURIComponent(location.hash.slice(1))));
  } catch {
    throw new ApiError("That link to a simulated game is incomplete. Open it from its report.", 0);
  }
}
