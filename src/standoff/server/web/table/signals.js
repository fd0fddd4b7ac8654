// Telling the player what has happened without their looking: the tab's title, sound, a buzz,
// and a screen reader's voice.

import { announce } from "standoff/kit/overlay.js";
import { preferred } from "standoff/kit/preferences.js";
import { sound } from "standoff/kit/sound.js";

/** @import { Sound } from "standoff/kit/sound.js" */
/** @import { BoardModule, Line } from "standoff/kit/types.js" */
/** @import { Sitting } from "./sitting.js" */

const MOST_SOUNDS = 4;
const GAP_SECONDS = 0.22;
const BUZZ_MS = [90, 60, 90];

/** @param {Sound} name A sound of the table, which "my move only" leaves out. */
export function chime(name, delay = 0) {
  if (preferred("sound") === "everything") sound(name, delay);
}

/** @param {Sound} name A sound that calls this player, with a buzz. */
export function summon(name, delay = 0) {
  if (preferred("sound") !== "off") sound(name, delay);
  const allowed = navigator.userActivation?.hasBeenActive ?? true;
  if (allowed && preferred("vibration") === "on") navigator.vibrate?.(BUZZ_MS);
}

/**
 * @param {BoardModule} module
 * @param {Line[]} lines
 * @returns {number} The seconds until it is quiet again.
 */
export function soundOut({ soundOf }, lines) {
  const sounds = [...new Set(lines.flatMap(({ event }) => soundOf?.(event) ?? []))];
  const heard = sounds.slice(-MOST_SOUNDS);
  for (const [at, name] of heard.entries()) chime(name, at * GAP_SECONDS);
  return heard.length * GAP_SECONDS;
}

export class Signals {
  #due = false;
  /** @type {number | null} */
  #prompt = null;
  /** @type {string | undefined} */
  #status;
  /** @type {string | null | undefined} The night's next table, when this page was opened. */
  #next;

  /**
   * @param {Sitting} sitting
   * @param {Line[]} lines Those that have only just happened.
   */
  show({ table, about, game, module, me }, lines) {
    const due = table.prompt !== null && !about.paused && !me?.stand_in;
    const isLeft = about.next !== null && this.#next === null;
    const state = due ? "Your move!" : isLeft ? "Next game!" : about.paused && "Paused";
    document.title = [state, game.title, "Standoff"].filter(Boolean).join(" · ");

    const quiet = document.hidden ? 0 : soundOut(module, lines);
    if ((due || isLeft) && !this.#due) summon("turn", quiet);
    if (due && (table.prompt !== this.#prompt || !this.#due)) announce(textOf(".dock .prompt"));
    if (table.result && this.#status === "playing") {
      const lost = table.seat !== null && !table.result.winners.includes(table.seat);
      chime(lost ? "lose" : "win", quiet);
      announce(textOf(".ending h2"));
    }
    this.#due = due || isLeft;
    if (this.#next === undefined) this.#next = about.next;
    this.#prompt = table.prompt;
    this.#status = about.status;
  }
}

/** @param {string} selector */
function textOf(selector) {
  return document.querySelector(selector)?.textContent ?? "";
}
