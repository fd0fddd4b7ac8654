// One table, from its lobby to its end. The game's own board draws the play.

import { call, Refusal, reason } from "./api.js";
import { Connection } from "./connection.js";
import { button, byId, h, patch } from "./kit/dom.js";
import { notify, openSheet } from "./kit/overlay.js";
import { lobby } from "./lobby.js";
import { Log } from "./log.js";
import { recall, remember } from "./memory.js";
import { changedRules } from "./rules-form.js";

/** @import { About, Board, GameInFull, Line, TableDocument } from "./types.js" */

const MOVE_TRIES = 4;
const RETRY_MS = 1000;

/** @param {string} message */
export function showTrouble(message) {
  byId("tools").replaceChildren();
  byId("screen").replaceChildren(
    h(
      "section",
      { class: "paper panel" },
      h("h1", {}, "No luck, stranger"),
      h("p", {}, message),
      h("a", { class: "button primary", href: "./" }, "Make a new table"),
    ),
  );
}

/** @param {string} tableId */
export function showTable(tableId) {
  const screen = byId("screen");
  const offline = h("p", { class: "offline", role: "status", hidden: true }, "Reconnecting…");
  const log = new Log();
  const boardRoot = h("div", { class: "board" });
  const playing = h("div", { class: "playing" }, boardRoot, log.element);
  screen.replaceChildren();
  document.body.append(offline);

  /** @type {Promise<{game: GameInFull, board: Board}> | undefined} */
  let loading;
  /** @type {number | null} */
  let prompt = null;

  /** @param {string} move */
  const play = (move) => sendMove(tableId, prompt, move);

  function toggleLog() {
    playing.classList.toggle("log-open");
    log.toEnd();
  }

  /**
   * @param {TableDocument} table
   * @param {Line[]} lines
   * @param {number} fresh
   */
  async function onTable(table, lines, fresh) {
    loading ??= loadGame(table.table.game, boardRoot, play);
    const { game, board } = await loading;
    const inLobby = table.table.status === "lobby";
    prompt = table.prompt;
    document.title = table.options.length ? "Your move! · Standoff" : `${game.title} · Standoff`;
    patch(
      byId("tools"),
      button("Rules", () => showRules(game, table.table), "quiet"),
      !inLobby && button("Log", toggleLog, "quiet log-toggle"),
    );
    if (inLobby) {
      patch(
        screen,
        lobby(table.table, game, () => connection.open()),
      );
      return;
    }
    if (!playing.isConnected) screen.replaceChildren(playing);
    await board.show(table, lines, fresh);
    log.show(lines);
  }

  const connection = new Connection(tableId, {
    onTable: (...news) =>
      onTable(...news).catch((error) => {
        showTrouble("The table could not be drawn. Reload the page to try again.");
        throw error;
      }),
    onStatus(online) {
      offline.hidden = online;
    },
    onRefused(code, detail) {
      if (code !== 4401) return showTrouble(detail);
      notify("Your seat at this table is no longer valid, so you are watching.");
      remember(`seat:${tableId}`, "");
      connection.open();
    },
  });
}

/**
 * @param {string} id
 * @param {HTMLElement} root
 * @param {(move: string) => Promise<void>} play
 */
async function loadGame(id, root, play) {
  const folder = new URL(`../../games/${id}/board/`, import.meta.url);
  const style = h("link", { rel: "stylesheet", href: `${folder}board.css` });
  const styled = new Promise((resolve, reject) => {
    style.onload = resolve;
    style.onerror = reject;
  });
  document.head.append(style);
  const [game, module] = await Promise.all([
    call(`games/${id}`),
    import(`${folder}board.js`),
    styled,
  ]);
  return { game, board: module.mount(root, game.glossary, play) };
}

/**
 * A move names its prompt, so sending it again after a lost answer cannot play it twice.
 * @param {string} tableId
 * @param {number | null} prompt
 * @param {string} move
 */
async function sendMove(tableId, prompt, move) {
  const request = { body: { prompt, move }, token: recall(`seat:${tableId}`) };
  notify("");
  for (let tries = 1; ; tries++) {
    try {
      await call(`tables/${tableId}/moves`, request);
      return;
    } catch (error) {
      const unanswered = error instanceof Refusal && error.status === 0;
      if (!unanswered || tries === MOVE_TRIES) return notify(reason(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * @param {GameInFull} game
 * @param {About} table
 */
function showRules(game, table) {
  const page = h("article", { class: "rules" });
  // The one place that takes markup: our own rules page, which holds nothing that a user wrote.
  page.innerHTML = game.rules_html;
  page.querySelector("h1")?.remove();
  openSheet(`${game.title}: the rules`, changedRules(game, table.changed_rules), page);
}
