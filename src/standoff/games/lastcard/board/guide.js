// How to play, for someone who has never seen the game.

import { picture, pip } from "./pieces.js";

/** @type {import("standoff/kit/types.js").Guide} */
export function guide({ neighbours, catchers }) {
  const near = neighbours === false ? "" : ", or a number one above or below";
  const who = catchers === "next" ? "the next player" : "anyone";
  return [
    {
      art: picture("cup"),
      title: "Empty your hand first",
      text: "That wins the round, and whoever wins the most rounds takes the game.",
    },
    {
      art: pip({ icon: "horseshoe", colour: "blue" }),
      title: "Follow the top card",
      text: `Play its suit or its number${near}. Cards of one number can go down together. With no play, draw.`,
    },
    {
      art: picture("bandit"),
      title: "Picture cards make trouble",
      text: "They do things like naming a suit or skipping a rival. Tap any card to read it.",
    },
    {
      art: picture("jester"),
      title: "Call your last card",
      text: `Press “Last Card!” before the play that leaves you one. If you forget, ${who} can catch you.`,
    },
  ];
}
