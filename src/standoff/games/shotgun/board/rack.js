// The magazine as the viewer knows it: the shells in order, the counts, and the odds.

import { classes, h } from "standoff/kit/dom.js";
import { picture, shell } from "./pieces.js";
import { showMagazine } from "./sheets.js";

/** @import { Scene, View } from "./types.js" */

/** @param {Scene} scene */
export function rack(scene) {
  const { view } = scene.table;
  const shells = [
    ...view.spent.map((face) => shell(face, "spent")),
    ...view.shells.map((face, place) => shell(face, classes({ next: place === 0 }))),
  ];
  return h(
    "button",
    { class: "rack", onclick: () => showMagazine(scene) },
    h(
      "span",
      { class: "counts-left" },
      h("span", {}, shell("live"), h("b", {}, view.live_left), " live "),
      h("span", {}, shell("blank"), h("b", {}, view.blanks_left), " blank "),
    ),
    h("span", { class: "odds" }, odds(view)),
    h("span", { class: "shells" }, shells),
  );
}

/** @param {View} view */
function odds({ live_odds: [live, among], inverted }) {
  const label = inverted ? [picture("inverter"), "Inverted: "] : ["Next shot: "];
  if (among > 1) return [...label, h("b", {}, `${Math.round((100 * live) / among)}% live`)];
  return [...label, h("b", { class: live ? "sure live" : "sure blank" }, live ? "LIVE" : "BLANK")];
}
