// How to play, for someone who has never seen the game.

import { likeness, picture, sprite } from "./pieces.js";

/** @type {import("standoff/kit/types.js").Guide} */
export function guide({ activation, fragile_aim, safe_ducking }) {
  const hidden = safe_ducking ? "out of all sight" : "unseen from that side";
  const lasts = fragile_aim
    ? "while you only shoot at that target"
    : "until you move, are wounded or lose sight of the target";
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
          : "You hold a card for each figure. Choose who goes next: they take one action when the countdown reaches your highest card. The Joker goes when you say.",
    },
    {
      art: picture("barrel"),
      title: "Tap the ground to move",
      text: `Figures go straight, as far as the dice allow. Tap a crate to get behind it, then your figure to duck back, ${hidden}. Drag and pinch to look around.`,
    },
    {
      art: likeness(0, [sprite("stetson"), sprite("revolver")]),
      title: "Tap an enemy to shoot",
      text: `You see the odds first. Every 6 hits, and one hit can kill, so get close and keep in cover. An aim adds dice ${lasts}.`,
    },
  ];
}
