// The form that creates a table.

import { h } from "standoff/kit/dom.js";
import { closeSheet } from "standoff/kit/overlay.js";
import { remember } from "standoff/kit/storage.js";
import { notifyError } from "../common/api.js";
import { field } from "../common/fields.js";
import { callWithPassword } from "../common/password.js";
import { changedRules } from "../common/rules-form.js";
import { gameHeader, nameField, setupForm } from "../common/setup-form.js";
import { takeSeat } from "../common/tokens.js";

/** @import { Defaults, TableSettings } from "../common/setup-form.js" */
/** @import { Game } from "../common/types.js" */

/**
 * Goes to a table without a reload, which would lose the seat in a browser that stores nothing.
 * @param {string} tableId
 */
export async function openTable(tableId) {
  history.pushState(null, "", `?t=${tableId}`);
  closeSheet();
  scrollTo(0, 0);
  await (await import("../table/table.js")).showTable(tableId, false);
}

/**
 * @param {object} body
 * @returns {Promise<string>} The table's id.
 */
export async function makeTable(body) {
  const { id, host_token, token, warnings } = await callWithPassword("tables", { body });
  remember(`host:${id}`, host_token);
  remember(`seat:${id}`, token ?? "");
  remember(`warnings:${id}`, warnings.join(" "));
  return id;
}

/**
 * @param {Game} game
 * @param {Defaults} [start] Rules that have been chosen already.
 */
export function tableForm(game, start) {
  const name = nameField();
  name.append(h("small", {}, "Leave it empty to host without playing, as on a TV."));
  const before = [changedRules(game, start?.rules ?? {}), name];
  const after = game.roster && !start && rosterFields(game.roster);
  return setupForm(game, { submitLabel: "Make a table", send, start, before, after });
}

/** @param {Game} game */
export function newTable(game) {
  return h(
    "section",
    { class: "paper panel" },
    gameHeader(game, h("h1", {}, game.title), game.summary),
    tableForm(game),
    h("small", {}, game.credit),
  );
}

/**
 * @param {TableSettings} params
 * @param {(name: string) => string} value
 */
async function send(params, value) {
  const [name, opening] = [value("name").trim(), value("opening")];
  if (!opening.trim()) {
    const id = await makeTable({ ...params, name: name || null });
    if (name) remember("name", name);
    return openTable(id);
  }
  const turn = value("turn").trim() || null;
  const id = await makeTable({ ...params, players: null, opening, turn });
  // The table is kept even if the roster has no such name: the lobby asks again.
  if (name) await takeSeat(id, name, true).catch(notifyError);
  return openTable(id);
}

/** @param {NonNullable<Game["roster"]>} roster */
function rosterFields({ example, first_turn }) {
  return h(
    "details",
    {},
    h("summary", {}, "Start from a forum roster"),
    field(
      "Roster and deck",
      h("textarea", { name: "opening", rows: 7, spellcheck: "false", placeholder: example }),
      "It sets the seats and the names. Secret roles are dealt afresh.",
    ),
    field("Whose turn", h("input", { name: "turn", placeholder: first_turn })),
  );
}
