// The post-game bar: revealed secrets, key moments, rematch, and choosing another game.

import { button, classes, h, list } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { openSheet, sheetButton } from "standoff/kit/overlay.js";
import { callApi, notifyError } from "../common/api.js";
import { cover, setupForm } from "../common/setup-form.js";
import { shuffleProof } from "./fair-shuffle.js";
import { scoreboard, waitingForSeats } from "./players.js";

/** @import { Value } from "standoff/kit/types.js" */
/** @import { Game, ReplayStep, Story } from "../common/types.js" */
/** @import { TableClient } from "./client.js" */

/**
 * The bar under a finished game.
 * @param {TableClient} client
 * @param {(step: number, seat?: number) => void} replay
 */
export function postGameBar(client, replay) {
  const { info, tv } = client;
  const hasLatecomers = client.canActAsHost && !info.moderator && !info.next && info.latecomers > 0;
  const reviewButtons = [
    button("Story", () => showStory(client, replay)),
    button("Replay", () => replay(0)),
  ];
  return h(
    "section",
    { class: "post-game", "aria-label": "After the game" },
    !tv && h("div", { class: "standings" }, icon("cup"), "Tonight", scoreboard(info)),
    h("p", { role: "status" }, hasLatecomers && waitingForSeats(info.latecomers)),
    h("div", { class: "row" }, reviewButtons, nextGameButtons(client)),
  );
}

/** @param {TableClient} client */
function nextGameButtons(client) {
  const { next, moderator } = client.info;
  if (moderator) return [];
  if (next) return [button("To the next game", () => client.goToTable(next), "primary")];
  if (!client.canActAsHost) return [h("p", {}, "Stay here: the host picks the next game.")];
  return [
    button("Other game", () => chooseGame(client)),
    button("Rematch", () => rematch(client), "primary"),
  ];
}

/** @param {TableClient} client */
function rematch(client) {
  const { info, game, humanCount, latecomers } = client;
  // The lobby opens first if there is a seat to take, unless one person is playing bots alone.
  const start = humanCount === info.players || humanCount + latecomers === 1;
  const same = () => client.requestAsHost("next", { start });
  const players = Math.min(humanCount + latecomers, game.max_players);
  if (players <= info.players) return same();
  const grow = () => client.requestAsHost("next", { players });
  return openSheet(
    "Make room?",
    h("p", {}, waitingForSeats(latecomers)),
    sheetButton(`Play with ${players} seats`, grow, "primary"),
    sheetButton(`Keep to ${info.players} seats`, same),
  );
}

/**
 * @param {TableClient} client
 * @param {(step: number, seat?: number) => void} replay
 */
async function showStory(client, replay) {
  /** @type {Story | undefined} */
  const story = await client.request("story");
  if (!story) return;
  const endings = await lastSteps(client).catch(notifyError);
  if (!endings) return;
  const rows = story.reveal.map(({ name, won, facts }, seat) => {
    const { view, earlier, log, last } = /** @type {ReplayStep} */ (endings[seat]);
    const events = [...earlier, ...log].map(({ event }) => event);
    const secrets = client.module.secretsOf?.(seat, view, events) ?? [];
    const words = [...Object.values(facts), ...secrets].filter(Boolean).join(" · ");
    return h(
      "li",
      { class: classes({ you: won }) },
      h("p", {}, h("bdi", {}, name), h("small", {}, words)),
      won && h("b", { class: "wins" }, icon("cup"), "won"),
      sheetButton("Their view", () => replay(Math.max(0, last - 1), seat)),
    );
  });
  const moments = story.story.map(({ text, step }) =>
    sheetButton([text, icon("play")], () => replay(step), "quiet"),
  );
  openSheet(
    "How it went",
    h("ul", { class: "player-list reveal", "aria-label": "The reveal" }, rows),
    h("h3", {}, "Tap a moment to see it again"),
    list("ol", { class: "story" }, moments),
    h("h3", {}, "A fair shuffle"),
    shuffleProof(client),
  );
}

/**
 * @param {TableClient} client
 * @returns {Promise<ReplayStep[]>} The end of the game as each seat saw it.
 */
async function lastSteps({ id, table }) {
  const { last } = await callApi(`tables/${id}/replay?step=0`);
  const seats = [...table.view.names.keys()];
  return Promise.all(
    seats.map((seat) => callApi(`tables/${id}/replay?step=${last}&seat=${seat}&earlier=true`)),
  );
}

/**
 * This table's pack, as the house rule that chooses it again.
 * @param {TableClient} client
 * @returns {Record<string, Value>}
 */
function packRule({ game: { pack, house_rules }, info }) {
  const chosen = info.changed_rules.pack;
  if (!pack || !chosen) return {};
  const isBuiltIn = house_rules.find(({ key }) => key === "pack")?.choices.includes(chosen);
  return { pack: isBuiltIn ? chosen : pack.text };
}

/** @param {TableClient} client */
async function chooseGame(client) {
  /** @type {Game[] | undefined} */
  const games = await callApi("games").catch(notifyError);
  if (!games) return;
  const { humanCount: people, latecomers } = client;
  const { clock, level } = client.info;

  /** @param {object} body The socket then redirects every page, this one too. */
  const send = (body) => callApi(`tables/${client.id}/next`, { body, token: client.hostToken });

  const options = { submitLabel: "Bring everyone along", send, people, latecomers, clock, level };

  const boxes = games.map((game) => {
    const disabled = people > game.max_players;
    const start = game.id === client.game.id ? { rules: packRule(client) } : {};
    const onclick = () => openSheet(game.title, setupForm(game, { ...options, start }));
    const note = disabled ? `Seats only ${game.max_players}` : `about ${game.minutes} min`;
    return h(
      "button",
      { disabled, onclick },
      cover(game.id),
      h("b", {}, game.title),
      h("small", {}, note),
    );
  });
  openSheet("What next?", h("div", { class: "next-games" }, boxes));
}
