// The bang board. It draws the view, and offers the options that it is sent.

import { Frame } from "standoff/kit/frame.js";
import { corner } from "./dock.js";
import { animate, listenFor } from "./effects.js";
import { heldBy } from "./pieces.js";
import { felt } from "./ring.js";

export { soundOf } from "./effects.js";
export { guide } from "./guide.js";

/** @import { Board, Line } from "standoff/kit/types.js" */
/** @import { Glossary, Scene, SentGlossary, Table } from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {SentGlossary} sent
 * @param {(move: string) => void} play
 * @returns {Board}
 */
export function mount(root, sent, play) {
  const frame = new Frame(root);
  /** @type {Glossary} */
  const glossary = {
    ...sent,
    cards: new Map(sent.cards.map((one) => [one.name, one])),
    characters: new Map(sent.characters.map((one) => [one.name, one])),
    effects: new Map(sent.effects.map((one) => [one.key, one])),
  };
  listenFor(glossary);

  /** @type {number | null} */
  let chosenIndex = null;
  /** @type {string | null} */
  let ability = null;
  let chosenAmong = "";

  /**
   * @param {Table} table
   * @param {Line[]} log
   */
  function draw(table, log) {
    const me = table.seat === null ? undefined : table.view.players[table.seat];
    const held = me && !table.result ? heldBy(me) : [];
    // A card stays picked up until the hand or the question changes.
    const among = JSON.stringify([held, table.prompt]);
    if (among !== chosenAmong) chosenIndex = ability = null;
    chosenAmong = among;

    const one = held[chosenIndex ?? -1];
    /** @type {Scene} */
    const scene = {
      table,
      glossary,
      play,
      chosen: one && chosenIndex !== null ? { ...one, index: chosenIndex } : null,
      choose(index) {
        [chosenIndex, ability] = [index, null];
        draw(table, log);
      },
      ability,
      aim(source) {
        [chosenIndex, ability] = [null, source];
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
