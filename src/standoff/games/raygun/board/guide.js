// How to play, for someone who has never seen the game.

import { picture } from "./pieces.js";

/** @type {import("standoff/kit/types.js").Guide} */
export function guide({ abilities, folders_share }) {
  const steps = [
    {
      art: picture("shield"),
      title: "Be the last one left",
      text: "A hit costs a shield, and a round costs a crystal. You are out if you are hit with no shield, or run out of crystals.",
    },
    {
      art: picture("tractor-beam"),
      title: "Pick a secret weapon",
      text: "Power attacks and the deflector defends: a deflector of 6 stops up to 6,000 kW. If two players aim at each other, the higher power hits.",
    },
    {
      art: picture("parasol"),
      title: "Everyone aims at once",
      text: "Tap a player. All can see it, so bluff and switch. Press Ready when your aim is final.",
    },
    {
      art: picture("crystal"),
      title: "Stay or fold",
      text: folders_share
        ? "Folding is safe. Whoever is not hit shares the pot, folders too."
        : "Folding is safe, and wins nothing. Whoever stays and is not hit shares the pot.",
    },
  ];
  const negating = {
    art: picture("mirror-ball"),
    title: "Weapons have tricks",
    text: "You are told what each would do. Allow it, or pay a crystal to negate it.",
  };
  return abilities === false ? steps : [...steps, negating];
}
