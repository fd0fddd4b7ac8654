// Before the game: the invitation, who has come, and the host's start button.

import { call, reason } from "./api.js";
import { button, classes, h } from "./kit/dom.js";
import { notify } from "./kit/overlay.js";
import { recall, remember } from "./memory.js";
import { changedRules } from "./rules-form.js";

/** @import { About, Game, Guest } from "./types.js" */

export function nameField() {
  const input = { name: "name", autocomplete: "nickname", value: recall("name") };
  return h("label", { class: "field" }, "Your name", h("input", input));
}

/**
 * @param {string} tableId
 * @param {string} name
 */
export async function join(tableId, name) {
  const { token } = await call(`tables/${tableId}/seats`, { body: { name } });
  remember(`seat:${tableId}`, token);
  remember("name", name);
}

let joining = false;

/**
 * @param {About} table
 * @param {Game} game
 * @param {() => void} onJoined
 */
export function lobby(table, game, onJoined) {
  /** @param {string} name */
  async function sit(name) {
    if (joining) return;
    joining = true;
    notify("");
    await join(table.id, name).then(onJoined, (error) => notify(reason(error)));
    joining = false;
  }

  const seated = table.people.some((guest) => guest.you);
  const unnamed = table.from_roster ? 0 : table.players - table.people.length;
  const empty = unnamed + table.people.filter((guest) => guest.free).length;
  const host = recall(`host:${table.id}`);
  return h(
    "section",
    { class: "paper panel lobby" },
    h("h1", {}, `${game.title}, ${table.players} seats`),
    h("p", { class: "trouble" }, recall(`warnings:${table.id}`)),
    h("div", {}, changedRules(game, table.changed_rules)),
    h("div", {}, !seated && unnamed > 0 && joinForm(sit)),
    h(
      "ul",
      { class: "guests", "aria-label": "Seats" },
      table.people.map((guest) => guestRow(guest, seated ? null : sit)),
      Array.from({ length: unnamed }, () => h("li", { class: "empty" }, "Empty seat")),
    ),
    invitation(table),
    host ? startButton(table, host, empty) : h("p", { class: "note" }, waitingNote(seated, empty)),
  );
}

/**
 * @param {boolean} seated
 * @param {number} empty
 */
function waitingNote(seated, empty) {
  if (seated) return "You're in. The host will start the game.";
  return empty ? "Take a seat, or stay to watch." : "The table is full, but you can stay to watch.";
}

/** @param {(name: string) => void} sit */
function joinForm(sit) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    sit(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")));
  };
  const submit = h("button", { type: "submit", class: "button primary" }, "Join");
  return h("form", { class: "row", onsubmit }, nameField(), submit);
}

/**
 * @param {Guest} guest
 * @param {((name: string) => void) | null} sit
 */
function guestRow(guest, sit) {
  return h(
    "li",
    { class: classes({ empty: guest.free, you: guest.you }) },
    h("bdi", {}, guest.name),
    guest.you && h("small", {}, "you"),
    guest.free && (sit ? button("That's me", () => sit(guest.name)) : h("small", {}, "free")),
  );
}

/** @param {About} table */
function invitation(table) {
  // An address that reached the server from another machine is known to work; localhost is not.
  const local = /^(localhost|127\.|0\.0\.0\.0|\[::1\])/.test(location.hostname);
  const link = table.phones_can_join || local ? table.invite : location.href;
  return h(
    "div",
    {},
    h(
      "div",
      { class: "row" },
      h(
        "label",
        { class: "field" },
        "Send friends this link",
        h("input", { id: "invite", readonly: true, value: link }),
      ),
      button("Copy", copyInvite),
    ),
    local &&
      !table.phones_can_join &&
      h(
        "small",
        {},
        "Phones cannot join: this link works on this computer only. Connect it to your network, ",
        "and start the server with ",
        h("code", {}, "--host 0.0.0.0"),
        ".",
      ),
  );
}

async function copyInvite() {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("invite"));
  input.select();
  // Plain HTTP on a home network has no clipboard API, but the old command works there.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  notify(copied || document.execCommand("copy") ? "Link copied." : "Copy the selected link.");
}

/**
 * @param {About} table
 * @param {string} token
 * @param {number} empty
 */
function startButton(table, token, empty) {
  const start = () =>
    call(`tables/${table.id}/start`, { body: {}, token }).catch((error) => notify(reason(error)));
  const bots = empty === 1 ? "1 bot" : `${empty} bots`;
  return button(empty ? `Start with ${bots}` : "Start", start, "primary");
}
