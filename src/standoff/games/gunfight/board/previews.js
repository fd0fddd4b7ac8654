// Fetches and caches the server's previews of the moves that the player is considering.

/** @import { Preview } from "./types.js" */

export class Previews {
  /** @type {Map<string, Preview | null | undefined>} */
  #answers = new Map();
  #ask;
  #redraw;

  /**
   * @param {(move: string) => Promise<Preview | null>} ask
   * @param {() => void} redraw
   */
  constructor(ask, redraw) {
    this.#ask = ask;
    this.#redraw = redraw;
  }

  /** @param {string} move */
  of(move) {
    const answers = this.#answers;
    if (!answers.has(move)) {
      answers.set(move, undefined);
      this.#ask(move).then((answer) => {
        answers.set(move, answer);
        if (answers === this.#answers) this.#redraw();
      });
    }
    return answers.get(move);
  }

  /** An answer that is still on its way is forgotten too. */
  forget() {
    this.#answers = new Map();
  }
}
