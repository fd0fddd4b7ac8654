// The replay viewer: steps through a finished game, from any seat's view.

import { button, h, patch } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { notify } from "standoff/kit/overlay.js";
import { callApi, errorMessage } from "../common/api.js";
import { playEventSounds } from "./alerts.js";

/** @import { Board, Line } from "standoff/kit/types.js" */
/** @import { ReplayStep } from "../common/types.js" */
/** @import { TableClient } from "./client.js" */

/** @typedef {Pick<TableClient, "path" | "module" | "game" | "table">} Source Real or simulated. */

const STEP_MS = 1200;

export class Replay {
  root = h("div", { class: "board" });
  #slider = h("input", { type: "range", min: 0, max: 0, "aria-label": "Step" });
  #count = h("output", {});
  #toggle = h("button", { class: "button primary" });
  controls = h("section", { class: "replay", "aria-label": "Replay" });
  /** @type {Board | undefined} */
  #board;
  /** @type {ReplayStep | undefined} */
  #shown;
  /** @type {Map<number | null, ReplayStep>} The last step, as each seat saw it. */
  #ends = new Map();
  #target = 0;
  #playing = false;
  #fetching = false;
  #timer = 0;

  /**
   * @param {Source} source
   * @param {number | null} seat Whose view it starts in.
   * @param {(log: Line[]) => void} showLog
   * @param {() => void} close
   */
  constructor(source, seat, showLog, close) {
    this.source = source;
    this.showLog = showLog;
    this.seat = seat;

    const names = /** @type {string[]} */ (source.table.view.names);
    const views = [null, ...names.keys()].map((one) => {
      const label = one === null ? "A spectator's view" : `${names[one]}'s view`;
      return h("option", { selected: one === seat }, label);
    });
    const viewSelect = h("select", { "aria-label": "Whose view" }, views);
    viewSelect.onchange = () => {
      this.seat = viewSelect.selectedIndex ? viewSelect.selectedIndex - 1 : null;
      this.go(this.#target);
    };
    this.#slider.oninput = () => this.#jump(this.#slider.valueAsNumber);
    this.#toggle.onclick = () => this.#setPlaying(!this.#playing);
    /** @type {(iconName: string, label: string, by: number) => HTMLElement} */
    const stepper = (iconName, label, by) =>
      button([icon(iconName), h("span", { class: "unseen" }, label)], () =>
        this.#jump(this.#target + by),
      );
    this.controls.append(
      h(
        "div",
        { class: "row" },
        stepper("earlier", "Step back", -1),
        this.#toggle,
        stepper("later", "Step on", 1),
        this.#slider,
      ),
      h("div", { class: "row" }, viewSelect, this.#count, button("End replay", close)),
    );
    this.#setPlaying(false);
  }

  /**
   * Keeps one request in flight, so that a dragged slider sends no flood and ends on its last step.
   * @param {number} step
   */
  async go(step) {
    this.#target = Math.max(0, Math.min(step, this.#shown?.last ?? step));
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#shown?.step !== this.#target || this.#shown.seat !== this.seat) {
        await this.#render(await this.#fetch(this.#target, this.seat));
      }
    } catch (error) {
      this.#setPlaying(false);
      notify(errorMessage(error));
    } finally {
      this.#fetching = false;
    }
    if (this.#target === this.#shown?.last) this.#setPlaying(false);
    if (this.#playing) this.#timer = setTimeout(() => this.go(this.#target + 1), STEP_MS);
  }

  stop() {
    this.#setPlaying(false);
  }

  focus() {
    this.#toggle.focus();
  }

  /** @param {number} step */
  #jump(step) {
    this.#setPlaying(false);
    this.go(step);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#playing = playing;
    const label = h("span", { class: "unseen" }, playing ? "Hold" : "Run the replay");
    patch(this.#toggle, icon(playing ? "pause" : "play"), label);
    if (playing) this.go(this.#target === this.#shown?.last ? 0 : this.#target + 1);
  }

  /**
   * A whole log is costly to the server, so each seat's is cached.
   * @param {number} step
   * @param {number | null} seat
   * @returns {Promise<ReplayStep>}
   */
  async #fetch(step, seat) {
    const path = `${this.source.path}/replay?${seat === null ? "" : `seat=${seat}&`}step=`;
    const frame = await callApi(path + step);
    /** @type {ReplayStep} */
    const end = this.#ends.get(seat) ?? (await callApi(`${path}${frame.last}&earlier=true`));
    this.#ends.set(seat, end);
    const lines = end.earlier_counts.slice(0, step).reduce((sum, count) => sum + count, 0);
    return { ...frame, earlier: end.earlier.slice(0, lines) };
  }

  /** @param {ReplayStep} frame */
  async #render(frame) {
    if (!this.root.isConnected) {
      this.#shown = frame;
      return;
    }
    const { step, last, seat, view, aids, waiting, result } = frame;
    const { module, game, table } = this.source;
    const follows = this.#shown?.seat === seat && this.#shown.step + 1 === step;
    if (!follows || !this.#board) {
      // A new board, since the old one may remember what it showed at another time or seat.
      const root = h("div", { class: "board" });
      this.root.replaceWith(root);
      this.root = root;
      this.#board = module.mount(root, game.glossary, async () => notify("This is a replay."));
    }
    this.#shown = frame;
    this.#slider.max = String(last);
    this.#slider.value = String(this.#target);
    this.#count.value = `${step} of ${last}`;
    const log = [...frame.earlier, ...frame.log];
    const idle = { prompt: null, options: [], blanks: [], extras: [] };
    const snapshot = { ...table, ...idle, seat, view, aids, waiting, result };
    const lines = follows ? frame.log : [];
    await this.#board.show(snapshot, log, lines.length);
    if (this.root.isConnected) this.showLog(log);
    playEventSounds(module, lines);
  }
}
