// The shotgun board. It draws the view, and offers the options that it is sent.

import { stillHeld } from "standoff/kit/cards.js";
import { Frame } from "standoff/kit/frame.js";
import { Suspense } from "standoff/kit/suspense.js";
import { corner } from "./dock.js";
import { animate } from "./effects.js";
import { isPlacing, optionFor, ownHand } from "./offers.js";
import { rack } from "./rack.js";
import { felt, swingGun } from "./ring.js";
import { showPlayer } from "./sheets.js";

export { soundOf } from "./effects.js";
export { guide } from "./guide.js";

/** @import { Board, Line, SecretsOf } from "standoff/kit/types.js" */
/** @import { Choice, Glossary, Scene, Table } from "./types.js" */

// Less than a bot's usual wait, so that the table never falls behind.
const SUSPENSE_MS = 850;

/**
 * @param {HTMLElement} root
 * @param {Glossary} glossary
 * @param {(move: string) => void} play
 * @returns {Board}
 */
export function mount(root, glossary, play) {
  const frame = new Frame(root);
  const suspense = new Suspense(SUSPENSE_MS, "the shot", (lines) => {
    draw();
    const effects = frame.effects();
    if (effects) animate(effects, lines, glossary, suspense.shown().table.seat);
  });

  /** @type {Choice} */
  let choice = {};
  /** @type {number | null} */
  let chosenAt = null;

  /** @returns {Scene} */
  function scene() {
    const { table, shot } = suspense.shown();
    const trigger = shot && { seat: shot.seat, target: shot.target };
    return { table, glossary, choice, trigger, play, tapCard, tapSeat };
  }

  function draw() {
    const { table, log } = suspense.shown();
    if (table.prompt !== chosenAt || ownHand(table)[choice.index ?? -1] !== choice.item)
      choice = {};
    chosenAt = table.prompt;
    const now = scene();
    frame.draw(table, headlines(log), felt(now), corner(now, log), !table.result && rack(now));
    swingGun(root, now, log);
  }

  /** @param {Choice} next */
  function choose(next) {
    choice = next;
    draw();
  }

  /**
   * A tap ends the suspense, and then counts for the table as it really is.
   * @param {number} index
   * @param {string} item
   */
  function tapCard(index, item) {
    suspense.end();
    const hand = ownHand(scene().table);
    const at = hand[index] === item ? index : hand.indexOf(item);
    choose(at === choice.index ? {} : { index: at, item });
  }

  /** @param {number} seat */
  function tapSeat(seat) {
    suspense.end();
    const now = scene();
    if (isPlacing(now)) {
      // A wrong target is sent too, so that the refusal says why it is wrong.
      play(`play ${choice.item} on ${seat + 1}`);
    } else if (choice.target !== seat && optionFor(now.table, "fire", undefined, seat)) {
      choose({ target: seat });
    } else {
      showPlayer(now, seat);
    }
  }

  return { show: (table, log, fresh) => suspense.take(table, log, fresh, !!frame.effects()) };
}

/**
 * A phone has room for a few lines, and the routine of the next turn would push the shot out.
 * @param {Line[]} log
 */
function headlines(log) {
  return log.filter(({ event: { kind, extra } }) => {
    return kind === "turn" ? extra : kind !== "drew" && kind !== "reshuffled";
  });
}

/** @type {SecretsOf<Table["view"]>} */
export function secretsOf(seat, { hands }) {
  return stillHeld(hands[seat]);
}
