// The grid on the page: a text field for each cell, with a sign above it and a note below.
import { isCell, isWall, nameOf } from "./level.js";

/**
 * @import { Place } from "./level.js"
 * @typedef {{kind?: string, sign?: string, note?: string, label?: string}} Look
 * @typedef {object} Actions
 * @property {(place: Place, text: string) => void} type
 * @property {(place: Place) => void} choose when a cell gets the focus
 * @property {(place: Place) => void} press on a click or Enter
 * @typedef {{box: HTMLElement, input: HTMLInputElement, sign: Element, note: Element, drawn: string}} Cell
 */

/** @type {Record<string, Place>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Look} */
const BAD = { kind: "bad", sign: "!" };
/** Cells are made wide enough for the longest number, or note, in the grid. */
const [CHARACTER_REM, NOTE_CHARACTER_REM, MAX_SHOWN] = [0.72, 0.48, 17];

export class Board {
  /** @type {Cell[][]} */
  #cells = [];
  #element;
  #actions;

  /**
   * @param {HTMLElement} element
   * @param {Actions} actions
   */
  constructor(element, actions) {
    this.#element = element;
    this.#actions = actions;
  }

  /**
   * @param {string[][]} texts
   * @param {(place: Place) => Look} lookAt
   * @param {Place} chosen
   * @param {boolean} isReadOnly
   */
  draw(texts, lookAt, chosen, isReadOnly) {
    this.#resize(texts.length, texts[0].length);
    const looks = texts.map((cells, row) =>
      cells.map((text, col) => (isCell(text) ? lookAt([row, col]) : BAD)),
    );
    const width = Math.max(
      ...texts.flat().map((text) => Math.min(text.length, MAX_SHOWN) * CHARACTER_REM),
      ...looks.flat().map(({ note = "" }) => note.length * NOTE_CHARACTER_REM),
    );
    this.#element.style.setProperty("--text-width", `${width}rem`);
    this.#cells.forEach((cells, row) =>
      cells.forEach((cell, col) => {
        const [text, isChosen] = [texts[row][col], row === chosen[0] && col === chosen[1]];
        const look = looks[row][col];
        // Leaving the cells that have not changed alone keeps a large grid quick.
        const wanted = JSON.stringify([text, look, isChosen, isReadOnly]);
        if (wanted === cell.drawn) return;
        cell.drawn = wanted;
        const classes = ["cell", look.kind, isWall(text) && "wall", isChosen && "chosen"];
        cell.box.className = classes.filter(Boolean).join(" ");
        cell.sign.textContent = look.sign ?? "";
        cell.note.textContent = look.note ?? "";
        if (cell.input.value !== text) cell.input.value = text;
        cell.input.readOnly = isReadOnly;
        // The grid is one stop for the Tab key, however many cells it has.
        cell.input.tabIndex = isChosen ? 0 : -1;
        cell.input.ariaInvalid = String(!isCell(text));
        const spoken = [nameOf([row, col]), look.note?.replace("♥", "health"), look.label];
        cell.input.ariaLabel = spoken.filter(Boolean).join("; ");
      }),
    );
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  #resize(rows, cols) {
    if (this.#cells.length === rows && this.#cells[0].length === cols) return;
    this.#element.replaceChildren();
    this.#element.style.setProperty("--cols", String(cols));
    this.#element.classList.toggle("large", Math.max(rows, cols) > 6);
    this.#cells = Array.from({ length: rows }, (_, row) => {
      const line = this.#element.appendChild(document.createElement("div"));
      return Array.from({ length: cols }, (_, col) => this.#newCell(line, [row, col]));
    });
  }

  /**
   * @param {HTMLElement} parent
   * @param {Place} place
   * @returns {Cell}
   */
  #newCell(parent, place) {
    const box = parent.appendChild(document.createElement("div"));
    const input = box.appendChild(document.createElement("input"));
    const [sign, note] = ["sign", "note"].map((className) =>
      box.appendChild(
        Object.assign(document.createElement("span"), { className, ariaHidden: "true" }),
      ),
    );
    input.autocomplete = "off";
    input.oninput = () => this.#actions.type(place, input.value);
    input.onclick = () => this.#actions.press(place);
    input.onkeydown = (event) => this.#onKey(event, input, place);
    input.onfocus = () => {
      input.select();
      this.#actions.choose(place);
    };
    return { box, input, sign, note, drawn: "" };
  }

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLInputElement} input
   * @param {Place} place
   */
  #onKey(event, input, [row, col]) {
    if (event.key === "Enter" || (event.key === " " && input.readOnly)) {
      event.preventDefault();
      return this.#actions.press([row, col]);
    }
    if (!Object.hasOwn(ARROWS, event.key) || event.shiftKey || event.altKey) return;
    const [down, across] = ARROWS[event.key];
    // Within the text of a cell, left and right move the caret.
    const atEdge =
      across < 0 ? input.selectionStart === 0 : input.selectionEnd === input.value.length;
    if (across !== 0 && !atEdge && !input.readOnly) return;
    event.preventDefault();
    this.#cells[row + down]?.[col + across]?.input.focus();
  }
}
