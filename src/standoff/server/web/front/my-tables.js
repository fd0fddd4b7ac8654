// The tables at which this browser has a seat, and whose move it is at each.

import { classes, h, patch } from "standoff/kit/dom.js";
import { callApi, InvalidTokenError } from "../common/api.js";
import { cover } from "../common/setup-form.js";
import { copyTokens, forgetToken, myTableIds, tokenFor } from "../common/tokens.js";

/** @import { Game, Summary } from "../common/types.js" */

const MAX_TABLES = 40;
const FINISHED_SHOWN = 2;
const REFRESH_MS = 10_000;

/** @param {Game[]} games */
export function myTables(games) {
  const section = h("section", { class: "my-tables", "aria-label": "My tables" });

  async function refresh() {
    if (!section.isConnected) return;
    const found = await Promise.all(myTableIds().slice(0, MAX_TABLES).map(latestSummary));
    const tables = [...new Map(found.flat().map((one) => [one.id, one])).values()];
    const open = tables.filter(({ status }) => status !== "over");
    const myTurn = open.filter((one) => one.your_move);
    const over = tables.filter(({ status }) => status === "over").slice(0, FINISHED_SHOWN);
    const rows = [...new Set([...myTurn, ...open, ...over])].map((one) => row(one, games));
    if (!section.isConnected) return;
    patch(section, rows.length > 0 && [h("h2", {}, "My tables"), h("ul", {}, rows)]);
    document.title = myTurn.length ? "Your move! · Standoff" : "Standoff";
  }

  setTimeout(refresh);
  setInterval(refresh, REFRESH_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  return section;
}

/**
 * Follows a table's rematches to the latest. A table that is not found keeps its token, since the
 * server may only have been started on another database.
 * @param {string} id
 * @returns {Promise<Summary[]>}
 */
async function latestSummary(id) {
  const token = tokenFor(id);
  /** @type {Summary | undefined} */
  const summary = await callApi(`tables/${id}/summary`, { token }).catch((error) => {
    if (error instanceof InvalidTokenError) forgetToken(id, token);
  });
  if (!summary?.next) return summary ? [summary] : [];
  if (tokenFor(summary.next)) return [];
  copyTokens(id, summary.next);
  return latestSummary(summary.next);
}

/**
 * @param {Summary} table
 * @param {Game[]} games
 */
function row(table, games) {
  const title = games.find(({ id }) => id === table.game)?.title;
  const words = h("span", {}, h("b", {}, title), h("small", {}, table.names.join(", ")));
  const link = {
    class: classes({ paper: true, "my-turn": table.your_move }),
    href: `?t=${table.id}`,
  };
  return h("li", {}, h("a", link, cover(table.game), words, h("em", {}, statusText(table))));
}

/** @param {Summary} table */
function statusText({ status, paused, your_move, waiting }) {
  if (status !== "playing") return status === "over" ? "Finished" : "Not started";
  if (paused) return "Paused";
  if (your_move) return "Your move";
  return waiting.length > 1 ? `${waiting.length} to move` : `${waiting[0]}'s move`;
}
