// How to play, for someone who has never seen the game.

import { picture } from "./pieces.js";

/** @type {import("standoff/kit/types.js").Guide} */
export function guide({ misses, pack }) {
  const healing = pack
    ? "Your pack may have other names for these: see Rules."
    : "A Beer gives a life back.";
  return [
    {
      art: picture("Sheriff"),
      title: "Your role is your goal",
      text: "Outlaws want the Sheriff dead, and Deputies guard the Sheriff. The Renegade wants to be the last one alive. Only the Sheriff is known: tap your own seat to check yours.",
    },
    {
      art: picture("shoot"),
      title: "Play cards, but only one Shoot",
      text: "You draw two cards a turn. Tap a card to read it, then tap a lit seat or the gold button. End your turn with no more cards than lives.",
    },
    {
      art: picture("gun-3"),
      title: "Mind the distance",
      text: "Without a gun you reach only the seats beside you. Each seat shows how far away it is.",
    },
    {
      art: picture("miss"),
      title: "Stay alive",
      text:
        misses === "live"
          ? `Keep a Miss in your hand, and you can dodge a shot with it. ${healing}`
          : `A Miss in your hand does nothing. Float it on your turn, and it stops the next shot at you. ${healing}`,
    },
  ];
}
