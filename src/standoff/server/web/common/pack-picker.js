// Chooses a game's pack: a built-in one, or a file, which the server checks at once.

import { capitalised, h, patch } from "standoff/kit/dom.js";
import { recall, remember } from "standoff/kit/storage.js";
import { callApi, errorMessage } from "./api.js";
import { cardList, formatSize, packTitle } from "./pack-cards.js";
import { readTextFile } from "./text-file.js";

/** @import { CheckedPack, Game, Setting } from "./types.js" */

const NO_FILE = "Choose your pack's file, or one of our packs.";
const OWN_HELP = "A TOML file of your cards. To start one, download a pack from its list of cards.";

export class PackPicker {
  /** Why no table can be made just now, if none can. */
  error = "";
  #tiles = h("div", { class: "choices" });
  #file = h("input", { type: "file" });
  #status = h("div", { class: "pack-status", role: "status" });
  #cards = h("details", { hidden: true });
  #fileButton = h("label", { class: "button pack-file" }, "Choose your pack's file…", this.#file);
  element = h(
    "fieldset",
    { class: "pack-picker" },
    h("legend", {}, "Pack of cards"),
    this.#tiles,
    this.#fileButton,
    this.#status,
    this.#cards,
  );
  /** Rises with each choice, so that a late answer about an earlier one is dropped. */
  #turn = 0;

  /**
   * @param {Game} game
   * @param {Setting} rule
   * @param {string} first A built-in pack's name, or a file's text.
   * @param {(pack: string, settings: Setting[]) => void} use
   */
  constructor(game, rule, first, use) {
    this.game = game;
    this.rule = rule;
    this.use = use;
    /** The last good file's text, which this browser keeps for the next table. */
    this.own = rule.choices.includes(first) ? recall(`pack:${game.id}`) : first;

    /** @type {(value: string, name: string, about: string) => HTMLElement} */
    const tile = (value, name, about) => {
      const onchange = () => this.choose(value || this.own);
      const words = h("span", {}, h("b", {}, name), h("small", {}, about));
      return h("label", {}, h("input", { type: "radio", name: "pack", value, onchange }), words);
    };
    /** @param {{id: string, name: string, about: string}[]} packs */
    const draw = (packs) =>
      patch(
        this.#tiles,
        packs.map(({ id, name, about }) => tile(id, name, about)),
        tile("", "Your own", OWN_HELP),
      );
    const ids = rule.choices.map(String);
    draw(ids.map((id) => ({ id, name: capitalised(id.replaceAll("_", " ")), about: "" })));
    callApi(`games/${game.id}/packs`).then(draw, errorMessage);

    this.#file.onchange = () => this.#readFile();
    this.choose(first);
  }

  /** @param {string} pack A name, a file's text, or empty until there is a file. */
  async choose(pack, fileName = "") {
    const isOwn = !this.rule.choices.includes(pack);
    for (const radio of this.#tiles.querySelectorAll("input"))
      radio.checked = radio.value === (isOwn ? "" : pack);
    this.#fileButton.hidden = !isOwn;
    const turn = this.#begin(isOwn ? "Your pack is still being checked." : "");
    if (!pack) {
      this.error = NO_FILE;
      return;
    }
    // A built-in pack needs no check, so a table can be made before its cards have come.
    const plain = this.game.house_rules.filter(({ key }) => !key.includes("."));
    if (isOwn) patch(this.#status, h("small", {}, "Checking…"));
    else
      queueMicrotask(() =>
        this.use(pack, pack === this.rule.default ? this.game.house_rules : plain),
      );
    try {
      const request = { body: { pack }, showPending: false };
      /** @type {CheckedPack} */
      const checked = await callApi(`games/${this.game.id}/packs`, request);
      if (turn === this.#turn) this.#accept(pack, checked, isOwn);
    } catch (error) {
      const message = `${fileName && `${fileName}: `}${errorMessage(error)}`;
      if (turn === this.#turn) this.#refuse(message, isOwn);
    }
  }

  /** @param {string} error What stops a table until this choice is settled. */
  #begin(error) {
    this.error = error;
    this.#cards.hidden = true;
    patch(this.#status);
    return ++this.#turn;
  }

  async #readFile() {
    const [file] = this.#file.files ?? [];
    if (!file) return;
    const turn = this.#begin(`${file.name} is still being read.`);
    const { text = "", fileError } = await readTextFile(file, this.rule.longest_file);
    // Or choosing the same file again, once it has been corrected, would be no change.
    this.#file.value = "";
    if (turn !== this.#turn) return;
    if (fileError) this.#refuse(fileError, true);
    else await this.choose(text, file.name);
  }

  /**
   * @param {string} value
   * @param {CheckedPack} checked
   * @param {boolean} isOwn
   */
  #accept(value, { pack, house_rules, warning }, isOwn) {
    this.error = "";
    if (isOwn) {
      this.own = value;
      remember(`pack:${this.game.id}`, value);
    }
    patch(
      this.#status,
      isOwn && packTitle(pack),
      isOwn && warning && h("p", { class: "note" }, warning),
    );
    const summary = h("summary", {}, `See its ${formatSize(pack)}`);
    this.#cards.replaceChildren(summary, cardList(this.game.id, pack));
    this.#cards.hidden = false;
    if (value !== this.rule.default) this.use(value, house_rules);
    // The field's own event came before the answer.
    this.element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /**
   * @param {string} message
   * @param {boolean} isOwn
   */
  #refuse(message, isOwn) {
    this.error = isOwn ? message : "";
    patch(this.#status, h("p", { class: "error" }, message));
  }
}
