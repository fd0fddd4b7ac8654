// The shuffle key's fingerprint at the start, and the key itself at the end.

import { h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { openSheet } from "standoff/kit/overlay.js";

/** @import { Sitting } from "./sitting.js" */

const DIGITS_SHOWN = 16;

/** @param {Sitting} sitting */
export function sealButton(sitting) {
  const onclick = () => openSheet("A fair shuffle", seal(sitting));
  const start = h("code", {}, sitting.about.fingerprint.slice(0, DIGITS_SHOWN));
  return h("button", { type: "button", class: "seal", onclick }, icon("seal"), "Shuffle ", start);
}

/** @param {Sitting} sitting */
export function seal({ about: { id, game, fingerprint, key } }) {
  const file = `standoff-${game}-${id}.json`;
  const record = { class: "button", href: `api/tables/${id}/record`, download: file };
  return [
    h(
      "p",
      {},
      "Every shuffle and roll comes from one secret key, fixed before the game. ",
      key
        ? "Its fingerprint was on show from the start."
        : "The key is shown at the end, and must match this fingerprint.",
    ),
    h(
      "dl",
      { class: "digits" },
      [h("dt", {}, "Fingerprint"), h("dd", {}, fingerprint)],
      key && [h("dt", {}, "Key"), h("dd", {}, key)],
    ),
    key && h("a", record, "Download the record"),
    key &&
      h(
        "small",
        { class: "digits" },
        "To check every outcome: ",
        h(
          "code",
          {},
          `standoff verify ${file} --fingerprint ${fingerprint.slice(0, DIGITS_SHOWN)}`,
        ),
      ),
  ];
}
