// How to play, the whole rules, and the list of every legal move.

import { capitalised, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { recall, remember } from "standoff/kit/memory.js";
import { openSheet, questionSheet, sheetButton } from "standoff/kit/overlay.js";
import { changedRules } from "../rules-form.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
function steps({ module, about }) {
  const items = (module.guide?.(about.changed_rules) ?? []).map(({ art, title, text }) =>
    h("li", {}, h("span", { class: "medal" }, art), h("p", {}, h("b", {}, title), text)),
  );
  return h("ol", { class: "guide" }, items);
}

/** @param {Sitting} sitting */
export function showGuide(sitting) {
  const { game, about } = sitting;
  remember(`guide:${game.id}`, "seen");
  openSheet(
    `How to play ${game.title}`,
    steps(sitting),
    changedRules(game, about.changed_rules),
    h("p", { class: "tip" }, icon("hint"), "Stuck? Hint, at the top, suggests moves."),
    sheetButton("Got it", () => {}, "primary onward"),
  );
}

/**
 * A host in the lobby is busy showing the code, so theirs waits for the start.
 * @param {Sitting} sitting
 */
export function guideFirstTimer(sitting) {
  const { me, about, game, module, hosting } = sitting;
  const moment = about.status === "playing" || (about.status === "lobby" && !hosting);
  if (me && moment && module.guide && !recall(`guide:${game.id}`)) showGuide(sitting);
}

// The one place that takes markup: our own rules page, which holds nothing that a user wrote.
// The content security policy allows no other.
const OWN_MARKUP = Reflect.get(window, "trustedTypes")?.createPolicy("rules", {
  createHTML: String,
});

/** @param {Sitting} sitting */
export function showRules(sitting) {
  const { game, about } = sitting;
  const page = h("article", { class: "rules" });
  page.innerHTML = OWN_MARKUP?.createHTML(game.rules_html) ?? game.rules_html;
  page.querySelector("h1")?.remove();
  openSheet(
    `${game.title}: the rules`,
    changedRules(game, about.changed_rules),
    steps(sitting),
    page,
  );
}

/** @param {Sitting} sitting */
export function showMoves(sitting) {
  const { options, blanks, prompt } = sitting.table;
  const moves = options.map(({ text, label }) =>
    sheetButton(capitalised(label), () => sitting.play(text, prompt)),
  );
  questionSheet(
    "What you can do",
    moves.length ? h("div", { class: "moves" }, moves) : h("p", {}, "It is not your move."),
    blanks.length > 0 &&
      h("small", {}, "These are samples: the table itself lets you choose exactly."),
  );
}

export function focusDock() {
  /** @type {HTMLElement | null} */ (document.querySelector(".dock"))?.focus();
}
