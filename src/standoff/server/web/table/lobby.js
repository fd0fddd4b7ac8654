// Before the game: the invitation, who has come, and the host's start button.

import { button, capitalised, counted, h, patch } from "standoff/kit/dom.js";
import { recall } from "standoff/kit/storage.js";
import { errorMessage } from "../common/api.js";
import { changedRules } from "../common/rules-form.js";
import { formatClock, gameHeader, nameField } from "../common/setup-form.js";
import { takeSeat } from "../common/tokens.js";
import { fingerprintButton } from "./fair-shuffle.js";
import { cardsButton, showGuide } from "./help.js";
import { invitation, loopbackWarning, qrAndCode } from "./invitation.js";
import { botsField, playerRow, waitingForSeats } from "./players.js";
import { tvLink } from "./tv.js";

/** @import { TableClient } from "./client.js" */

export class Lobby {
  element = h("div", { class: "lobby-scroller" });
  #joining = false;
  #error = "";

  /** @param {TableClient} client */
  constructor(client) {
    this.client = client;
  }

  show() {
    const { info, game, me, tv, isHost, id } = this.client;
    const unnamed = info.from_roster ? 0 : info.players - info.people.length;
    const empty = unnamed + info.people.filter((person) => person.free).length;
    const mayStart = info.number > 1 ? this.client.canActAsHost : isHost;
    const mayJoin = !me && !tv;
    const rows = info.people.map((person) => {
      const claim = mayJoin && person.free && button("That's me", () => this.#join(person.name));
      return playerRow(this.client, person, claim);
    });
    const gameNumber = info.number > 1 ? `Game ${info.number} · ` : "";
    const bots = empty ? ` · ${capitalised(info.level)} bots` : "";
    const header = gameHeader(
      game,
      h("h1", {}, game.title),
      h("p", {}, `${gameNumber}${info.players} seats · ${formatClock(info.clock)}${bots}`),
      changedRules(game, info.changed_rules),
    );
    // Every part keeps its place, empty or not, so that a name being typed survives a redraw.
    const seats = h(
      "div",
      { class: "lobby-seats" },
      h("p", { class: "error" }, recall(`warnings:${id}`)),
      h("div", {}, mayJoin && unnamed > 0 && this.#joinForm()),
      h("p", { class: "error form-error", role: "alert" }, !me && this.#error),
      h("div", {}, !mayStart && h("p", { class: "note" }, this.#waitingNote(empty))),
      h(
        "ul",
        { class: "player-list", "aria-label": "Seats" },
        rows,
        Array.from({ length: unnamed }, () => h("li", { class: "empty" }, "Empty seat")),
      ),
      h("div", {}, mayStart && empty > 0 && botsField(this.client)),
      mayStart && this.#startBar(empty),
    );
    const links = tv ? [qrAndCode(info), loopbackWarning(info)] : invitation(info);
    const invite = h("div", { class: "invitation" }, links);
    const footer = h(
      "footer",
      {},
      !tv && [
        button("How to play", () => showGuide(this.client)),
        cardsButton(this.client),
        tvLink(this.client),
      ],
      fingerprintButton(this.client),
    );
    const parts = isHost || tv ? [invite, seats] : [seats, invite];
    patch(this.element, h("section", { class: "paper panel lobby" }, header, parts, footer));
    // A button that has been pressed no longer follows its attribute.
    for (const radio of this.element.querySelectorAll("input"))
      radio.checked = radio.defaultChecked;
  }

  /** @param {string} name */
  async #join(name) {
    if (this.#joining) return;
    const { id, isHost, reconnect } = this.client;
    this.#joining = true;
    this.#error = "";
    await takeSeat(id, name, isHost).then(reconnect, (error) => {
      this.#error = errorMessage(error);
    });
    this.#joining = false;
    this.show();
  }

  #joinForm() {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#join(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")));
    };
    const style = this.client.isHost ? "button" : "button primary";
    const submit = h("button", { type: "submit", class: style }, "Join");
    return h("form", { class: "row", onsubmit }, nameField(), submit);
  }

  /** @param {number} empty */
  #waitingNote(empty) {
    const { me, tv, info } = this.client;
    const host = info.people.find((person) => person.host)?.name ?? "The host";
    if (me || tv) return `${me ? "You're in. " : ""}${host} will start the game.`;
    return empty
      ? "Take a seat, or stay to watch."
      : "The table is full, but you can stay to watch.";
  }

  /** @param {number} empty */
  #startBar(empty) {
    const { latecomers } = this.client.info;
    const label = empty ? `Start with ${counted(empty, "bot")}` : "Start";
    return h(
      "div",
      { class: "start-bar" },
      h("p", { class: "note" }, empty > 0 && latecomers > 0 && waitingForSeats(latecomers)),
      button(label, () => this.client.requestAsHost("start"), "primary"),
    );
  }
}
