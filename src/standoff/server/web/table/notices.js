// What holds the table up and what to do about it, and what a player missed while away.

import { button, h, patch } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { recall, remember } from "standoff/kit/memory.js";
import { chatLength, chatLine } from "./chat.js";
import { sentence } from "./log.js";
import { standIn } from "./people.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { Sitting } from "./sitting.js" */

// With a clock this long, nobody is expected to be at the table.
const SLOW_CLOCK = 3600;
// A board shows this many of the latest lines anyway.
const LINES_IN_SIGHT = 3;

/**
 * @param {string} art
 * @param {string} words
 * @param {Child} remedy
 */
function notice(art, words, remedy) {
  return h("div", { class: "notice" }, icon(art), h("p", {}, words), remedy);
}

/** @param {Sitting} sitting The most pressing, if there is one. */
export function holdUp(sitting) {
  const { about, table, me, inCharge } = sitting;
  if (about.status !== "playing") return null;
  if (about.paused) {
    const resume = () => sitting.askAsHost("pause", { on: false });
    return notice("pause", "The game is paused.", inCharge && button("Resume", resume, "primary"));
  }
  if (me?.stand_in) {
    const back = button("Take my seat back", () => standIn(sitting, me, false), "primary");
    return notice("bot", "A bot is playing for you.", back);
  }
  const absent = about.people.filter(
    ({ seat, here, bot, stand_in, you, by_post }) =>
      table.waiting.includes(seat ?? -1) && !(here || bot || stand_in || you || by_post),
  );
  const gone = absent.find((guest) => sitting.leavers.mayStandInFor(guest));
  if (gone) {
    const remedy = inCharge && button("Let a bot stand in", () => standIn(sitting, gone, true));
    return notice("door", `Waiting for ${gone.name}, who is away.`, remedy);
  }
  if (!absent[0] || (about.clock ?? 0) >= SLOW_CLOCK) return null;
  return notice("door", `Waiting for ${absent[0].name}, who is not connected.`, null);
}

/** @param {Sitting} sitting For someone in a replay, who is not taken along unasked. */
export function leftBehind(sitting) {
  const { next, number } = sitting.about;
  if (!next) return null;
  const follow = button("To the next game", () => sitting.moveOnTo(next), "primary");
  return notice("door", `The others have gone on to game ${number + 1}.`, follow);
}

/** The log lines and the chat that came while this browser was asleep, cut off or closed. */
export class Missed {
  element = h("section", { class: "paper missed", "aria-label": "While you were away" });
  /** @type {number | null} */
  #prompt = null;
  /** @type {{seen: number, heard: number} | undefined} Where the list on screen starts. */
  #from;
  #token = "";

  /**
   * @param {Sitting} sitting
   * @param {import("../connection.js").News} news
   */
  show({ id, tv, token }, { log, chat, first, table }) {
    if (tv || !token || document.hidden) return;
    // Once the player has moved, they have caught up.
    if (this.#prompt !== null && table.prompt !== this.#prompt) this.putAway();
    this.#prompt = table.prompt;
    const now = {
      seen: advance(`seen:${id}`, log.length),
      heard: advance(`heard:${id}`, chatLength(chat)),
    };
    // A new token opens a new socket too, and nobody was away for that.
    const isBack = first && [token, ""].includes(this.#token);
    this.#token = token;
    if (!isBack) return;
    const from = this.#from ?? now;
    const lines = log.slice(from.seen).map(sentence);
    const said = chat.filter(({ number }) => number >= from.heard).map(chatLine);
    if (lines.length <= LINES_IN_SIGHT && said.length === 0) return;
    this.#from = from;
    const talk = said.length > 0 && h("ul", {}, said);
    patch(
      this.element,
      h(
        "header",
        {},
        h("h2", {}, "While you were away"),
        button("Caught up", () => this.putAway(), "primary"),
      ),
      h("div", { tabindex: 0, role: "group", "aria-label": "What you missed" }, talk, lines),
    );
  }

  putAway() {
    this.#from = undefined;
    this.element.replaceChildren();
  }
}

/**
 * Remembers how many lines there are now, and gives how many there were. A first visit missed none.
 * @param {string} key
 * @param {number} count
 */
function advance(key, count) {
  const before = Number(recall(key) || count);
  remember(key, String(count));
  return before;
}
