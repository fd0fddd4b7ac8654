// The front page: join by a code, go back to a table, or pick a game.

import { button, byId, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { recall } from "standoff/kit/storage.js";
import { callApi, errorMessage, notifyError } from "../common/api.js";
import { cover, lastBotLevel, levelTiles } from "../common/setup-form.js";
import { myTables } from "./my-tables.js";
import { makeTable, newTable, openTable } from "./new-table.js";

/** @import { Game } from "../common/types.js" */

/** @param {string | null} gameId The game to make a table for, or null to choose one. */
export async function showHome(gameId) {
  /** @type {Game[]} */
  const games = await callApi("games");
  const game = games.find(({ id }) => id === gameId);
  if (game) return byId("screen").replaceChildren(newTable(game));
  const hero = h(
    "section",
    { class: "hero" },
    h("h1", {}, h("img", { src: "static/kit/wordmark.svg", alt: "Standoff" })),
    h("p", {}, "Shoot-out games for friends and their phones"),
  );
  const grid = h("section", { class: "game-grid", "aria-label": "Games" }, games.map(gameCard));
  const desk = h("a", { class: "button", href: "?desk" }, "Run a game by post, in a forum");
  const lab = h("a", { class: "button", href: "?lab" }, "Test a house rule in the Lab");
  const more = h("p", { class: "game-grid more" }, lab, desk);
  const bots = h("div", { class: "bot-level" }, levelTiles(lastBotLevel()));
  byId("screen").replaceChildren(hero, codeForm(), myTables(games), bots, grid, more);
}

function codeForm() {
  const input = h("input", {
    name: "code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
    placeholder: "CODE",
  });
  const errorText = h("p", { class: "error", role: "alert" });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    // A slash or a dot would change the address that is asked.
    const code = input.value.replace(/[\s./\\]/g, "");
    errorText.textContent = code ? "" : "Type the code that your host's screen shows.";
    if (!code) return;
    await callApi(`codes/${encodeURIComponent(code)}`).then(
      ({ id }) => openTable(id),
      (error) => errorText.append(errorMessage(error)),
    );
  }
  const join = h("button", { type: "submit", class: "button primary" }, "Join");
  const row = h("div", { class: "row" }, h("label", {}, "Got a code?", input), join);
  return h("form", { class: "paper join-form", onsubmit }, row, errorText);
}

/** @param {Game} game */
function gameCard(game) {
  const title = `title-${game.id}`;
  const now = button("Play now", playNow, "primary");
  async function playNow() {
    now.disabled = true;
    const preset = "quick" in game.presets ? "quick" : null;
    const name = recall("name") || "Stranger";
    const body = { game: game.id, preset, name, bot: lastBotLevel(), start: true };
    await makeTable(body).then(openTable, notifyError);
    now.disabled = false;
  }
  const invite = h("a", { class: "button", href: `?game=${game.id}` }, "Invite friends");
  for (const choice of [now, invite]) choice.setAttribute("aria-describedby", title);
  return h(
    "article",
    { class: "paper game-card", "aria-labelledby": title },
    cover(game.id),
    h("h2", { id: title }, game.title),
    h(
      "p",
      { class: "game-facts" },
      h("span", {}, icon("people"), `${game.min_players} to ${game.max_players} players`),
      h("span", {}, icon("clock"), `about ${game.minutes} min`),
    ),
    h("p", {}, game.summary),
    h("div", { class: "row" }, now, invite),
  );
}
