// All that is on screen at a table. The game's own board draws the play; the rest is the same for
// every game.

import { button, byId, h, patch } from "standoff/kit/dom.js";
import { notify, refreshSheet, withdrawQuestion } from "standoff/kit/overlay.js";
import { afterwards } from "./afterwards.js";
import { Chat } from "./chat.js";
import { Clock } from "./clock.js";
import { focusDock, guideFirstTimer } from "./help.js";
import { Hint } from "./hint.js";
import { poster } from "./invitation.js";
import { Lobby } from "./lobby.js";
import { Log } from "./log.js";
import { holdUp, leftBehind, Missed } from "./notices.js";
import { moderatorNote, nightScore } from "./people.js";
import { Replay } from "./replay.js";
import { sealButton } from "./seal.js";
import { Signals } from "./signals.js";
import { toolbar } from "./toolbar.js";
import { fitScreen } from "./tv.js";

/** @import { News } from "../connection.js" */
/** @import { Sitting } from "./sitting.js" */

const LATE = "This game has started, so you are watching.";
const PROMISE = "Stay, and take a seat in the next.";

export class Room {
  /** @type {"log" | "chat" | null} What covers the table, on a screen with no room beside it. */
  panel = null;
  #boardRoot = h("div", { class: "board" });
  #floor = h("div", { class: "floor" });
  #notices = h("div", { class: "notices", role: "status" });
  #under = h("div", { class: "under" });
  #sideTop = h("div", { class: "side-top" });
  #tools = h("div", { class: "tools" });
  #log = new Log();
  #missed = new Missed();
  #signals = new Signals();
  /** @type {Replay | undefined} */
  #replay;
  /** How many of the log's last lines have happened and not yet been heard. */
  #untold = 0;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    const { module, game, about, tv } = sitting;
    this.sitting = sitting;
    this.hint = new Hint(sitting);
    this.chat = new Chat(sitting);
    this.clock = new Clock(sitting);
    this.lobby = new Lobby(sitting);
    this.board = module.mount(
      this.#boardRoot,
      game.glossary,
      (move) => sitting.play(move),
      (move) => sitting.preview(move),
    );

    this.#floor.append(this.#boardRoot, this.chat.bubbles, this.hint.element);
    const skip = button("Skip to your move", focusDock, "primary skip");
    const log = h("section", { class: "log" }, h("h2", {}, "What happened"), this.#log.element);
    this.element = h(
      "div",
      { class: "playing" },
      this.lobby.element,
      h("div", { class: "play-area" }, skip, this.#notices, this.#floor, this.#under),
      h("aside", { class: "side" }, this.#sideTop, log, this.chat.element),
    );
    byId("screen").replaceChildren(this.element);
    byId("tools").replaceChildren(this.clock.element, this.#tools);
    document.body.classList.add("at-table");
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#clearAway());
    fitScreen(tv);
    if (
      about.status === "playing" &&
      !about.moderator &&
      !sitting.token &&
      !tv &&
      !byId("toast").textContent
    )
      notify(sitting.company < game.max_players ? `${LATE} ${PROMISE}` : LATE);
  }

  /** @param {News} news */
  async show(news) {
    const { sitting } = this;
    const { status, next, latecomers } = news.table.table;
    const movesOn = next && next !== sitting.about.next && !this.#replay;
    if (news.table.prompt !== sitting.table.prompt) withdrawQuestion();
    sitting.news = news;
    if (movesOn) return sitting.moveOnTo(next);

    if (status !== "lobby" && latecomers > 0) sitting.latecomers = latecomers;
    if (news.first) this.clock.setByServer();
    sitting.leavers.follow(sitting, () => this.#offerRemedies());
    this.#untold = news.first ? 0 : this.#untold + news.fresh;
    this.element.dataset.status = status;
    const missedIn = status === "lobby" ? this.element : this.#floor;
    if (this.#missed.element.parentNode !== missedIn) missedIn.append(this.#missed.element);
    if (status === "lobby") this.lobby.show();
    else {
      this.lobby.element.remove();
      await this.board.show(news.table, news.log, news.fresh);
    }
    // Nothing below may tell a result that the board was holding back, nor draw stale news.
    this.#missed.show(sitting, news);
    if (sitting.news !== news) return;
    this.#signals.show(sitting, news.log.slice(news.log.length - this.#untold));
    this.#untold = 0;
    this.hint.show();
    this.chat.show();
    this.clock.show();
    this.#drawSurroundings();
    refreshSheet();
    guideFirstTimer(sitting);
  }

  /** @param {"log" | "chat" | null} panel */
  toggle(panel) {
    this.panel = this.panel === panel ? null : panel;
    this.#drawSurroundings();
    for (const list of [this.#log.element, this.chat.lines]) list.scrollTop = list.scrollHeight;
  }

  #offerRemedies() {
    // A board may be holding a result back, and all is drawn once it has told it.
    if (this.#untold) return;
    if (this.sitting.about.status === "lobby") this.lobby.show();
    this.#drawSurroundings();
    refreshSheet();
  }

  #clearAway() {
    this.hint.putAway();
    this.#missed.putAway();
    if (this.panel) this.toggle(null);
  }

  #drawSurroundings() {
    const { sitting } = this;
    const { about, table, tv } = sitting;
    const due = table.prompt !== null;
    this.element.dataset.panel = this.panel ?? "";
    patch(this.#tools, toolbar(this));
    patch(this.#notices, this.#replay ? leftBehind(sitting) : holdUp(sitting));
    const back = due ? "Your move: back to the table" : "Back to the table";
    patch(
      this.#sideTop,
      button(back, () => this.toggle(null), due ? "primary back" : "back"),
      tv && [poster(about), about.people.some(({ wins }) => wins) && nightScore(about)],
      sealButton(sitting),
      moderatorNote(about),
    );
    if (this.#replay) return;
    const over = about.status === "over";
    patch(this.#under, over && afterwards(sitting, this.#openReplay.bind(this)));
    this.#log.show(sitting.news.log);
  }

  /**
   * @param {number} step
   * @param {number | null} seat
   */
  #openReplay(step, seat = this.sitting.table.seat) {
    const close = () => {
      replay.stop();
      replay.root.replaceWith(this.#boardRoot);
      this.#replay = undefined;
      this.#under.replaceChildren();
      this.#drawSurroundings();
      focusDock();
    };
    const replay = new Replay(this.sitting, seat, (log) => this.#log.show(log), close);
    this.#replay = replay;
    this.#missed.putAway();
    this.#boardRoot.replaceWith(replay.root);
    this.#under.replaceChildren(replay.controls);
    this.#drawSurroundings();
    replay.focus();
    replay.go(step);
  }
}
