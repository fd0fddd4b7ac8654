// A live preview of what a text would do. Apply commits exactly what was previewed.

import { classes, h, list, patch } from "standoff/kit/dom.js";
import { ApiError, errorMessage } from "../common/api.js";
import { debounce } from "../common/fields.js";
import { copyable } from "./clipboard.js";
import { doubtList } from "./doubts.js";

/** @import { DeskClient } from "./client.js" */
/** @import { Note, Preview } from "./types.js" */

/** @typedef {{route: string, body: {text: string, [key: string]: unknown}}} Request */

/** @type {Record<string, string>} */
const KIND_LABELS = {
  move: "Move",
  claim: "Claim",
  order: "Order",
  ignored: "Ignored",
};
const MOVED_ON = "The table has moved on, so this has been read afresh.";

export class PreviewPane {
  element = h("div", { class: "preview" });
  /** @type {{request: Request, preview: Preview} | undefined} */
  #shown;
  #errorText = "";
  #warning = "";
  #requestId = 0;
  #busy = false;
  /** The stamp of an ambiguous preview that the moderator has accepted. */
  #accepted = "";
  #client;
  #request;
  #done;
  #select;
  #fetchDebounced = debounce(() => this.#fetchPreview());

  /**
   * @param {DeskClient} client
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
    this.#requestId += 1;
    this.#warning = this.#accepted = "";
    this.#busy = true;
    this.#render();
    this.#fetchDebounced();
  }

  /** The table has changed. */
  recheck() {
    if (!this.#busy && (this.#shown || this.#errorText)) this.#fetchPreview();
  }

  async #fetchPreview() {
    const request = this.#request();
    const requestId = ++this.#requestId;
    const longest = this.#client.desk.longest_text;
    let [preview, errorText] = [/** @type {Preview | undefined} */ (undefined), ""];
    if (request && request.body.text.length > 2 * longest) {
      errorText = `That text is too long: the limit is ${longest.toLocaleString("en")} characters.`;
    } else if (request) {
      preview = await this.#client.post(request.route, request.body).catch((error) => {
        errorText = errorMessage(error);
      });
    }
    if (requestId !== this.#requestId) return;
    if (!this.#busy && this.#shown?.preview.stamp !== preview?.stamp) this.#warning = MOVED_ON;
    this.#shown = request && preview ? { request, preview } : undefined;
    [this.#errorText, this.#busy] = [errorText, false];
    this.#render();
  }

  /** @param {boolean} [again] Whether the moderator has said that a repeat is a new post. */
  async apply(again = false) {
    if (this.#busy || !this.#shown?.preview.stamp) return;
    const { request, preview } = this.#shown;
    if ((preview.repeat && !again) || this.#needsAcceptance(preview)) return;
    const answers = { ...(again && { again }), ...(!preview.sure && { accept_doubts: true }) };
    const body = { ...request.body, confirm: preview.stamp, ...answers };
    this.#requestId += 1;
    this.#busy = true;
    this.#render();
    try {
      await this.#client.change(request.route, body);
      [this.#shown, this.#warning] = [undefined, ""];
      this.#done();
    } catch (error) {
      this.#warning = errorMessage(error);
      if (error instanceof ApiError && error.status === 409) return this.#fetchPreview();
    }
    this.#busy = false;
    this.#render();
  }

  /** @param {Preview} preview */
  #needsAcceptance({ sure, stamp }) {
    return !sure && this.#accepted !== stamp;
  }

  /** @param {Preview} preview */
  #acceptanceCheckbox({ author, stamp }) {
    const onchange = () => {
      this.#accepted = this.#accepted === stamp ? "" : (stamp ?? "");
      this.#render();
    };
    const words = `I have read the marked words, and this is what ${author} meant`;
    return h("label", { class: "check" }, h("input", { type: "checkbox", onchange }), words);
  }

  #render() {
    const { request, preview } = this.#shown ?? {};
    const doubts = preview?.doubts ?? [];
    const apply = {
      class: classes({ button: true, primary: !preview?.repeat, danger: preview?.repeat }),
      disabled: this.#busy || (preview && this.#needsAcceptance(preview)),
      onclick: () => this.apply(preview?.repeat),
    };
    const repeat = `That same text from ${preview?.author} has been applied before.`;
    this.element.setAttribute("aria-busy", String(this.#busy));
    patch(
      this.element,
      h("p", { class: "error", role: "alert" }, this.#errorText || this.#warning),
      doubts.length > 0 && doubtList(request?.body.text ?? "", doubts, this.#select),
      preview && parseResult(preview),
      preview?.repeat && h("p", { class: "error" }, repeat),
      preview?.stamp && !preview.sure && this.#acceptanceCheckbox(preview),
      preview?.stamp && h("button", apply, preview.repeat ? "It is a new post: apply it" : "Apply"),
      preview && answerFor(preview),
    );
    // A redraw keeps the box, and with it a tick that was for another preview.
    const box = this.element.querySelector("input");
    if (box && preview) box.checked = !this.#needsAcceptance(preview);
  }
}

/** @param {Preview} preview */
function parseResult({ notes, happens, remarks, refused, sure }) {
  const read = mergeIgnored(notes).filter(({ kind }) => kind !== "doubtful");
  return h(
    "div",
    { class: "parse-result" },
    read.length > 0 && [h("h3", {}, "How it was read"), h("ol", {}, read.map(noteRow))],
    happens.length > 0 && [
      h("h3", {}, sure ? "What will happen" : "What would happen"),
      list("ul", { class: "happens" }, happens),
    ],
    remarks.length > 0 && [
      h("h3", {}, refused ? "Why it is refused" : "Slips and warnings"),
      list("ul", { class: refused ? "remarks faults" : "remarks" }, remarks),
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
      { class: classes({ message: true, secret: answer_is_private }) },
      h("h3", {}, answer_is_private ? `Send this to ${author} only` : inPublic),
      copyable(answer, "the answer", { folded: !answer_is_private }),
    )
  );
}

/**
 * A run that was ignored for one reason takes one row, so that a story does not bury the moves.
 * @param {Note[]} notes
 */
function mergeIgnored(notes) {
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
    h("b", {}, KIND_LABELS[kind] ?? kind),
    h("span", {}, h("q", {}, words), h("small", {}, `Line ${line}`, detail && `: ${detail}`)),
  );
}
