// The lastcard board. It draws the view, and offers the options that it is sent.

import { stillHeld } from "standoff/kit/cards.js";
import { Frame } from "standoff/kit/frame.js";
import { corner } from "./dock.js";
import { animate } from "./effects.js";
import { felt } from "./ring.js";

export { soundOf } from "./effects.js";
export { guide } from "./guide.js";

/** @import { Board, Line, SecretsOf } from "standoff/kit/types.js" */
/** @import { Glossary, Intent, Scene, Table } from "./types.js" */

const LINES_OF_GRACE = 8;

/**
 * @param {HTMLElement} root
 * @param {Glossary} glossary
 * @param {(move: string) => void} play
 * @returns {Board}
 */
export function mount(root, glossary, play) {
  const frame = new Frame(root);

  /** @type {Intent | undefined} */
  let kept;
  let keptFor = "";

  /**
   * @param {Table} table
   * @param {Line[]} log
   */
  function draw(table, log) {
    const hand = table.view.players[table.seat ?? -1]?.hand ?? [];
    // Someone who has only just arrived is not told of rounds that ended before.
    kept ??= { picked: [], suit: null, calling: false, roundsSeen: table.view.past_rounds.length };
    const intent = kept;
    const moment = JSON.stringify([hand, table.prompt]);
    if (moment !== keptFor) {
      intent.picked = [];
      intent.suit = null;
      // The call lasts through a draw, and ends with the turn.
      intent.calling &&= table.prompt !== null && Boolean(table.view.steps[0]?.opened);
    }
    keptFor = moment;
    // Nobody taps a TV, so for a spectator a round's result goes once the next is under way.
    const dealt = log.findLastIndex(({ event }) => event.kind === "round");
    if (table.seat === null && log.length - dealt > LINES_OF_GRACE) {
      intent.roundsSeen = table.view.past_rounds.length;
    }

    /** @type {Scene} */
    const scene = {
      table,
      glossary,
      hand,
      intent,
      play,
      intend(change) {
        Object.assign(intent, change);
        draw(table, log);
      },
    };
    frame.draw(table, log, felt(scene), corner(scene, log));
  }

  return {
    show(table, log, fresh) {
      draw(table, log);
      frame.animate(log, fresh, (effects, lines) => animate(effects, lines, glossary));
    },
  };
}

/** @type {SecretsOf<Table["view"]>} */
export function secretsOf(seat, { players }) {
  return stillHeld(players[seat]?.hand);
}
