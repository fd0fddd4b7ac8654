// The raygun board. It draws the view, and offers the options that it is sent.

import { Frame } from "standoff/kit/frame.js";
import { Suspense } from "standoff/kit/suspense.js";
import { arena } from "./arena.js";
import { Beams } from "./beams.js";
import { corner } from "./dock.js";
import { animate, COUNTDOWN_MS, countDown } from "./effects.js";

export { soundOf } from "./effects.js";
export { guide } from "./guide.js";

/** @import { Board, Line, SecretsOf } from "standoff/kit/types.js" */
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

  const suspense = new Suspense(COUNTDOWN_MS, "the whole move", (lines) => {
    const { table, log, shot } = suspense.shown();
    draw(table, log, shot && "countdown");
    const effects = frame.effects();
    if (effects && shot) countDown(effects);
    else if (effects) animate(effects, lines, glossary);
  });
  root.addEventListener("click", () => {
    if (!suspense.shown().shot) return;
    frame.dropEffects();
    suspense.end();
  });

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

  return { show: (table, log, fresh) => suspense.take(table, log, fresh, !!frame.effects()) };
}

/** @type {SecretsOf<Table["view"]>} */
export function secretsOf(_seat, _view, events) {
  const picks = events.flatMap(
    ({ kind, move }) => (kind === "chose" && move?.match(/^pick (.+)/)?.[1]) || [],
  );
  return [picks.length > 0 && `Round by round: ${picks.join(", ")}`];
}
