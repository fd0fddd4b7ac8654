// Closer looks, and choices that need more room than the dock has.

import { entry, pickable, spread } from "standoff/kit/cards.js";
import { capitalised, h } from "standoff/kit/dom.js";
import { closeSheet, openSheet, questionSheet, sheetButton } from "standoff/kit/overlay.js";
import { healings } from "./offers.js";
import { card, handOf, heldBy, heldName, lives, picture, portrait } from "./pieces.js";

/** @import { Glossary, Option, Player, Scene } from "./types.js" */

/**
 * @param {string} title
 * @param {(string | null)[]} cards
 * @param {Glossary} glossary
 */
function cardList(title, cards, glossary) {
  const rows = [...new Set(cards)].map((name) => {
    const count = cards.filter((other) => other === name).length;
    const help = name === null ? "Hidden from you." : glossary.cards.get(name)?.help;
    const label = (name ?? "Face down") + (count > 1 ? ` × ${count}` : "");
    return entry(card(name, glossary), label, help);
  });
  return rows.length > 0 && [h("h3", {}, title), ...rows];
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} seat
 */
export function showPlayer({ table, glossary }, player, seat) {
  const { character, role } = player;
  const distance = player.distance === null ? "" : ` · distance ${player.distance} from you`;
  openSheet(
    table.view.names[seat] ?? "",
    h(
      "p",
      { class: "facts" },
      lives(player),
      player.alive ? `Seat ${seat + 1} · range ${player.range}${distance}` : "Dead",
    ),
    character &&
      entry(portrait(character, glossary), character, glossary.characters.get(character)?.help),
    role
      ? entry(picture(role), role, glossary.roles[role])
      : entry(picture("secret"), "Secret role", "It is shown when this player dies."),
    cardList("In play", player.in_play, glossary),
    cardList("Floating", player.floats, glossary),
    cardList("In hand", handOf(player), glossary),
  );
}

/**
 * @param {string} title
 * @param {string} note
 * @param {string[]} cards
 * @param {Glossary} glossary
 */
export function showPile(title, note, cards, glossary) {
  const faces = cards.map((name) => card(name, glossary));
  openSheet(title, h("p", {}, note), spread(faces));
}

/**
 * Which of a player's cards to take, or which of a card's uses on that player.
 * @param {Scene} scene
 * @param {Option[]} options
 */
export function chooseAt({ table, glossary, play }, options) {
  const places = { "in play": "In play", floating: "Floating", hand: "In hand" };
  const groups = Object.entries(places).flatMap(([place, title]) => {
    const buttons = options
      .filter(({ move }) => move.place === place)
      .map(({ text, label, move }) => {
        const onclick = () => {
          closeSheet();
          play(text);
        };
        const face = card(move.loot ?? null, glossary, place === "floating");
        return pickable(face, { label, onclick });
      });
    return buttons.length ? [h("h3", {}, title), spread(buttons)] : [];
  });
  const others = options
    .filter(({ move }) => !move.place)
    .map(({ text, label }) => sheetButton(capitalised(label), () => play(text), "primary"));
  const { verb, target } = options.find(({ move }) => move.place)?.move ?? {};
  const effect = glossary.effects.get(table.view.steps.at(-1)?.effect ?? "");
  const whose = `which of ${table.view.names[target ?? 0]}'s cards?`;
  const title = groups.length ? `${capitalised(verb ?? effect?.do ?? "take")} ${whose}` : "How?";
  questionSheet(title, groups, others);
}

/**
 * Which cards to heal with.
 * @param {Scene} scene
 * @param {Player} me
 * @param {number[]} picked Places among the cards that the player holds.
 */
export function chooseHealing(scene, me, picked = []) {
  const held = heldBy(me);
  const cost = healings(scene.table)[0]?.move.cards?.length ?? 2;
  const pair = held.filter((_, index) => picked.includes(index)).map(heldName);
  const option = healings(scene.table).find(
    ({ move }) => JSON.stringify(move.cards?.map(heldName).sort()) === JSON.stringify(pair.sort()),
  );
  const cards = held.map((one, index) => {
    const pressed = picked.includes(index);
    const next = pressed
      ? picked.filter((other) => other !== index)
      : [...picked, index].slice(-cost);
    const onclick = () => chooseHealing(scene, me, next);
    const face = card(one.card, scene.glossary, one.floating);
    return pickable(face, { label: heldName(one), pressed, onclick });
  });
  const heal = () => option && scene.play(option.text);
  const confirm = sheetButton(`Give ${cost > 1 ? "them" : "it"} up to heal`, heal, "primary");
  confirm.disabled = !option;
  questionSheet(cost > 1 ? "Pick two cards" : "Pick a card", spread(cards), confirm);
}
