// The players: who is awaited until when, and substitutes, nicknames and reminders.

import { button, classes, counted, h, patch } from "standoff/kit/dom.js";
import { closeSheet, confirmFirst, notify, openSheet } from "standoff/kit/overlay.js";
import { dropdown, field, form } from "../common/fields.js";
import { copyable } from "./clipboard.js";

/** @import { DeskClient } from "./client.js" */
/** @import { Player } from "./types.js" */

/** @type {[string, string][]} */
const PLAY_MODES = [
  ["post", "By post"],
  ["browser", "In a browser"],
  ["bot", "Bot"],
];
const MINUTE_MS = 60_000;

/** @param {number} deadline */
function timeLeft(deadline) {
  const minutes = Math.round(Math.abs(deadline * 1000 - Date.now()) / MINUTE_MS);
  const hours = Math.round(minutes / 60);
  const long = hours < 48 ? counted(hours, "hour") : counted(Math.round(hours / 24), "day");
  return `${minutes < 90 ? counted(minutes, "minute") : long} ${isLate(deadline) ? "late" : "left"}`;
}

/** @param {number | null} deadline */
function isLate(deadline) {
  return deadline !== null && deadline * 1000 < Date.now();
}

/** @param {DeskClient} client */
export function playersPane(client) {
  const element = h("section", { class: "paper pane players", "aria-labelledby": "players-title" });

  /** @param {Player} player */
  function row(player) {
    const { seat, name, plays, awaited, out, deadline, nicknames, orders, held } = player;
    const notes = [
      PLAY_MODES.find(([mode]) => mode === plays)?.[1],
      nicknames.length > 0 && `also ${nicknames.join(", ")}`,
      orders.length > 0 && counted(orders.length, "standing order"),
      held.length > 0 && "a post is paused",
    ];
    const badge = classes({ badge: true, fresh: true, late: isLate(deadline) });
    const manage = () => showTools(client, seat);
    return h(
      "li",
      { class: classes({ out }) },
      h("b", {}, seat + 1),
      h("span", {}, h("bdi", {}, name), h("small", {}, notes.filter(Boolean).join(" · "))),
      out && h("span", { class: "badge" }, "Out"),
      awaited && h("span", { class: badge }, deadline ? timeLeft(deadline) : "Awaited"),
      !client.desk.over && button("Manage", manage, "", { "aria-label": `Manage ${name}` }),
    );
  }

  function draw() {
    const { players, reminder } = client.desk;
    const remind = () => openSheet("A reminder", copyable(client.desk.reminder, "the reminder"));
    patch(
      element,
      h(
        "header",
        {},
        h("h2", { id: "players-title" }, "Players"),
        reminder.length > 0 && button("Write a reminder", remind),
      ),
      h("ol", {}, players.map(row)),
    );
  }
  client.listeners.add(draw);
  setInterval(draw, MINUTE_MS);
  return element;
}

/**
 * @param {DeskClient} client
 * @param {number} seat
 */
function showTools(client, seat) {
  const player = client.desk.players[seat];
  if (!player) return;
  const { name, plays, awaited, nicknames, orders, held } = player;

  /** @param {object} params */
  async function nickname(params) {
    await client.change("desk/nickname", { player: name, ...params });
    closeSheet();
    showTools(client, seat);
  }
  /** @param {(name: string) => string} value */
  async function substitute(value) {
    const params = { player: name, name: value("name").trim() || null, plays: value("plays") };
    await client.substitute(params);
    closeSheet();
  }
  const botMove = () =>
    confirmFirst(
      "Let a bot move",
      `A bot plays for ${name} until the game waits for someone else. Everyone is told.`,
      () => client.changeOrNotify("desk/bot-move", { player: name }),
    );
  const forget = (/** @type {string} */ text) => () =>
    nickname({ nickname: text, on: false }).catch((error) => notify(error.message));

  openSheet(
    name,
    orders.length > 0 && h("p", {}, h("b", {}, "Secret standing orders: "), orders.join("; ")),
    held.length > 0 && h("p", {}, h("b", {}, "Waiting for an answer: "), held.join("; ")),
    awaited && button("Let a bot move for them", botMove),
    h("h3", {}, "Nicknames"),
    nicknames.map((text) => button(`Forget “${text}”`, forget(text))),
    form(
      "Add the nickname",
      (value) => nickname({ nickname: value("nickname") }),
      field(`Posts also call ${name}`, h("input", { name: "nickname", autocomplete: "off" })),
    ),
    h("h3", {}, "Substitute"),
    form(
      "Change the seat",
      substitute,
      h(
        "div",
        { class: "pairs" },
        field("New player", h("input", { name: "name", autocomplete: "off", placeholder: name })),
        field("Plays", dropdown("plays", PLAY_MODES, plays)),
      ),
      h("small", {}, "Everyone is told. Any old link to the seat stops working."),
    ),
  );
}
