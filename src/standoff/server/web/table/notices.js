// What holds the table up and what to do about it, and what a player missed while away.

import { button, h, patch } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { recall, remember } from "../memory.js";
import { sentence } from "./log.js";
import { standIn } from "./people.js";

/** @import { Child } from "../kit/dom.js" */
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

/** The log lines that came while this browser was asleep, cut off or closed. */
export class Missed {
  element = h("section", { class: "paper missed", "aria-label": "While you were away" });
  /** @type {number | null} */
  #prompt = null;

  /**
   * @param {Sitting} sitting
   * @param {import("../connection.js").News} news
   */
  show({ id, tv, me }, { log, first, table }) {
    if (tv || !me || document.hidden) return;
    // Once the player has moved, they have caught up.
    if (this.#prompt !== null && table.prompt !== this.#prompt) this.putAway();
    this.#prompt = table.prompt;
    const seen = recall(`seen:${id}`);
    remember(`seen:${id}`, String(log.length));
    if (!first || !seen || log.length - Number(seen) <= LINES_IN_SIGHT) return;
    const lines = log.slice(Number(seen)).map(sentence);
    patch(
      this.element,
      h(
        "header",
        {},
        h("h2", {}, "While you were away"),
        button("Caught up", () => this.putAway(), "primary"),
      ),
      h("div", { tabindex: 0, role: "group", "aria-label": "What you missed" }, lines),
    );
  }

  putAway() {
    this.element.replaceChildren();
  }
}
