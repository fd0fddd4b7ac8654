// The table screen: a game's own board, inside the toolbar, sidebar and banners that all share.

import { button, byId, h, patch } from "standoff/kit/dom.js";
import { notify, refreshSheet, withdrawQuestion } from "standoff/kit/overlay.js";
import { Alerts } from "./alerts.js";
import { MissedEvents, nextGameBanner, statusBanner } from "./banners.js";
import { Chat } from "./chat.js";
import { Clock } from "./clock.js";
import { fingerprintButton } from "./fair-shuffle.js";
import { focusDock, showGuideOnFirstVisit } from "./help.js";
import { Hint } from "./hint.js";
import { qrAndCode } from "./invitation.js";
import { Lobby } from "./lobby.js";
import { Log } from "./log.js";
import { moderatorNote, scoreboard } from "./players.js";
import { postGameBar } from "./post-game.js";
import { Replay } from "./replay.js";
import { toolbar } from "./toolbar.js";
import { fitScreen } from "./tv.js";

/** @import { Update } from "./connection.js" */
/** @import { TableClient } from "./client.js" */

const ALREADY_STARTED = "This game has started, so you are watching.";
const SEAT_IN_NEXT_GAME = "Stay, and take a seat in the next.";

export class TableScreen {
  /** @type {"log" | "chat" | null} What covers the table, on a screen with no room beside it. */
  panel = null;
  #boardRoot = h("div", { class: "board" });
  #boardArea = h("div", { class: "board-area" });
  #banners = h("div", { class: "banners", role: "status" });
  #bottomBar = h("div", { class: "bottom-bar" });
  #sidebarTop = h("div", { class: "sidebar-top" });
  #tools = h("div", { class: "tools" });
  #log = new Log();
  #missed = new MissedEvents();
  #alerts = new Alerts();
  /** @type {Replay | undefined} */
  #replay;
  /** How many of the log's last lines have not had their sounds played yet. */
  #unplayedLines = 0;

  /** @param {TableClient} client */
  constructor(client) {
    const { module, game, info, tv } = client;
    this.client = client;
    this.hint = new Hint(client);
    this.chat = new Chat(client);
    this.clock = new Clock(client);
    this.lobby = new Lobby(client);
    this.board = module.mount(
      this.#boardRoot,
      game.glossary,
      (move) => client.play(move),
      (move) => client.preview(move),
    );

    this.#boardArea.append(this.#boardRoot, this.chat.bubbles, this.hint.element);
    const skip = button("Skip to your move", focusDock, "primary skip");
    const log = h("section", { class: "log" }, h("h2", {}, "What happened"), this.#log.element);
    this.element = h(
      "div",
      { class: "playing" },
      this.lobby.element,
      h("div", { class: "play-area" }, skip, this.#banners, this.#boardArea, this.#bottomBar),
      h("aside", { class: "sidebar" }, this.#sidebarTop, log, this.chat.element),
    );
    byId("screen").replaceChildren(this.element);
    byId("tools").replaceChildren(this.clock.element, this.#tools);
    document.body.classList.add("at-table");
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#dismissOverlays());
    fitScreen(tv);
    const isLatecomer = info.status === "playing" && !info.moderator && !client.token && !tv;
    if (isLatecomer && !byId("toast").textContent) {
      const hasRoom = client.humanCount < game.max_players;
      notify(hasRoom ? `${ALREADY_STARTED} ${SEAT_IN_NEXT_GAME}` : ALREADY_STARTED);
    }
  }

  /** @param {Update} update */
  async show(update) {
    const { client } = this;
    const { status, next, latecomers } = update.table.table;
    const redirects = next && next !== client.info.next && !this.#replay;
    if (update.table.prompt !== client.table.prompt) withdrawQuestion();
    client.update = update;
    if (redirects) return client.goToTable(next);

    if (status !== "lobby" && latecomers > 0) client.latecomers = latecomers;
    if (update.first) this.clock.syncWithServer();
    client.presence.watch(client, () => this.#onPresenceChange());
    this.#unplayedLines = update.first ? 0 : this.#unplayedLines + update.fresh;
    this.element.dataset.status = status;
    const missedParent = status === "lobby" ? this.element : this.#boardArea;
    if (this.#missed.element.parentNode !== missedParent) missedParent.append(this.#missed.element);
    if (status === "lobby") this.lobby.show();
    else {
      this.lobby.element.remove();
      await this.board.show(update.table, update.log, update.fresh);
    }
    // The board may have delayed a result for suspense, so a newer update may have come since.
    this.#missed.show(client, update);
    if (client.update !== update) return;
    this.#alerts.show(client, update.log.slice(update.log.length - this.#unplayedLines));
    this.#unplayedLines = 0;
    this.hint.show();
    this.chat.show();
    this.clock.show();
    this.#renderChrome();
    refreshSheet();
    showGuideOnFirstVisit(client);
  }

  /** @param {"log" | "chat" | null} panel */
  toggle(panel) {
    this.panel = this.panel === panel ? null : panel;
    this.#renderChrome();
    for (const list of [this.#log.element, this.chat.lines]) list.scrollTop = list.scrollHeight;
  }

  #onPresenceChange() {
    // The board may be delaying a result. `show` renders everything once that is over.
    if (this.#unplayedLines) return;
    if (this.client.info.status === "lobby") this.lobby.show();
    this.#renderChrome();
    refreshSheet();
  }

  #dismissOverlays() {
    this.hint.dismiss();
    this.#missed.dismiss();
    if (this.panel) this.toggle(null);
  }

  #renderChrome() {
    const { client } = this;
    const { info, table, tv } = client;
    const myTurn = table.prompt !== null;
    this.element.dataset.panel = this.panel ?? "";
    patch(this.#tools, toolbar(this));
    patch(this.#banners, this.#replay ? nextGameBanner(client) : statusBanner(client));
    const back = myTurn ? "Your move: back to the table" : "Back to the table";
    patch(
      this.#sidebarTop,
      button(back, () => this.toggle(null), myTurn ? "primary back" : "back"),
      tv && [qrAndCode(info), info.people.some(({ wins }) => wins) && scoreboard(info)],
      fingerprintButton(client),
      moderatorNote(info),
    );
    if (this.#replay) return;
    const over = info.status === "over";
    patch(this.#bottomBar, over && postGameBar(client, this.#openReplay.bind(this)));
    this.#log.show(client.update.log);
  }

  /**
   * @param {number} step
   * @param {number | null} seat
   */
  #openReplay(step, seat = this.client.table.seat) {
    const close = () => {
      replay.stop();
      replay.root.replaceWith(this.#boardRoot);
      this.#replay = undefined;
      this.#bottomBar.replaceChildren();
      this.#renderChrome();
      focusDock();
    };
    const replay = new Replay(this.client, seat, (log) => this.#log.show(log), close);
    this.#replay = replay;
    this.#missed.dismiss();
    this.#boardRoot.replaceWith(replay.root);
    this.#bottomBar.replaceChildren(replay.controls);
    this.#renderChrome();
    replay.focus();
    replay.go(step);
  }
}
