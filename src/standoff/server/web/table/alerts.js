// Alerts for a player who is not looking: tab title, sound, vibration and screen reader.

import { announce } from "standoff/kit/overlay.js";
import { preferred } from "standoff/kit/preferences.js";
import { sound } from "standoff/kit/sound.js";

/** @import { Sound } from "standoff/kit/sound.js" */
/** @import { BoardModule, Line } from "standoff/kit/types.js" */
/** @import { TableClient } from "./client.js" */

const MAX_SOUNDS = 4;
const GAP_SECONDS = 0.22;
const VIBRATION_MS = [90, 60, 90];

/** @param {Sound} name Muted by the preference "my move only". */
export function playTableSound(name, delay = 0) {
  if (preferred("sound") === "everything") sound(name, delay);
}

/** @param {Sound} name A sound for this player's attention, with vibration. */
export function alertPlayer(name, delay = 0) {
  if (preferred("sound") !== "off") sound(name, delay);
  const allowed = navigator.userActivation?.hasBeenActive ?? true;
  if (allowed && preferred("vibration") === "on") navigator.vibrate?.(VIBRATION_MS);
}

/**
 * @param {BoardModule} module
 * @param {Line[]} lines
 * @returns {number} The seconds until it is quiet again.
 */
export function playEventSounds({ soundOf }, lines) {
  const sounds = [...new Set(lines.flatMap(({ event }) => soundOf?.(event) ?? []))];
  const played = sounds.slice(-MAX_SOUNDS);
  for (const [at, name] of played.entries()) playTableSound(name, at * GAP_SECONDS);
  return played.length * GAP_SECONDS;
}

export class Alerts {
  #alerted = false;
  /** @type {number | null} */
  #prompt = null;
  /** @type {string | undefined} */
  #status;
  /** @type {string | null | undefined} The next game's table, when this page was opened. */
  #next;

  /**
   * @param {TableClient} client
   * @param {Line[]} lines The new ones.
   */
  show({ table, info, game, module, me }, lines) {
    const myTurn = table.prompt !== null && !info.paused && !me?.stand_in;
    const leftBehind = info.next !== null && this.#next === null;
    const state = myTurn ? "Your move!" : leftBehind ? "Next game!" : info.paused && "Paused";
    document.title = [state, game.title, "Standoff"].filter(Boolean).join(" · ");

    const quiet = document.hidden ? 0 : playEventSounds(module, lines);
    if ((myTurn || leftBehind) && !this.#alerted) alertPlayer("turn", quiet);
    if (myTurn && (table.prompt !== this.#prompt || !this.#alerted))
      announce(textOf(".dock .prompt"));
    if (table.result && this.#status === "playing") {
      const lost = table.seat !== null && !table.result.winners.includes(table.seat);
      playTableSound(lost ? "lose" : "win", quiet);
      announce(textOf(".ending h2"));
    }
    this.#alerted = myTurn || leftBehind;
    if (this.#next === undefined) this.#next = info.next;
    this.#prompt = table.prompt;
    this.#status = info.status;
  }
}

/** @param {string} selector */
function textOf(selector) {
  return document.querySelector(selector)?.textContent ?? "";
}
