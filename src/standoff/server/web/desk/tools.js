// The moderator's dialogs: correct, rewind and settings.

import { h } from "standoff/kit/dom.js";
import { closeSheet, openSheet, sheetButton } from "standoff/kit/overlay.js";
import { dropdown, field, form, textBox } from "../common/fields.js";
import { clockField, levelTiles } from "../common/setup-form.js";
import { copyable } from "./clipboard.js";
import { PreviewPane } from "./preview.js";

/** @import { DeskClient } from "./client.js" */

const HOUR = 3600;
const CLOCKS = [12, 24, 48, 72, 168].map((hours) => hours * HOUR);

/** @type {[string, string][]} */
export const FORMATS = [
  ["plain", "Plain text"],
  ["bbcode", "BBCode (phpBB)"],
  ["markdown", "Markdown (Discourse)"],
  ["discord", "Discord"],
];

/** @param {number | null} chosen */
export function deadlineField(chosen) {
  const help = "Players are told the deadline. What happens when it passes is up to you.";
  return clockField(chosen, CLOCKS, help);
}

/** @param {DeskClient} client */
export function showCorrection(client) {
  const { roster, players } = client.desk;
  const box = textBox("text", 12);
  box.value = roster ?? "";
  /** @type {[string, string][]} */
  const names = players.map(({ name }) => [name, `Start ${name}'s turn`]);
  const turn = dropdown("turn", [["", "Leave it"], ...names]);
  const before = box.value.split("\n");
  /** @type {[string, string][]} */
  const roleOptions = [...new Set(players.map(({ role }) => role ?? ""))]
    .sort()
    .map((one) => [one, one]);
  const roles = players.map((one) => ({
    ...one,
    choice: dropdown("role", roleOptions, one.role ?? ""),
  }));

  function request() {
    // Lines that were left alone are not sent, so they cannot undo a move made in the meantime.
    const lines = box.value.split("\n");
    const deckAt = (/** @type {string[]} */ all) => all.findIndex((line) => /^deck/i.test(line));
    const cut = deckAt(lines) < 0 ? lines.length : deckAt(lines);
    const deck = lines.slice(cut).join("\n");
    const edited = lines.slice(0, cut).map((line) => (before.includes(line) ? "" : line));
    const text = [...edited, deck === before.slice(deckAt(before)).join("\n") ? "" : deck].join(
      "\n",
    );
    const changedRoles = roles.filter(({ role, choice }) => choice.value !== role);
    if (!text.trim() && !turn.value && changedRoles.length === 0) return null;
    const given = Object.fromEntries(changedRoles.map(({ name, choice }) => [name, choice.value]));
    return { route: "desk/correction", body: { text, turn: turn.value || null, roles: given } };
  }
  const previewPane = new PreviewPane(client, request, closeSheet);
  box.oninput = turn.onchange = () => previewPane.changed();
  for (const { choice } of roles) choice.onchange = turn.onchange;
  const menus = roles.map(({ name, choice }) => field(`${name}'s role`, choice));
  const help = "Edit what is wrong. Everyone is told what changed, but for hidden cards and roles.";
  openSheet(
    "Correct the game",
    field("Roster and deck", box, help),
    h("details", {}, h("summary", {}, "Secret roles"), h("div", { class: "pairs" }, menus)),
    field("The turn", turn),
    previewPane.element,
  );
}

/** @param {DeskClient} client */
export function showRewind(client) {
  const { deeds } = client.desk;
  const last = deeds.at(-1)?.step;
  const rows = deeds
    .toReversed()
    .map(({ step, by, text }) =>
      h(
        "label",
        {},
        h("input", { type: "radio", name: "step", value: step, checked: step === last }),
        h("span", {}, h("b", {}, by), h("small", {}, text)),
      ),
    );
  /** @param {(name: string) => string} value */
  const send = (value) =>
    client.change("desk/rewind", { step: Number(value("step")), last }).then(closeSheet);
  const choices = h("div", { class: "choices history" }, rows);
  openSheet(
    "Rewind",
    last === undefined
      ? h("p", {}, "Nothing has been played yet.")
      : form(
          "Take it back",
          send,
          h("fieldset", {}, h("legend", {}, "Take back all from here on"), choices),
          h("small", {}, "Everyone is told. No card is reshuffled, and no die is rolled again."),
        ),
  );
}

/** @param {DeskClient} client */
export function showSettings(client) {
  const { id, limit, usual_limit, clock, level, paused, over } = client.desk;
  const placeholder = usual_limit?.toLocaleString("en") ?? "None";
  const length = h("input", { name: "limit", type: "number", value: limit, placeholder });
  const restart = h("input", { type: "checkbox" });

  /** @param {(name: string) => string} value */
  async function send(value) {
    const chosen = Number(value("clock")) || null;
    const timing = (chosen !== clock || restart.checked) && { clock: chosen };
    await client.change("desk/settings", { limit: Number(value("limit")) || null, ...timing });
    if (!over && value("bot") !== level) await client.change("bots", { bot: value("bot") });
    closeSheet();
  }
  const link = new URL(`?desk=${id}#key=${client.token}`, location.href).href;
  const pause = () => client.changeOrNotify("pause", { on: !paused });
  openSheet(
    "Settings",
    form(
      "Save",
      send,
      field("Characters in one post", length, "A longer message is split into parts."),
      deadlineField(clock),
      h("label", { class: "check" }, restart, "Give those awaited their full time again"),
      !over && levelTiles(level),
    ),
    !over && sheetButton(paused ? "Resume the game" : "Pause the game", pause),
    h("h3", {}, "This desk on another device"),
    h("small", {}, "Keep this link somewhere safe. Whoever has it sees every secret."),
    copyable([link], "the desk's link", { folded: true, isCopied: () => true }),
  );
}
