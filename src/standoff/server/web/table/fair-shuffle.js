// The shuffle key's fingerprint at the start, and the key itself at the end.

import { h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { openSheet } from "standoff/kit/overlay.js";

/** @import { TableClient } from "./client.js" */

const DIGITS_SHOWN = 16;

/** @param {TableClient} client */
export function fingerprintButton(client) {
  const onclick = () => openSheet("A fair shuffle", shuffleProof(client));
  const start = h("code", {}, client.info.fingerprint.slice(0, DIGITS_SHOWN));
  return h("button", { class: "fingerprint", onclick }, icon("seal"), "Shuffle ", start);
}

/** @param {TableClient} client */
export function shuffleProof({ info: { id, game, fingerprint, key } }) {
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
      { class: "shuffle-proof" },
      [h("dt", {}, "Fingerprint"), h("dd", {}, fingerprint)],
      key && [h("dt", {}, "Key"), h("dd", {}, key)],
    ),
    key && h("a", record, "Download the record"),
    key &&
      h(
        "small",
        { class: "shuffle-proof" },
        "To check every outcome: ",
        h(
          "code",
          {},
          `standoff verify ${file} --fingerprint ${fingerprint.slice(0, DIGITS_SHOWN)}`,
        ),
      ),
  ];
}
