// Every level that the page has shown, for undo and redo.

/** @import { Level } from "./level.js" */

export class History {
  #levels;
  #index = 0;
  /** @type {unknown} */
  #gesture = null;

  /** @param {Level} first */
  constructor(first) {
    this.#levels = [first];
  }

  get level() {
    return this.#levels[this.#index];
  }

  /**
   * Edits with the same `gesture`, such as the keys of one number, make one step together.
   * @param {Level} level
   * @param {unknown} [gesture]
   */
  add(level, gesture = null) {
    if (JSON.stringify(level) === JSON.stringify(this.level)) return;
    if (gesture === null || gesture !== this.#gesture) this.#index++;
    this.#levels.splice(this.#index, Infinity, level);
    this.#gesture = gesture;
  }

  /**
   * Takes back the edits of `gesture`, if it has not ended.
   * @param {unknown} gesture
   */
  cancel(gesture) {
    if (gesture === this.#gesture) this.#levels.splice(this.#index--);
    this.endGesture();
  }

  endGesture() {
    this.#gesture = null;
  }

  /** @param {number} step -1 to undo, and 1 to redo */
  canMove(step) {
    return this.#index + step in this.#levels;
  }

  /** @param {number} step */
  move(step) {
    if (this.canMove(step)) this.#index += step;
    this.endGesture();
  }
}
