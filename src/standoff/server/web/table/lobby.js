// Before the game: the invitation, who has come, and the host's start button.

import { button, capitalised, counted, h, patch } from "standoff/kit/dom.js";
import { recall } from "standoff/kit/memory.js";
import { reason } from "../api.js";
import { changedRules } from "../rules-form.js";
import { clockInWords, cover, nameField } from "../setup.js";
import { takeSeat } from "../tokens.js";
import { showGuide } from "./help.js";
import { invitation, loopbackWarning, poster } from "./invitation.js";
import { botsField, guestRow, waitingForSeats } from "./people.js";
import { sealButton } from "./seal.js";
import { tvLink } from "./tv.js";

/** @import { Sitting } from "./sitting.js" */

export class Lobby {
  element = h("div", { class: "waiting-room" });
  #joining = false;
  #refusal = "";

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  show() {
    const { about, game, me, tv, hosting, id } = this.sitting;
    const unnamed = about.from_roster ? 0 : about.players - about.people.length;
    const empty = unnamed + about.people.filter((guest) => guest.free).length;
    const mayStart = about.number > 1 ? this.sitting.inCharge : hosting;
    const awaited = mayStart && empty > 0 && about.latecomers > 0;
    const maySit = !me && !tv;
    const rows = about.people.map((guest) => {
      const claim = maySit && guest.free && button("That's me", () => this.#sit(guest.name));
      return guestRow(this.sitting, guest, claim);
    });
    const night = about.number > 1 ? `Game ${about.number} · ` : "";
    const bots = empty ? ` · ${capitalised(about.level)} bots` : "";
    const billing = h(
      "header",
      { class: "billing" },
      cover(game.id),
      h(
        "div",
        {},
        h("h1", {}, game.title),
        h("p", {}, `${night}${about.players} seats · ${clockInWords(about.clock)}${bots}`),
        changedRules(game, about.changed_rules),
      ),
    );
    // Every part keeps its place, empty or not, so that a name being typed survives a redraw.
    const seats = h(
      "div",
      { class: "seating" },
      h("p", { class: "trouble" }, recall(`warnings:${id}`)),
      h("div", {}, maySit && unnamed > 0 && this.#joinForm()),
      h("p", { class: "trouble refusal", role: "alert" }, !me && this.#refusal),
      h("div", {}, !mayStart && h("p", { class: "note" }, this.#waitingNote(empty))),
      h(
        "ul",
        { class: "guests", "aria-label": "Seats" },
        rows,
        Array.from({ length: unnamed }, () => h("li", { class: "empty" }, "Empty seat")),
      ),
      h("div", {}, awaited && h("p", { class: "note" }, waitingForSeats(about.latecomers))),
      h("div", {}, mayStart && empty > 0 && botsField(this.sitting)),
      mayStart && this.#startButton(empty),
    );
    const ways = tv ? [poster(about), loopbackWarning(about)] : invitation(about);
    const invite = h("div", { class: "invitation" }, ways);
    const more = h(
      "footer",
      {},
      !tv && [button("How to play", () => showGuide(this.sitting)), tvLink(this.sitting)],
      sealButton(this.sitting),
    );
    const parts = hosting || tv ? [invite, seats] : [seats, invite];
    patch(this.element, h("section", { class: "paper panel lobby" }, billing, parts, more));
    // A button that has been pressed no longer follows its attribute.
    for (const radio of this.element.querySelectorAll("input"))
      radio.checked = radio.defaultChecked;
  }

  /** @param {string} name */
  async #sit(name) {
    if (this.#joining) return;
    const { id, hosting, reconnect } = this.sitting;
    this.#joining = true;
    this.#refusal = "";
    await takeSeat(id, name, hosting).then(reconnect, (error) => {
      this.#refusal = reason(error);
    });
    this.#joining = false;
    this.show();
  }

  #joinForm() {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#sit(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")));
    };
    const style = this.sitting.hosting ? "button" : "button primary";
    const submit = h("button", { type: "submit", class: style }, "Join");
    return h("form", { class: "row", onsubmit }, nameField(), submit);
  }

  /** @param {number} empty */
  #waitingNote(empty) {
    const { me, tv, about } = this.sitting;
    const host = about.people.find((guest) => guest.host)?.name ?? "The host";
    if (me || tv) return `${me ? "You're in. " : ""}${host} will start the game.`;
    return empty
      ? "Take a seat, or stay to watch."
      : "The table is full, but you can stay to watch.";
  }

  /** @param {number} empty */
  #startButton(empty) {
    const label = empty ? `Start with ${counted(empty, "bot")}` : "Start";
    return button(label, () => this.sitting.askAsHost("start"), "primary start");
  }
}
