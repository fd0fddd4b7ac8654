// How to play, for someone who has never seen the game.

import { picture } from "./pieces.js";

/** @type {import("standoff/kit/types.js").Guide} */
export function guide() {
  return [
    {
      art: picture("chip"),
      title: "Be the last gang with $100",
      text: "You have three Outlaws, A, B and C. Each has a purse and a secret speed. A gang with less than $100 is out.",
    },
    {
      art: picture("sleeve"),
      title: "Play a hand of poker",
      text: "Your two cards and the one in the middle are your hand. Bet, call or fold, with the purse that is marked in black.",
    },
    {
      art: picture("bandana"),
      title: "Then the dealer may rob someone",
      text: "The victim pays half, or fights: speed plus a die, and the loser dies. You are shown the odds.",
    },
    {
      art: picture("sheriff"),
      title: "Robbers are Wanted",
      text: "When the middle card matches an Outlaw's Wanted card, a Sheriff comes to duel. Buy Rewards to tilt the odds.",
    },
  ];
}
