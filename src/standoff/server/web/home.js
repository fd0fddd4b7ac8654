// The front page: make a table.

import { call, reason } from "./api.js";
import { byId, capitalised, h } from "./kit/dom.js";
import { notify } from "./kit/overlay.js";
import { join, nameField } from "./lobby.js";
import { remember } from "./memory.js";
import { rulesForm } from "./rules-form.js";
import { showTable } from "./table.js";

/** @import { Game, Value } from "./types.js" */

/** @param {string | null} gameId The game to make a table for, or null to choose one. */
export async function showHome(gameId) {
  /** @type {Game[]} */
  const games = await call("games");
  const game = games.find(({ id }) => id === gameId);
  const hero = h(
    "section",
    { class: "hero" },
    h("h1", {}, "Standoff"),
    h("p", {}, "Make a table, send the link, and draw."),
  );
  const shelf = h("nav", { class: "shelf", "aria-label": "Games" }, games.map(gameBox));
  byId("screen").replaceChildren(...(game ? [newTableForm(game)] : [hero, shelf]));
}

/** @param {Game} game */
function cover(game) {
  return h("img", { class: "cover", src: `static/games/${game.id}/board/cover.svg`, alt: "" });
}

/** @param {Game} game */
function gameBox(game) {
  const players = h("small", {}, `${game.min_players} to ${game.max_players} players`);
  const words = h("div", {}, h("h2", {}, game.title), h("p", {}, game.summary), players);
  return h("a", { class: "paper game-box", href: `?game=${game.id}` }, cover(game), words);
}

/** @param {Game} game */
function newTableForm(game) {
  /** @type {Record<string, Value>} */
  let rules = {};
  const houseRules = h("div", {}, rulesForm(game, rules));
  const trouble = h("p", { class: "trouble", role: "alert" });
  const submit = h("button", { type: "submit", class: "button primary" }, "Make a table");

  /** @param {Record<string, Value>} preset */
  function choosePreset(preset) {
    const presetKeys = Object.values(game.presets).flatMap((other) => Object.keys(other.rules));
    const own = Object.entries(rules).filter(([key]) => !presetKeys.includes(key));
    rules = { ...Object.fromEntries(own), ...preset };
    houseRules.replaceChildren(rulesForm(game, rules));
  }

  const sizes = Array.from(
    { length: game.max_players - game.min_players + 1 },
    (_, index) => game.min_players + index,
  );
  const form = h(
    "form",
    { class: "paper panel", novalidate: true },
    h(
      "div",
      { class: "game-box" },
      cover(game),
      h("div", {}, h("h1", {}, game.title), game.summary),
    ),
    nameField(),
    choices(
      "Seats",
      sizes.map((size) => choice("players", size, size === game.default_players, size)),
    ),
    choices(
      "Style",
      Object.entries(game.presets).map(([name, preset], index) => {
        const label = [h("b", {}, capitalised(name)), h("small", {}, preset.help)];
        return choice("preset", name, index === 0, label, () => choosePreset(preset.rules));
      }),
    ),
    h("details", {}, h("summary", {}, "House rules"), houseRules),
    game.id === "bang" && rosterFields(),
    trouble,
    submit,
    h("small", {}, game.credit),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await makeTable(game, new FormData(form), rules);
    } catch (error) {
      trouble.textContent = reason(error);
    }
    submit.disabled = false;
  };
  return form;
}

/**
 * @param {string} legend
 * @param {HTMLElement[]} options
 */
function choices(legend, options) {
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, options));
}

/**
 * @param {string} name
 * @param {string | number} value
 * @param {boolean} checked
 * @param {import("./kit/dom.js").Child} label
 * @param {() => void} [onchange]
 */
function choice(name, value, checked, label, onchange) {
  const radio = h("input", { type: "radio", name, value, checked, onchange });
  return h("label", {}, radio, h("span", {}, label));
}

function rosterFields() {
  const example = "1) Ada/S. Lafayette - [5/5]/()/(0)/(Shoot, Duel)\n…\nDeck:\nSteal, Beer, …";
  return h(
    "details",
    {},
    h("summary", {}, "Start from a forum roster"),
    h(
      "label",
      { class: "field" },
      "Roster and deck",
      h("textarea", { name: "opening", rows: 7, spellcheck: "false", placeholder: example }),
      h("small", {}, "It sets the seats and the names. Secret roles are dealt afresh."),
    ),
    h(
      "label",
      { class: "field" },
      "Whose turn",
      h("input", { name: "turn", placeholder: "The Sheriff's" }),
    ),
  );
}

/**
 * @param {Game} game
 * @param {FormData} form
 * @param {Record<string, Value>} rules
 */
async function makeTable(game, form, rules) {
  /** @param {string} name */
  const field = (name) => String(form.get(name) ?? "");
  const start = field("opening").trim()
    ? { opening: field("opening"), turn: field("turn").trim() || null }
    : { players: Number(field("players")) };
  const body = { game: game.id, preset: field("preset"), rules, ...start };
  const { id, host_token, warnings } = await call("tables", { body });
  remember(`host:${id}`, host_token);
  if (warnings.length) remember(`warnings:${id}`, warnings.join(" "));
  // The table stands even if the name is refused: the lobby asks again.
  if (field("name").trim()) await join(id, field("name")).catch((error) => notify(reason(error)));
  history.pushState(null, "", `?t=${id}`);
  showTable(id);
}
