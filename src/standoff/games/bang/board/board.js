// The bang board. It draws the view, and offers the options that it is sent.

import { h, patch } from "../../../server/web/kit/dom.js";
import { dock } from "./dock.js";
import { animate } from "./effects.js";
import { heldBy } from "./pieces.js";
import { ring } from "./ring.js";

/** @import { Board, Line } from "../../../server/web/types.js" */
/** @import { Glossary, Scene, Table } from "./types.js" */

const LINES_SHOWN = 3;

/**
 * @param {HTMLElement} root
 * @param {Glossary} glossary
 * @param {(move: string) => void} play
 * @returns {Board}
 */
export function mount(root, glossary, play) {
  const layer = h("div", { class: "effects", "aria-hidden": true });
  const board = h("div", { class: "bang" });
  root.append(board, layer);

  /** @type {number | null} */
  let chosenIndex = null;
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
    if (among !== chosenAmong) chosenIndex = null;
    chosenAmong = among;

    const one = held[chosenIndex ?? -1];
    /** @type {Scene} */
    const scene = {
      table,
      glossary,
      play,
      chosen: one && chosenIndex !== null ? { ...one, index: chosenIndex } : null,
      choose(index) {
        chosenIndex = index;
        draw(table, log);
      },
    };
    const latest = log.slice(-LINES_SHOWN).map(({ text }) => h("p", {}, text));
    patch(
      board,
      h("div", { class: "felt" }, ring(scene)),
      h("div", { class: "latest", role: "status" }, !table.result && latest),
      dock(scene, log),
    );
    board.dataset.prompt = String(table.prompt ?? "");
  }

  return {
    show(table, log, fresh) {
      draw(table, log);
      animate(board, layer, log.slice(log.length - fresh), glossary);
    },
  };
}
