// How to play, for someone who has never seen the game.

import { mark } from "standoff/kit/cards.js";
import { picture } from "./pieces.js";

/** @type {import("standoff/kit/types.js").Guide} */
export function guide({ items }) {
  const steps = [
    {
      art: mark("life"),
      title: "Be the last one alive",
      text: "The shotgun holds live shells and blanks, in a secret order. A live one hurts its target.",
    },
    {
      art: picture("blast"),
      title: "Every turn ends with a shot",
      text: "Tap a seat to aim, then fire. The rack under the table counts the shells, and gives you the odds.",
    },
    {
      art: picture("skull"),
      title: "Dare to aim at yourself",
      text: "If it is a blank, you get an Extra Turn. So fire at yourself when a blank is likely, and at a rival when it is not.",
    },
  ];
  const tricks = {
    art: picture("magnifying-glass"),
    title: "Cheat first",
    text: "Before you fire, spend your actions on items, which can tip the odds your way. Tap a card to read it.",
  };
  return items === false ? steps : [...steps, tricks];
}
