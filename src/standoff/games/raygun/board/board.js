// The raygun board. It draws the view, and offers the options that it is sent.

import { Frame } from "../../../server/web/kit/frame.js";
import { arena } from "./arena.js";
import { Beams } from "./beams.js";
import { corner } from "./dock.js";
import { animate, COUNTDOWN_MS, countDown } from "./effects.js";

/** @import { Board, Line } from "../../../server/web/types.js" */
/** @import { Glossary, Table } from "./types.js" */

// The table shows these anyway, and ten of them would push the payout out of the latest news.
const ROUTINE = ["round", "dealt", "chose", "ready"];
const RECENT = 40;

/**
 * @param {HTMLElement} root
 * @param {Glossary} glossary
 * @param {(move: string) => void} play
 * @returns {Board}
 */
export function mount(root, glossary, play) {
  const frame = new Frame(root);
  const beams = new Beams(root);

  /** @type {{table: Table, log: Line[]} | null} */
  let shown = null;
  /** @type {{table: Table, log: Line[], fresh: number} | null} What a countdown is keeping back. */
  let held = null;
  let countdown = Promise.resolve();

  /**
   * @param {Table} table
   * @param {Line[]} log
   */
  function draw(table, log, phase = table.result ? "over" : (table.view.steps.at(-1)?.step ?? "")) {
    const over = phase === "over" && table.result?.finished;
    const aftermath = phase === "pick" || over ? table.view.last_round : null;
    const scene = { table, glossary, play, phase, aftermath };
    const news = log.slice(-RECENT).filter(({ event }) => !ROUTINE.includes(event.kind));
    frame.draw(table, news, arena(scene), corner(scene, log));
    beams.show(scene, frame.effects() !== null);
  }

  /**
   * @param {Table} table
   * @param {Line[]} log
   * @param {number} fresh
   */
  function reveal(table, log, fresh) {
    shown = { table, log: [...log] };
    draw(table, log);
    const effects = frame.effects();
    if (effects) animate(effects, log.slice(log.length - fresh), glossary);
  }

  function endCountdown() {
    if (held) reveal(held.table, held.log, held.fresh);
    held = null;
  }

  return {
    show(table, log, fresh) {
      const effects = frame.effects();
      const fired = log.slice(log.length - fresh).some(({ event }) => event.kind === "fired");
      if (held) {
        held = { table, log, fresh: held.fresh + fresh };
      } else if (fired && effects && shown) {
        // The game has moved on already. Only this screen stays on the locked targets a moment.
        held = { table, log, fresh };
        draw({ ...shown.table, prompt: null, options: [], waiting: [] }, shown.log, "countdown");
        countDown(effects);
        countdown = new Promise((done) => setTimeout(done, COUNTDOWN_MS)).then(endCountdown);
      } else {
        reveal(table, log, fresh);
      }
      return countdown;
    },
  };
}
