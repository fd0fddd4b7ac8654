// How to play, for someone who has never seen the game.

import { picture, portrait } from "./pieces.js";

/** @type {import("../../../server/web/types.js").Guide} */
export function guide({ activation }) {
  return [
    {
      art: picture("loot"),
      title: "Get the Loot, or outlast them",
      text: "Be the last gang standing, or search the red Treasure Spots and carry the Loot off any edge of the table.",
    },
    {
      art: picture("joker"),
      title: "The cards say who acts",
      text:
        activation === "fate"
          ? "Each figure has a card in the Fate deck, and takes one action when it turns up. The Joker reshuffles them all."
          : "You hold a card for each figure. Choose who goes next: they take one action when the countdown reaches your highest card.",
    },
    {
      art: picture("barrel"),
      title: "Tap the ground to move",
      text: "Figures go in a straight line, as far as the dice allow. Tap a barrel or a crate to get behind it. Drag and pinch to look around.",
    },
    {
      art: portrait({ name: "", class: "gunman", weapon: "pistol", side: 0 }),
      title: "Tap an enemy to shoot",
      text: "You see the odds before you fire. Every 6 hits, and one hit can kill, so get close, get behind them, and keep in cover.",
    },
  ];
}
