// The form that opens a desk, for a new game or one under way, and this browser's list of desks.

import { byId, h } from "standoff/kit/dom.js";
import { recall, remember, rememberedKeys } from "standoff/kit/storage.js";
import { ApiError, callApi, errorMessage } from "../common/api.js";
import { debounce, dropdown, field, form, textBox } from "../common/fields.js";
import { callWithPassword } from "../common/password.js";
import {
  cover,
  gamePicker,
  lastBotLevel,
  levelTiles,
  radioTiles,
  ruleFields,
} from "../common/setup-form.js";
import { deadlineField, FORMATS } from "./tools.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { Game, Summary } from "../common/types.js" */
/** @import { Link } from "./types.js" */

/**
 * @typedef {(id: string, links: Link[], warnings: string[]) => Promise<void>} OnCreated
 * @typedef {{fields: Child, params: (value: (name: string) => string) => object}} PlayerFields
 */

const TWO_DAYS = 2 * 86_400;

/** @param {OnCreated} onCreated */
export async function showNewDesk(onCreated) {
  /** @type {Game[]} */
  const games = await callApi("games");
  document.title = "Play by post · Standoff";
  byId("screen").replaceChildren(
    await myDesks(games),
    h(
      "section",
      { class: "paper panel desk-start" },
      h("h1", {}, "Run a game by post"),
      h("p", {}, "Your players stay in their thread. You paste each post, and copy the reply."),
      gamePicker(games, (game) => deskForm(game, onCreated)),
    ),
  );
}

/** @param {Game[]} games */
async function myDesks(games) {
  const ids = rememberedKeys().flatMap((key) => key.match(/^desk:(.+)/)?.[1] ?? []);
  /** @type {Summary[]} */
  const found = (
    await Promise.all(ids.map((id) => callApi(`tables/${id}/summary`).catch(() => [])))
  ).flat();
  const rows = found
    .toSorted((a, b) => Number(a.status === "over") - Number(b.status === "over"))
    .map(({ id, game, names, waiting }) => {
      const title = h("b", {}, games.find((one) => one.id === game)?.title);
      const words = h("span", {}, title, h("small", {}, names.join(", ")));
      const now = h("em", {}, waiting.length ? `Waiting for ${waiting.join(", ")}` : "Finished");
      return h("li", {}, h("a", { class: "paper", href: `?desk=${id}` }, cover(game), words, now));
    });
  const content = rows.length > 0 && [h("h2", {}, "My desks"), h("ul", {}, rows)];
  return h("section", { class: "my-tables my-desks" }, content);
}

/**
 * @param {Game} game
 * @param {OnCreated} onCreated
 */
function deskForm(game, onCreated) {
  const { style, houseRules, values: chosenRules, fileError } = ruleFields(game);
  const playerForms = { dealt: newPlayers(game), adopted: rosterPlayers(game, chosenRules) };
  let playerForm = playerForms.dealt;
  const who = h("div", { class: "setup" }, playerForm.fields);
  /** @param {"dealt" | "adopted"} mode */
  function chooseMode(mode) {
    playerForm = playerForms[mode];
    who.replaceChildren(h("div", { class: "setup" }, playerForm.fields));
  }
  /** @type {["dealt" | "adopted", string][]} */
  const modes = [
    ["dealt", "Deal a new game"],
    ["adopted", "Adopt one under way"],
  ];

  /** @param {(name: string) => string} value */
  async function send(value) {
    if (fileError()) throw new ApiError(fileError(), 0);
    const moderator = value("moderator").trim();
    const body = {
      game: game.id,
      moderator: moderator || "the moderator",
      ...chosenRules(),
      format: value("format"),
      clock: Number(value("clock")) || null,
      ...playerForm.params(value),
    };
    const { id, token, links, warnings } = await callWithPassword("desks", { body });
    remember(`desk:${id}`, token);
    remember("desk-format", body.format);
    remember("desk-name", moderator);
    await onCreated(id, links, warnings);
  }

  const name = h("input", { name: "moderator", value: recall("desk-name") });
  return form(
    "Open the desk",
    send,
    game.roster && radioTiles("Start", "way", modes, "dealt", chooseMode),
    who,
    field("Your name", name, "You will see every secret, so you cannot also play."),
    field("Your forum takes", dropdown("format", FORMATS, recall("desk-format"))),
    deadlineField(TWO_DAYS),
    style,
    h("details", {}, h("summary", {}, "House rules"), houseRules),
  );
}

/**
 * @param {Game} game
 * @returns {PlayerFields}
 */
function newPlayers(game) {
  const seats = `One a line. ${game.title} seats ${game.min_players} to ${game.max_players}.`;
  const bots = h("input", {
    name: "bots",
    type: "number",
    min: 0,
    max: game.max_players,
    value: 0,
  });
  const others = h(
    "details",
    {},
    h("summary", {}, "Add browser players or bots"),
    field("Players in a browser", textBox("browser", 2), "One a line. Each gets a private link."),
    field("Bots", bots),
    levelTiles(lastBotLevel(), undefined, "Their level"),
  );
  return {
    fields: [field("Players by post", textBox("post", 5), seats), others],
    params: (value) => ({
      bots: Number(value("bots")),
      bot: value("bot"),
      players: ["post", "browser"].flatMap((plays) =>
        value(plays)
          .split("\n")
          .flatMap((name) => (name.trim() ? [{ name, plays }] : [])),
      ),
    }),
  };
}

/**
 * @param {Game} game
 * @param {() => object} chosenRules The roster names the cards of their pack.
 * @returns {PlayerFields}
 */
function rosterPlayers(game, chosenRules) {
  const box = textBox("roster", 7, game.roster?.example);
  const found = h("div", { class: "setup", "aria-live": "polite" });
  /** @type {string[]} */
  let needed = [];

  async function read() {
    const text = box.value;
    try {
      const roster = await callApi("desks/roster", { body: { text, ...chosenRules() } });
      if (text !== box.value) return;
      // A small repair to the text keeps the roles that have been chosen.
      const same = found.querySelector("select") && String(needed) === String(roster.roles_needed);
      needed = roster.roles_needed;
      if (!same) found.replaceChildren(...askRoles(roster, game.roster?.first_turn ?? ""));
    } catch (error) {
      if (text === box.value)
        found.replaceChildren(h("p", { class: "error" }, errorMessage(error)));
    }
  }
  const readSoon = debounce(read);
  box.oninput = () => {
    // The pack may be chosen after the roster is pasted.
    box.form?.addEventListener("change", readSoon);
    readSoon();
  };
  return {
    fields: [field("Roster and deck", box, "Paste the whole post that has them."), found],
    params: (value) => ({
      roster: box.value,
      turn: value("turn") || null,
      roles: Object.fromEntries(
        needed.map((name, at) => [name, value(`role-${at}`)]).filter(([, role]) => role),
      ),
    }),
  };
}

/**
 * @param {{names: string[], roles_needed: string[], roles: string[]}} roster
 * @param {string} firstTurn
 */
function askRoles({ names, roles_needed, roles }, firstTurn) {
  /** @type {(first: string, values: string[]) => [string, string][]} */
  const options = (first, values) => ["", ...values].map((one) => [one, one || first]);
  const menus = roles_needed.map((name, at) =>
    field(`${name}'s role`, dropdown(`role-${at}`, options("Choose…", roles))),
  );
  return [
    h("p", {}, "Your players know their roles already, so the desk deals none."),
    h("div", { class: "pairs" }, menus),
    field("Whose turn is next", dropdown("turn", options(firstTurn, names))),
  ];
}
