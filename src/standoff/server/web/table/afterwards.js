// When the game is over: the reveal and the story, and going on to the next one.

import { button, classes, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { notify, openSheet, sheetButton } from "standoff/kit/overlay.js";
import { call, reason } from "../api.js";
import { cover, setupForm } from "../setup.js";
import { nightScore, waitingForSeats } from "./people.js";
import { seal } from "./seal.js";

/** @import { Game, ReplayStep, Story } from "standoff/kit/types.js" */
/** @import { Sitting } from "./sitting.js" */

/**
 * The bar under a finished game.
 * @param {Sitting} sitting
 * @param {(step: number, seat?: number) => void} replay
 */
export function afterwards(sitting, replay) {
  const { about, tv } = sitting;
  const awaited = sitting.inCharge && !about.moderator && !about.next && about.latecomers > 0;
  const lookBack = [
    button("Story", () => showStory(sitting, replay)),
    button("Replay", () => replay(0)),
  ];
  return h(
    "section",
    { class: "afterwards", "aria-label": "After the game" },
    !tv && h("div", { class: "tonight" }, icon("cup"), "Tonight", nightScore(about)),
    h("p", { role: "status" }, awaited && waitingForSeats(about.latecomers)),
    h("div", { class: "row" }, lookBack, onward(sitting)),
  );
}

/** @param {Sitting} sitting */
function onward(sitting) {
  const { next, moderator } = sitting.about;
  if (moderator) return [];
  if (next) return [button("To the next game", () => sitting.moveOnTo(next), "primary")];
  if (!sitting.inCharge) return [h("p", {}, "Stay here: the host picks the next game.")];
  return [
    button("Other game", () => chooseGame(sitting)),
    button("Rematch", () => rematch(sitting), "primary"),
  ];
}

/** @param {Sitting} sitting */
function rematch(sitting) {
  const { about, game, company, latecomers } = sitting;
  // The lobby opens first if there is a seat to take, unless one person is playing bots alone.
  const start = company === about.players || company + latecomers === 1;
  const same = () => sitting.askAsHost("next", { start });
  const players = Math.min(company + latecomers, game.max_players);
  if (players <= about.players) return same();
  const grow = () => sitting.askAsHost("next", { players });
  return openSheet(
    "Make room?",
    h("p", {}, waitingForSeats(latecomers)),
    sheetButton(`Play with ${players} seats`, grow, "primary"),
    sheetButton(`Keep to ${about.players} seats`, same),
  );
}

/**
 * @param {Sitting} sitting
 * @param {(step: number, seat?: number) => void} replay
 */
async function showStory(sitting, replay) {
  /** @type {Story | undefined} */
  const told = await sitting.ask("story");
  if (!told) return;
  const endings = await lastSteps(sitting).catch((error) => notify(reason(error)));
  if (!endings) return;
  const cast = told.reveal.map(({ name, won, facts }, seat) => {
    const { view, earlier, log, last } = /** @type {ReplayStep} */ (endings[seat]);
    const events = [...earlier, ...log].map(({ event }) => event);
    const secrets = sitting.module.secretsOf?.(seat, view, events) ?? [];
    const words = [...Object.values(facts), ...secrets].filter(Boolean).join(" · ");
    return h(
      "li",
      { class: classes({ you: won }) },
      h("p", {}, h("bdi", {}, name), h("small", {}, words)),
      won && h("b", { class: "wins" }, icon("cup"), "won"),
      sheetButton("Their view", () => replay(Math.max(0, last - 1), seat)),
    );
  });
  const moments = told.story.map(({ text, step }) =>
    h(
      "li",
      {},
      sheetButton([text, icon("play")], () => replay(step), "quiet"),
    ),
  );
  openSheet(
    "How it went",
    h("ul", { class: "guests reveal", "aria-label": "The reveal" }, cast),
    h("h3", {}, "Tap a moment to see it again"),
    h("ol", { class: "story" }, moments),
    h("h3", {}, "A fair shuffle"),
    seal(sitting),
  );
}

/**
 * @param {Sitting} sitting
 * @returns {Promise<ReplayStep[]>} The end of the game as each seat saw it.
 */
async function lastSteps({ id, table }) {
  const { last } = await call(`tables/${id}/replay?step=0`);
  const seats = [...table.view.names.keys()];
  return Promise.all(
    seats.map((seat) => call(`tables/${id}/replay?step=${last}&seat=${seat}&earlier=true`)),
  );
}

/** @param {Sitting} sitting */
async function chooseGame(sitting) {
  /** @type {Game[] | undefined} */
  const games = await call("games").catch((error) => notify(reason(error)));
  if (!games) return;
  const { company: people, latecomers } = sitting;
  const { clock, level } = sitting.about;

  /** @param {object} body Everyone's page follows to the new table by itself, this one too. */
  const send = (body) => call(`tables/${sitting.id}/next`, { body, token: sitting.hostToken });

  const boxes = games.map((game) => {
    const disabled = people > game.max_players;
    const onclick = () =>
      openSheet(
        game.title,
        setupForm(game, { verb: "Bring everyone along", send, people, latecomers, clock, level }),
      );
    const note = disabled ? `Seats only ${game.max_players}` : `about ${game.minutes} min`;
    const attributes = { type: "button", disabled, onclick };
    return h("button", attributes, cover(game.id), h("b", {}, game.title), h("small", {}, note));
  });
  openSheet("What next?", h("div", { class: "next-games" }, boxes));
}
