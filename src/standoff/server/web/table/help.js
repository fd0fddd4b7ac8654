// How to play, the whole rules, and the list of every legal move.

import { button, capitalised, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { openSheet, questionSheet, sheetButton } from "standoff/kit/overlay.js";
import { recall, remember } from "standoff/kit/storage.js";
import { cardList, packTitle } from "../common/pack-cards.js";
import { changedRules } from "../common/rules-form.js";

/** @import { TableClient } from "./client.js" */

/** @param {TableClient} client */
function guideSteps({ module, info }) {
  const items = (module.guide?.(info.changed_rules) ?? []).map(({ art, title, text }) =>
    h("li", {}, h("span", { class: "guide-icon" }, art), h("p", {}, h("b", {}, title), text)),
  );
  return h("ol", { class: "guide" }, items);
}

/** @param {TableClient} client */
export function showGuide(client) {
  const { game, info } = client;
  remember(`guide:${game.id}`, "seen");
  openSheet(
    `How to play ${game.title}`,
    guideSteps(client),
    changedRules(game, info.changed_rules),
    cardsButton(client),
    h("p", { class: "tip" }, icon("hint"), "Stuck? Hint, at the top, suggests moves."),
    sheetButton("Got it", () => {}, "primary pinned"),
  );
}

/**
 * A host in the lobby is busy showing the code, so theirs waits for the start.
 * @param {TableClient} client
 */
export function showGuideOnFirstVisit(client) {
  const { me, info, game, module, isHost } = client;
  const goodTime = info.status === "playing" || (info.status === "lobby" && !isHost);
  if (me && goodTime && module.guide && !recall(`guide:${game.id}`)) showGuide(client);
}

// The only Trusted Types policy that the content security policy allows. It is for the rules page,
// which holds nothing that a user wrote.
const RULES_POLICY = Reflect.get(window, "trustedTypes")?.createPolicy("rules", {
  createHTML: String,
});

/** @param {TableClient} client */
export function showRules(client) {
  const { game, info } = client;
  const page = h("article", { class: "rules" });
  page.innerHTML = RULES_POLICY?.createHTML(game.rules_html) ?? game.rules_html;
  page.querySelector("h1")?.remove();
  openSheet(
    `${game.title}: the rules`,
    changedRules(game, info.changed_rules),
    guideSteps(client),
    page,
    game.pack && h("section", { class: "rules" }, h("h2", {}, "The pack"), packPage(client)),
  );
}

/** @param {TableClient} client */
function packPage({ game: { id, pack } }) {
  return pack && [packTitle(pack), cardList(id, pack)];
}

/** @param {TableClient} client */
export function cardsButton(client) {
  const show = () => openSheet(`${client.game.title}: the cards`, packPage(client));
  return client.game.pack && button("See the cards", show);
}

/** @param {TableClient} client */
export function showMoves(client) {
  const { options, blanks, prompt } = client.table;
  const moves = options.map(({ text, label }) =>
    sheetButton(capitalised(label), () => client.play(text, prompt)),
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
