// Banners over the board: why the game is waiting, and what a player missed while away.

import { button, h, patch } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { recall, remember } from "standoff/kit/storage.js";
import { chatLength, chatLine } from "./chat.js";
import { logLine } from "./log.js";
import { setStandIn } from "./players.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { TableClient } from "./client.js" */

// With a clock this long, nobody is expected to be at the table.
const SLOW_CLOCK = 3600;
// A board shows this many of the latest lines anyway.
const LINES_ON_BOARD = 3;

/**
 * @param {string} iconName
 * @param {string} text
 * @param {Child} action
 */
function banner(iconName, text, action) {
  return h("div", { class: "status-banner" }, icon(iconName), h("p", {}, text), action);
}

/** @param {TableClient} client Only the most urgent is shown. */
export function statusBanner(client) {
  const { info, table, me, canActAsHost } = client;
  if (info.status !== "playing") return null;
  if (info.paused) {
    const resume = () => client.requestAsHost("pause", { on: false });
    return banner(
      "pause",
      "The game is paused.",
      canActAsHost && button("Resume", resume, "primary"),
    );
  }
  if (me?.stand_in) {
    const back = button("Take my seat back", () => setStandIn(client, me, false), "primary");
    return banner("bot", "A bot is playing for you.", back);
  }
  const absent = info.people.filter(
    ({ seat, here, bot, stand_in, you, by_post }) =>
      table.waiting.includes(seat ?? -1) && !(here || bot || stand_in || you || by_post),
  );
  const away = absent.find((person) => client.presence.mayStandInFor(person));
  if (away) {
    const action =
      canActAsHost && button("Let a bot stand in", () => setStandIn(client, away, true));
    return banner("door", `Waiting for ${away.name}, who is away.`, action);
  }
  if (!absent[0] || (info.clock ?? 0) >= SLOW_CLOCK) return null;
  return banner("door", `Waiting for ${absent[0].name}, who is not connected.`, null);
}

/** @param {TableClient} client For someone in a replay, who is not redirected automatically. */
export function nextGameBanner(client) {
  const { next, number } = client.info;
  if (!next) return null;
  const follow = button("To the next game", () => client.goToTable(next), "primary");
  return banner("door", `The others have gone on to game ${number + 1}.`, follow);
}

/** The log lines and the chat that came while this browser was asleep, cut off or closed. */
export class MissedEvents {
  element = h("section", { class: "paper missed", "aria-label": "While you were away" });
  /** @type {number | null} */
  #prompt = null;
  /** @type {{seen: number, heard: number} | undefined} Where the list on screen starts. */
  #from;
  #token = "";

  /**
   * @param {TableClient} client
   * @param {import("./connection.js").Update} update
   */
  show({ id, tv, token }, { log, chat, first, table }) {
    if (tv || !token || document.hidden) return;
    // Once the player has moved, they have caught up.
    if (this.#prompt !== null && table.prompt !== this.#prompt) this.dismiss();
    this.#prompt = table.prompt;
    const now = {
      seen: advance(`seen:${id}`, log.length),
      heard: advance(`heard:${id}`, chatLength(chat)),
    };
    // A new token opens a new socket too, and nobody was away for that.
    const hasReturned = first && [token, ""].includes(this.#token);
    this.#token = token;
    if (!hasReturned) return;
    const from = this.#from ?? now;
    const lines = log.slice(from.seen).map(logLine);
    const chatLines = chat.filter(({ number }) => number >= from.heard).map(chatLine);
    if (lines.length <= LINES_ON_BOARD && chatLines.length === 0) return;
    this.#from = from;
    const chatList = chatLines.length > 0 && h("ul", {}, chatLines);
    patch(
      this.element,
      h(
        "header",
        {},
        h("h2", {}, "While you were away"),
        button("Caught up", () => this.dismiss(), "primary"),
      ),
      h("div", { tabindex: 0, role: "group", "aria-label": "What you missed" }, chatList, lines),
    );
  }

  dismiss() {
    this.#from = undefined;
    this.element.replaceChildren();
  }
}

/**
 * Stores the line count, and returns the previous one. A first visit missed none.
 * @param {string} key
 * @param {number} count
 */
function advance(key, count) {
  const before = Number(recall(key) || count);
  remember(key, String(count));
  return before;
}
