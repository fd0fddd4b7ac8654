// Cards fly, shells are shown, and hits are called out.

import { h } from "standoff/kit/dom.js";
import { card, picture, shell } from "./pieces.js";

/** @import { Effects } from "standoff/kit/effects.js" */
/** @import { Line } from "standoff/kit/types.js" */
/** @import { Glossary, Shell } from "./types.js" */

const SHOT_MS = 1100;
const SHELL_MS = 1500;

/**
 * @param {Effects} effects
 * @param {Line[]} lines
 * @param {Glossary} glossary
 * @param {number | null} me
 */
export function animate(effects, lines, glossary, me) {
  for (const { event } of lines) {
    const { kind, seat } = event;
    if (kind === "played") effects.fly(card(event.item, glossary), seat, event.target);
    else if (kind === "stole") effects.fly(card(event.item, glossary), event.target, seat);
    else if (kind === "swapped") effects.fly(card(null, glossary), event.target, seat);
    else if (kind === "dropped") effects.fly(card(event.item, glossary), seat, null);
    else if (kind === "recovered") effects.fly(card(event.item, glossary), null, seat);
    else if (kind === "fired") effects.pop(report(event.live), null, SHOT_MS, 150);
    else if (kind === "ejected") showShell(effects, event.shell, "Ejected");
    else if (kind === "added") showShell(effects, event.shell, "Added");
    else if (kind === "peeked" || kind === "shown") {
      showShell(effects, event.shell, event.place ? `Shell ${event.place + 1}` : "Next");
    } else if (kind === "hurt") effects.hit(seat, `−${event.amount}`);
    else if (kind === "healed") effects.call(seat, `+${event.amount}`, "good");
    else if (kind === "blocked") effects.call(seat, "Blocked!", "plain");
    else if (kind === "died") later(effects, "Dead", "grave", seat);
    else if (kind === "missed_turn") later(effects, "Misses a turn", "grave", seat);
    else if (kind === "overtime") later(effects, "No more items", "plain", null);
    else if (kind === "loaded") later(effects, "Reloaded", "plain", null);
    else if (kind === "turn" && event.extra) effects.call(seat, "Extra Turn", "good");
    if (kind === "hurt" && seat === me) jolt(effects.tabletop);
  }
}

/** @param {boolean} live */
function report(live) {
  const style = `report ${live ? "bang" : "click"}`;
  return h(
    "span",
    { class: style },
    live && picture("blast"),
    h("b", {}, live ? "BANG!" : "click"),
  );
}

/**
 * @param {Effects} effects
 * @param {Shell} face
 * @param {string} which
 */
function showShell(effects, face, which) {
  const piece = h("span", { class: "shown" }, shell(face), h("b", {}, `${which}: ${face}`));
  effects.pop(piece, null, SHELL_MS, 0);
}

/**
 * A call that waits until the one before it, in the same place, has been read.
 * @param {Effects} effects
 * @param {string} words
 * @param {"plain" | "grave"} mood
 * @param {number | null} at
 */
function later(effects, words, mood, at) {
  effects.pop(h("span"), at, 0, 700);
  effects.call(at, words, mood);
}

/** @param {HTMLElement} tabletop */
function jolt(tabletop) {
  const frames = [0, -7, 6, -3, 0].map((down) => ({ translate: `0 ${down}px` }));
  tabletop.querySelector(".ring")?.animate(frames, 280);
}

/** @type {Record<string, import("standoff/kit/sound.js").Sound>} */
const SOUNDS = {
  played: "card",
  stole: "card",
  swapped: "card",
  dropped: "card",
  recovered: "card",
  added: "click",
  loaded: "dice",
  ejected: "click",
  blocked: "miss",
  hurt: "hit",
  healed: "heal",
  died: "death",
};

/** @type {import("standoff/kit/types.js").SoundOf} */
export function soundOf({ kind, live }) {
  if (kind === "fired") return live ? "shot" : "click";
  return SOUNDS[kind];
}
