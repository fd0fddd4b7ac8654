// Showing what a text would do as it is typed, and applying exactly what was shown.

import { classes, h, patch } from "standoff/kit/dom.js";
import { Refusal, reason } from "../api.js";
import { copyable } from "./copying.js";
import { doubtList } from "./doubts.js";
import { afterTyping } from "./fields.js";

/** @import { Client } from "./client.js" */
/** @import { Note, Preview } from "./types.js" */

/** @typedef {{route: string, body: {text: string, [key: string]: unknown}}} Request */

/** @type {Record<string, string>} */
const VERDICTS = {
  move: "Move",
  claim: "Claim",
  order: "Order",
  ignored: "Ignored",
};
const MOVED_ON = "The table has moved on, so this has been read afresh.";

export class Previewer {
  element = h("div", { class: "preview" });
  /** @type {{request: Request, preview: Preview} | undefined} */
  #shown;
  #trouble = "";
  #warning = "";
  #asked = 0;
  #busy = false;
  /** The stamp of a doubtful reading that the moderator has answered for. */
  #accepted = "";
  #client;
  #request;
  #done;
  #select;
  #later = afterTyping(() => this.#read());

  /**
   * @param {Client} client
   * @param {() => Request | null} request What the form now holds, if anything.
   * @param {() => void} done
   * @param {(start: number, end: number) => void} [select] Offers a part of the text for editing.
   */
  constructor(client, request, done, select = () => {}) {
    this.#client = client;
    this.#request = request;
    this.#done = done;
    this.#select = select;
  }

  /** The form has changed, so what is shown can no longer be applied. */
  changed() {
    this.#asked += 1;
    this.#warning = this.#accepted = "";
    this.#busy = true;
    this.#draw();
    this.#later();
  }

  /** The table has changed. */
  recheck() {
    if (!this.#busy && (this.#shown || this.#trouble)) this.#read();
  }

  async #read() {
    const request = this.#request();
    const asked = ++this.#asked;
    const longest = this.#client.desk.longest_text;
    let [preview, trouble] = [/** @type {Preview | undefined} */ (undefined), ""];
    if (request && request.body.text.length > 2 * longest) {
      trouble = `That text is too long: the limit is ${longest.toLocaleString("en")} characters.`;
    } else if (request) {
      preview = await this.#client.ask(request.route, request.body).catch((error) => {
        trouble = reason(error);
      });
    }
    if (asked !== this.#asked) return;
    if (!this.#busy && this.#shown?.preview.stamp !== preview?.stamp) this.#warning = MOVED_ON;
    this.#shown = request && preview ? { request, preview } : undefined;
    [this.#trouble, this.#busy] = [trouble, false];
    this.#draw();
  }

  /** @param {boolean} [again] Whether the moderator has said that a repeat is a new post. */
  async apply(again = false) {
    if (this.#busy || !this.#shown?.preview.stamp) return;
    const { request, preview } = this.#shown;
    if ((preview.repeat && !again) || this.#isInDoubt(preview)) return;
    const answers = { ...(again && { again }), ...(!preview.sure && { accept_doubts: true }) };
    const body = { ...request.body, confirm: preview.stamp, ...answers };
    this.#asked += 1;
    this.#busy = true;
    this.#draw();
    try {
      await this.#client.change(request.route, body);
      [this.#shown, this.#warning] = [undefined, ""];
      this.#done();
    } catch (error) {
      this.#warning = reason(error);
      if (error instanceof Refusal && error.status === 409) return this.#read();
    }
    this.#busy = false;
    this.#draw();
  }

  /** @param {Preview} preview */
  #isInDoubt({ sure, stamp }) {
    return !sure && this.#accepted !== stamp;
  }

  /** @param {Preview} preview */
  #acceptance({ author, stamp }) {
    const onchange = () => {
      this.#accepted = this.#accepted === stamp ? "" : (stamp ?? "");
      this.#draw();
    };
    const words = `I have read the marked words, and this is what ${author} meant`;
    return h("label", { class: "check" }, h("input", { type: "checkbox", onchange }), words);
  }

  #draw() {
    const { request, preview } = this.#shown ?? {};
    const doubts = preview?.doubts ?? [];
    const apply = {
      type: "button",
      class: classes({ button: true, primary: !preview?.repeat, danger: preview?.repeat }),
      disabled: this.#busy || (preview && this.#isInDoubt(preview)),
      onclick: () => this.apply(preview?.repeat),
    };
    const repeat = `That same text from ${preview?.author} has been applied before.`;
    this.element.setAttribute("aria-busy", String(this.#busy));
    patch(
      this.element,
      h("p", { class: "trouble", role: "alert" }, this.#trouble || this.#warning),
      doubts.length > 0 && doubtList(request?.body.text ?? "", doubts, this.#select),
      preview && reading(preview),
      preview?.repeat && h("p", { class: "trouble" }, repeat),
      preview?.stamp && !preview.sure && this.#acceptance(preview),
      preview?.stamp && h("button", apply, preview.repeat ? "It is a new post: apply it" : "Apply"),
      preview && answerFor(preview),
    );
    // A redraw keeps the box, and with it a tick that was for another reading.
    const box = this.element.querySelector("input");
    if (box && preview) box.checked = !this.#isInDoubt(preview);
  }
}

/** @param {Preview} preview */
function reading({ notes, happens, remarks, refused, sure }) {
  const list = (/** @type {string[]} */ lines, /** @type {string} */ style) =>
    h(
      "ul",
      { class: style },
      lines.map((line) => h("li", {}, line)),
    );
  const read = joined(notes).filter(({ kind }) => kind !== "doubtful");
  return h(
    "div",
    { class: "reading" },
    read.length > 0 && [h("h3", {}, "How it was read"), h("ol", {}, read.map(noteRow))],
    happens.length > 0 && [
      h("h3", {}, sure ? "What will happen" : "What would happen"),
      list(happens, "happens"),
    ],
    remarks.length > 0 && [
      h("h3", {}, refused ? "Why it is refused" : "Slips and warnings"),
      list(remarks, refused ? "remarks faults" : "remarks"),
    ],
  );
}

/** @param {Preview} preview */
function answerFor({ author, sure, answer, answer_is_private }) {
  const inPublic = sure ? "Tell the thread why" : "Ask in the thread";
  return (
    answer.length > 0 &&
    h(
      "div",
      { class: classes({ letter: true, secret: answer_is_private }) },
      h("h3", {}, answer_is_private ? `Send this to ${author} only` : inPublic),
      copyable(answer, "the answer", { folded: !answer_is_private }),
    )
  );
}

/**
 * A run that was ignored for one reason takes one row, so that a story does not bury the moves.
 * @param {Note[]} notes
 */
function joined(notes) {
  /** @type {Note[]} */
  const rows = [];
  for (const note of notes) {
    const last = rows.at(-1);
    if (note.kind === "ignored" && last?.kind === "ignored" && last.detail === note.detail) {
      last.words += ` … ${note.words}`;
    } else rows.push({ ...note });
  }
  return rows;
}

/** @param {Note} note */
function noteRow({ line, words, kind, detail }) {
  return h(
    "li",
    { "data-kind": kind },
    h("b", {}, VERDICTS[kind] ?? kind),
    h("span", {}, h("q", {}, words), h("small", {}, `Line ${line}`, detail && `: ${detail}`)),
  );
}
