// Table talk. A line also shows over its speaker's seat, and an announcement as a notice.

import { boxIn, button, classes, h } from "standoff/kit/dom.js";
import { recall, remember } from "standoff/kit/memory.js";
import { announce, notify } from "standoff/kit/overlay.js";
import { following } from "./log.js";
import { chime } from "./signals.js";

/** @import { Said } from "standoff/kit/types.js" */
/** @import { Sitting } from "./sitting.js" */

const BUBBLE_MS = 4500;
const BUBBLE_WIDTH = 150;
const LINES_KEPT = 100;

export class Chat {
  lines = following(h("ul", { class: "talk", "aria-label": "Chat lines", tabindex: 0 }));
  bubbles = h("div", { class: "bubbles", "aria-hidden": true });
  #input = h("input", { "aria-label": "Say something", placeholder: "Say something" });
  #controls = h("div", { class: "say" });
  element = h("section", { class: "chat", "aria-label": "Chat" }, this.lines, this.#controls);
  /** @type {number | undefined} The last line's number, once the chat has been shown. */
  #heard;
  #read = 0;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
    this.#input.autocomplete = "off";
    this.#input.enterKeyHint = "send";
    const taunts = sitting.game.taunts.map((text) =>
      button(text, () => sitting.ask("chat", { text })),
    );
    const send = h("button", { type: "submit", class: "button" }, "Send");
    this.#controls.append(
      h("div", { class: "taunts", role: "group", "aria-label": "Quick lines" }, taunts),
      h("form", { class: "row", onsubmit: (event) => this.#send(event) }, this.#input, send),
    );
  }

  show() {
    const { news, token, tv } = this.sitting;
    // A table that was restored from a backup has lost its newest lines.
    if (news.first && chatLength(news.chat) <= (this.#heard ?? -1)) {
      this.lines.replaceChildren();
      this.#heard = undefined;
    }
    const added = news.chat.filter(({ number }) => number > (this.#heard ?? -1));
    this.lines.append(...added.map(chatLine));
    while (this.lines.childElementCount > LINES_KEPT) this.lines.firstChild?.remove();
    // What came while the socket was down is listed as missed, and not called out.
    if (this.#heard !== undefined && !news.first) for (const said of added) this.#hear(said);
    this.#heard = added.at(-1)?.number ?? this.#heard ?? -1;
    this.#controls.hidden = tv || !token;
  }

  /** Others' lines that this browser has not had in sight. Call it once the chat has its place. */
  countUnread() {
    const { id, news, me, token } = this.sitting;
    const length = chatLength(news.chat);
    const inSight = this.lines.offsetParent !== null && !document.hidden;
    // A spectator leaves nothing in storage. A restored table may have fewer lines than were read.
    this.#read = inSight ? length : Math.min(length, Number(recall(`read:${id}`) || this.#read));
    if (token) remember(`read:${id}`, String(this.#read));
    const own = token ? (me?.place ?? null) : undefined;
    return news.chat.filter(
      ({ number, name, place }) => number >= this.#read && name !== null && place !== own,
    ).length;
  }

  /** @param {Event} event */
  async #send(event) {
    event.preventDefault();
    const text = this.#input.value;
    const sent = await this.sitting.ask("chat", { text });
    // A refused line stays, to be mended or sent again.
    if (sent && this.#input.value === text) this.#input.value = "";
  }

  /** @param {Said} said */
  #hear({ name, place, text }) {
    const speaker = this.sitting.about.people.find((guest) => guest.place === place);
    const inSight = this.lines.offsetParent !== null;
    if (name === null) return notify(text);
    const seat = this.bubbles.parentElement?.querySelector(`[data-seat="${speaker?.seat}"]`);
    if (seat) this.#bubble(seat, text);
    if (speaker?.you) return;
    if (seat || inSight) announce(`${name} says: ${text}`);
    else notify(`${name}: ${text}`);
    chime("chat");
  }

  /**
   * @param {Element} seat
   * @param {string} text
   */
  #bubble(seat, text) {
    const { x, y, width, height } = boxIn(seat, this.bubbles);
    const { clientWidth, clientHeight } = this.bubbles;
    const below = y < clientHeight / 4;
    const whose = seat.getAttribute("data-seat");
    const how = { class: classes({ speech: true, below }), "data-of": whose };
    const bubble = h("p", how, h("span", {}, text));
    const middle = Math.max(
      BUBBLE_WIDTH / 2,
      Math.min(x + width / 2, clientWidth - BUBBLE_WIDTH / 2),
    );
    bubble.style.left = `${middle}px`;
    bubble.style.top = `${below ? y + height : y}px`;
    this.bubbles.querySelector(`[data-of="${whose}"]`)?.remove();
    this.bubbles.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
}

/** @param {Said[]} chat Its last lines. */
export function chatLength(chat) {
  return (chat.at(-1)?.number ?? -1) + 1;
}

/** @param {Said} said */
export function chatLine({ name, text }) {
  if (name === null) return h("li", { class: "announced" }, text);
  return h("li", {}, h("b", {}, h("bdi", {}, name), ": "), h("bdi", {}, text));
}
