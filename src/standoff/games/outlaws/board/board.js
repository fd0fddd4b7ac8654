// The outlaws board. It draws the view, and offers the options that it is sent.

import { Frame } from "standoff/kit/frame.js";
import { corner } from "./dock.js";
import { animate } from "./effects.js";
import { felt } from "./felt.js";
import { syncInputs } from "./pieces.js";

export { soundOf } from "./effects.js";
export { guide } from "./guide.js";

/** @import { Board, Line, SecretsOf } from "standoff/kit/types.js" */
/** @import { Draft, Glossary, Scene, Table } from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {Glossary} glossary
 * @param {(move: string) => void} play
 * @returns {Board}
 */
export function mount(root, glossary, play) {
  const frame = new Frame(root);

  /** @type {Draft} */
  let draft = {};
  /** @type {number | null} */
  let draftFor = null;

  /**
   * @param {Table} table
   * @param {Line[]} log
   */
  function draw(table, log) {
    if (table.prompt !== draftFor) draft = {};
    draftFor = table.prompt;
    const roundBegan = log.findLastIndex(({ event }) => event.kind === "turn");
    /** @type {Scene} */
    const scene = {
      table,
      events: log.slice(roundBegan + 1).map(({ event }) => event),
      glossary,
      play,
      draft,
      redraft(changes) {
        draft = { ...draft, ...changes };
        draw(table, log);
      },
    };
    frame.draw(table, log, felt(scene), corner(scene, log));
    syncInputs(root);
    return scene;
  }

  return {
    show(table, log, fresh) {
      const scene = draw(table, log);
      frame.animate(log, fresh, (effects, lines) => animate(effects, lines, scene));
    },
  };
}

/** @type {SecretsOf<Table["view"]>} */
export function secretsOf(seat, { gangs }, events) {
  const speeds = gangs[seat]?.outlaws.map(({ speed }) => speed) ?? [];
  const names = gangs[seat]?.outlaws.flatMap(({ name }) => name ?? []) ?? [];
  const rewards = events.flatMap(
    (event) => (event.kind === "bought" && event.seat === seat && event.reward) || [],
  );
  return [
    names.length > 0 && names.join(", "),
    `Speeds ${speeds.join(", ")}`,
    rewards.length > 0 && `Bought ${rewards.join(", ")}`,
  ];
}
