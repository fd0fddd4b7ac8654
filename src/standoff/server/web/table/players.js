// The player list, the scoreboard across games, and the host's actions on each player.

import { button, classes, counted, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { confirmFirst, liveSheet, openSheet, sheetButton } from "standoff/kit/overlay.js";
import { levelTiles } from "../common/setup-form.js";
import { reissueLink } from "./seat-link.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { Person, TableInfo } from "standoff/kit/types.js" */
/** @import { TableClient } from "./client.js" */

/** @param {Person} person */
function isPerson(person) {
  return !(person.bot || person.free || person.by_post);
}

/**
 * @param {TableClient} client
 * @param {Person} person
 * @param {Child} [last] In place of the host's button.
 */
export function playerRow(client, person, last) {
  const notes = Object.entries({
    you: person.you,
    host: person.host,
    [`${client.info.level} bot`]: person.bot,
    free: person.free && !last,
    "by post": person.by_post,
    "bot playing": person.stand_in,
    away: isPerson(person) && !person.here && !person.you,
  }).flatMap(([note, holds]) => (holds ? [note] : []));
  const managed = client.isHost && isPerson(person) && !person.you;
  const openTools = () => liveSheet(() => showHostTools(client, person));
  return h(
    "li",
    { class: classes({ empty: person.free, you: person.you }) },
    h("bdi", {}, person.name),
    h("small", {}, notes.join(" · ")),
    person.wins > 0 && h("b", { class: "wins" }, icon("cup"), counted(person.wins, "win")),
    managed ? button("Manage", openTools, "", { "aria-label": `Manage ${person.name}` }) : last,
  );
}

/** @param {TableClient} client */
export function showPlayers(client) {
  liveSheet(() => {
    const rows = client.info.people.map((person) => playerRow(client, person));
    openSheet("The players", moderatorNote(client.info), h("ul", { class: "player-list" }, rows));
  });
}

/** @param {TableClient} client */
export function botsField(client) {
  return levelTiles(client.info.level, (bot) => client.requestAsHost("bots", { bot }));
}

/** @param {TableInfo} info */
export function moderatorNote({ moderator }) {
  const words = `Moderated by ${moderator}, who sees every secret.`;
  return moderator ? h("p", { class: "note moderated" }, words) : null;
}

/** @param {number} count */
export function waitingForSeats(count) {
  return count === 1 ? "Someone is waiting for a seat." : `${count} people are waiting for a seat.`;
}

/**
 * Everyone, and any bot that has won, best first.
 * @param {TableInfo} info
 */
export function scoreboard(info) {
  const ranked = info.people
    .filter((person) => !person.bot || person.wins)
    .toSorted((a, b) => b.wins - a.wins);
  const items = ranked.map(({ name, wins }) =>
    h("li", {}, h("bdi", { class: "truncated" }, name), " ", h("b", {}, wins)),
  );
  return h("ol", { class: "scoreboard", "aria-label": "Wins tonight" }, items);
}

/**
 * @param {TableClient} client
 * @param {Person} person
 * @param {boolean} on
 */
export function setStandIn(client, { place, you }, on) {
  return client.request(`people/${place}/stand-in`, { on }, you ? client.token : client.hostToken);
}

/**
 * @param {TableClient} client
 * @param {Person} chosen
 */
function showHostTools(client, chosen) {
  const person = client.info.people.find(({ place }) => place === chosen.place) ?? chosen;
  const { name, place, stand_in } = person;
  const playing = client.info.status === "playing";
  /** @type {(label: string, warning: string, action: () => unknown) => HTMLElement} */
  const confirmed = (label, warning, action) =>
    button(label, () => confirmFirst(label, warning, action));
  const hostAction = (/** @type {string} */ route) => () =>
    client.requestAsHost(`people/${place}/${route}`);
  openSheet(
    name,
    playing &&
      (stand_in || client.presence.mayStandInFor(person)) &&
      sheetButton(stand_in ? "Stop the bot" : "Let a bot stand in", () =>
        setStandIn(client, person, !stand_in),
      ),
    confirmed(
      "Make a new seat link",
      `For a lost phone. ${name}'s old link stops working, and everyone is told.`,
      () => reissueLink(client, person),
    ),
    confirmed(
      "Hand over the table",
      `${name} becomes the host, and you stop being one.`,
      hostAction("host"),
    ),
    confirmed(
      "Remove from the table",
      playing ? `A bot takes ${name}'s seat for good.` : `${name} loses the seat.`,
      hostAction("remove"),
    ),
  );
}
