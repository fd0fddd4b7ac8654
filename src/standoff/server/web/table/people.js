// Who is at the table, the score for the night, and what the host can do about each of them.

import { button, classes, counted, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { confirmFirst, liveSheet, openSheet, sheetButton } from "standoff/kit/overlay.js";
import { levelTiles } from "../setup.js";
import { reissueLink } from "./seat-link.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { About, Guest } from "standoff/kit/types.js" */
/** @import { Sitting } from "./sitting.js" */

/** @param {Guest} guest */
function isPerson(guest) {
  return !(guest.bot || guest.free || guest.by_post);
}

/**
 * @param {Sitting} sitting
 * @param {Guest} guest
 * @param {Child} [last] In place of the host's button.
 */
export function guestRow(sitting, guest, last) {
  const notes = Object.entries({
    you: guest.you,
    host: guest.host,
    [`${sitting.about.level} bot`]: guest.bot,
    free: guest.free && !last,
    "by post": guest.by_post,
    "bot playing": guest.stand_in,
    away: isPerson(guest) && !guest.here && !guest.you,
  }).flatMap(([note, holds]) => (holds ? [note] : []));
  const managed = sitting.hosting && isPerson(guest) && !guest.you;
  const manage = { type: "button", class: "button", "aria-label": `Manage ${guest.name}` };
  const showTheirs = () => liveSheet(() => showTools(sitting, guest));
  return h(
    "li",
    { class: classes({ empty: guest.free, you: guest.you }) },
    h("bdi", {}, guest.name),
    h("small", {}, notes.join(" · ")),
    guest.wins > 0 && h("b", { class: "wins" }, icon("cup"), counted(guest.wins, "win")),
    managed ? h("button", { ...manage, onclick: showTheirs }, "Manage") : last,
  );
}

/** @param {Sitting} sitting */
export function showPeople(sitting) {
  liveSheet(() => {
    const rows = sitting.about.people.map((guest) => guestRow(sitting, guest));
    openSheet("The players", moderatorNote(sitting.about), h("ul", { class: "guests" }, rows));
  });
}

/** @param {Sitting} sitting */
export function botsField(sitting) {
  return levelTiles(sitting.about.level, (bot) => sitting.askAsHost("bots", { bot }));
}

/** @param {About} about */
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
 * @param {About} about
 */
export function nightScore(about) {
  const ranked = about.people
    .filter((guest) => !guest.bot || guest.wins)
    .toSorted((a, b) => b.wins - a.wins);
  const items = ranked.map(({ name, wins }) =>
    h("li", {}, h("bdi", {}, name), " ", h("b", {}, wins)),
  );
  return h("ol", { class: "night-score", "aria-label": "Wins tonight" }, items);
}

/**
 * @param {Sitting} sitting
 * @param {Guest} guest
 * @param {boolean} on
 */
export function standIn(sitting, { place, you }, on) {
  return sitting.ask(`people/${place}/stand-in`, { on }, you ? sitting.token : sitting.hostToken);
}

/**
 * @param {Sitting} sitting
 * @param {Guest} chosen
 */
function showTools(sitting, chosen) {
  const guest = sitting.about.people.find(({ place }) => place === chosen.place) ?? chosen;
  const { name, place, stand_in } = guest;
  const playing = sitting.about.status === "playing";
  /** @type {(label: string, warning: string, act: () => unknown) => HTMLElement} */
  const grave = (label, warning, act) => button(label, () => confirmFirst(label, warning, act));
  const deed = (/** @type {string} */ route) => () => sitting.askAsHost(`people/${place}/${route}`);
  openSheet(
    name,
    playing &&
      (stand_in || sitting.leavers.mayStandInFor(guest)) &&
      sheetButton(stand_in ? "Stop the bot" : "Let a bot stand in", () =>
        standIn(sitting, guest, !stand_in),
      ),
    grave(
      "Make a new seat link",
      `For a lost phone. ${name}'s old link stops working, and everyone is told.`,
      () => reissueLink(sitting, guest),
    ),
    grave("Hand over the table", `${name} becomes the host, and you stop being one.`, deed("host")),
    grave(
      "Remove from the table",
      playing ? `A bot takes ${name}'s seat for good.` : `${name} loses the seat.`,
      deed("remove"),
    ),
  );
}
