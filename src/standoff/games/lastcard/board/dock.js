// The player's own corner: what is being asked, the hand, and the buttons.

import { hand, pickable } from "standoff/kit/cards.js";
import { button, counted, h } from "standoff/kit/dom.js";
import { actions, aimHint, dock, ending, offer, watching } from "standoff/kit/frame.js";
import { canGoDown, optionOf, pickedCards, pickedPlays, tapCard } from "./offers.js";
import { card, factsOf, picture, pip, suitCalled } from "./pieces.js";
import { roundResult } from "./score.js";

/** @import { Line } from "standoff/kit/types.js" */
/** @import { Option, Scene } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Line[]} log
 */
export function corner(scene, log) {
  const { table, intent } = scene;
  if (table.result) {
    const wins = table.view.players.map((player) => player.wins);
    return ending(table, log, (seat) => ({
      art: Boolean(wins[seat]) && picture("cup"),
      note: counted(wins[seat] ?? 0, "round"),
    }));
  }
  if (table.view.past_rounds.length > intent.roundsSeen) return roundResult(scene);
  const seated = table.seat !== null;
  return dock(table, { prompt: prompt(scene) }, seated && [ownCards(scene), buttons(scene)]);
}

/** @param {Scene} scene */
function prompt(scene) {
  const { table } = scene;
  const { names, steps, catchers } = table.view;
  const picked = pickedCards(scene);
  const [first] = picked;
  if (catchers.length > 0) return missedCall(scene, steps.at(-1)?.seat ?? 0);
  if (picked.length > 1) {
    const top = pickedPlays(scene)[0]?.move.cards?.at(-1);
    const advice = top ? `The ${top} will be on top.` : "Add one that matches the discard.";
    return [h("b", {}, `A set of ${picked.length}.`), ` ${advice}`];
  }
  if (first) {
    const { name, help } = factsOf(first, scene.glossary).rank;
    return [h("b", {}, h("bdi", {}, name), ": "), help];
  }
  if (table.prompt === null) {
    const aside = table.seat === null && watching();
    return [h("b", {}, names[table.waiting[0] ?? 0]), " is playing…", aside];
  }
  const caught = optionOf(scene, "catch");
  if (caught) return missedCall(scene, caught.move.target ?? 0);
  return [h("b", {}, "Your turn."), ` ${advice(scene, Boolean(steps[0]?.opened))}`];
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function missedCall(scene, seat) {
  const { table, play } = scene;
  const who = seat === table.seat ? "You" : table.view.names[seat];
  const words = h("span", {}, h("b", {}, who), " did not call!");
  const caught = optionOf(scene, "catch");
  if (!caught) return [words, " Will anyone catch it?", table.seat === null && watching()];
  return h("span", { class: "catch" }, words, offer(caught, play, "danger", "Catch!"));
}

/**
 * @param {Scene} scene
 * @param {boolean} opened
 */
function advice(scene, opened) {
  const { owed } = scene.table.view;
  if (owed) return `${optionOf(scene, "play") ? "Pass the penalty on, or draw" : "Draw"} ${owed}.`;
  if (optionOf(scene, "pass")) return "You have no play, and nothing is left to draw.";
  if (optionOf(scene, "play")) return opened ? "Now play a card." : "Tap a card to play it.";
  if (opened) return "No play yet: draw again.";
  return optionOf(scene, "take") ? "Draw, or take the discard." : "Draw a card.";
}

/** @param {Scene} scene */
function ownCards(scene) {
  const { table, intent, glossary } = scene;
  const picked = pickedCards(scene);
  const taken = table.prompt === null ? null : table.view.steps[0]?.taken;
  const top = picked.length > 1 && pickedPlays(scene)[0]?.move.cards?.at(-1);
  const cards = scene.hand.map((name, place) => {
    const pressed = intent.picked.includes(place);
    const joins = picked.length > 0 && canGoDown(scene, [...picked, name]);
    const note = (joins && "add") || (name === top && "top") || (name === taken && "taken") || "";
    return pickable(card(name, glossary, note), {
      label: name,
      pressed,
      idle: table.prompt !== null && !canGoDown(scene, [name]),
      onclick: () => tapCard(scene, place),
    });
  });
  return hand(cards);
}

/** @param {Scene} scene */
function buttons(scene) {
  const { table, intent } = scene;
  if (table.prompt === null) return actions([]);
  const letGo = table.view.catchers.length > 0 && optionOf(scene, "pass");
  if (letGo) return actions([], offer(letGo, scene.play, "", "Let it go"));
  // It is there on every turn and looks no different when it is due: remembering is the game.
  const toggle = () => scene.intend({ calling: !intent.calling });
  const call = button("Last Card!", toggle, "shout", { "aria-pressed": intent.calling });
  return actions(intent.picked.length ? waysToPlay(scene) : otherMoves(scene), call);
}

/** @param {Scene} scene */
function waysToPlay(scene) {
  const cards = pickedCards(scene);
  const plays = pickedPlays(scene);
  const [first] = plays;
  if (!first) {
    const whyNot = button("Why can't I?", () => scene.play(`play ${cards.join(" and ")}`));
    const draw = optionOf(scene, "draw");
    return [whyNot, draw && offer(draw, scene.play, "")];
  }
  if (first.move.suit && scene.intent.suit === null) {
    const naming = plays.filter(({ move }) => move.target === first.move.target);
    return naming.map((option) => suitButton(scene, option));
  }
  if (first.move.target != null) return [aimHint()];
  return [offer(first, scene.play, "primary", cards.length > 1 ? `Play ${cards.length}` : "Play")];
}

/**
 * @param {Scene} scene
 * @param {Option} option
 */
function suitButton({ play, intend, glossary }, { text, move }) {
  const suit = move.suit ?? "";
  const choose = () => (move.target == null ? play(text) : intend({ suit }));
  const attributes = { "aria-label": `Name ${suit}`, title: suit };
  return button(pip(suitCalled(suit, glossary)), choose, "suit", attributes);
}

/** @param {Scene} scene */
function otherMoves(scene) {
  const { table, glossary, play } = scene;
  const style = optionOf(scene, "play") ? "" : "primary";
  const [draw, take, pass] = [
    optionOf(scene, "draw"),
    optionOf(scene, "take"),
    optionOf(scene, "pass"),
  ];
  const { rank, suit } = factsOf(table.view.discards.at(-1) ?? "", glossary);
  return [
    draw && offer(draw, play, style),
    take && button([h("span", {}, `Take ${rank.name}`), pip(suit)], () => play(take.text), "take"),
    pass && offer(pass, play),
  ];
}
