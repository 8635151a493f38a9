// The grid on the page: a text field for each cell, with a sign above it and a note below.
import { dropDraft, showText } from "./fields.js";
import { isCell, isWall, nameOf } from "./level.js";

/**
 * @import { Place, Texts } from "./level.js"
 * @typedef {{kind?: string, sign?: string, note?: string, label?: string, later?: string}} Look
 *   `later` is a note that the cell will get, to keep room for.
 * @typedef {object} Actions
 * @property {(place: Place, text: string) => void} type
 * @property {(text: string) => void} paste of anything but one cell
 * @property {(place: Place) => void} choose when a cell gets the focus
 * @property {(place: Place) => void} press on a click, or on Enter or Space in a read-only cell
 * @property {(place: Place) => void} cancel what has been typed since the cell got the focus
 * @typedef {{box: HTMLElement, input: HTMLInputElement, sign: Element, note: Element, drawn: string}} Cell
 */

/** What a cell holds on the way to a number. It is no mistake until the cell is left. */
const UNFINISHED = /^\s*[-+−–]?$/;

/** @type {Record<string, Place>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Look} */
const BAD = { kind: "bad", sign: "!" };
/** Cells are made wide enough for the longest number or note, in a font as wide as Verdana. */
const [CHARACTER_UNITS, NOTE_CHARACTER_UNITS, MAX_SHOWN] = [0.72, 0.48, 17];

/** @type {(parent: Element, textContent: string) => HTMLElement} */
function numberedLine(parent, textContent) {
  const line = parent.appendChild(document.createElement("div"));
  line.append(Object.assign(document.createElement("b"), { textContent, ariaHidden: "true" }));
  return line;
}

export class Board {
  /** @type {Cell[][]} */
  #cells = [];
  #element;
  #actions;
  #revealed = "";
  #textWidth = 0;

  /**
   * @param {HTMLElement} element
   * @param {Actions} actions
   */
  constructor(element, actions) {
    this.#element = element;
    this.#actions = actions;
  }

  /**
   * @param {Texts} texts
   * @param {(place: Place) => Look} lookAt
   * @param {Place} chosen
   * @param {boolean} isReadOnly
   */
  draw(texts, lookAt, chosen, isReadOnly) {
    const isNew = this.#cells.length !== texts.length || this.#cells[0].length !== texts[0].length;
    if (isNew) this.#rebuild(texts.length, texts[0].length, chosen);
    const looks = texts.map((cells, row) =>
      cells.map((text, col) => (isCell(text) ? lookAt([row, col]) : BAD)),
    );
    const width = Math.max(
      ...texts.flat().map((text) => Math.min(text.length, MAX_SHOWN) * CHARACTER_UNITS),
      ...looks.flat().map(({ note, later }) => (note ?? later ?? "").length * NOTE_CHARACTER_UNITS),
    );
    // While the grid is in use, its cells move only if a number would be cut.
    this.#textWidth = this.#isInUse() && !isNew ? Math.max(width, this.#textWidth) : width;
    this.#element.style.setProperty("--text-width", String(this.#textWidth));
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
        showText(cell.input, text);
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
   * Scrolls the grid, and not the page, to show a cell. It does so once for each new cell.
   * @param {Place | undefined} place
   */
  reveal(place) {
    const isNew = String(place) !== this.#revealed;
    this.#revealed = String(place);
    const scroller = this.#element.parentElement;
    if (!place || !isNew || !scroller || this.#isInUse()) return;
    const cell = this.#cells[place[0]][place[1]].box.getBoundingClientRect();
    const frame = scroller.getBoundingClientRect();
    // A margin of one cell clears the row and column numbers.
    scroller.scrollBy(
      Math.min(cell.left - cell.width - frame.left, 0) ||
        Math.max(cell.right + cell.width - frame.right, 0),
      Math.min(cell.top - cell.height - frame.top, 0) ||
        Math.max(cell.bottom + cell.height - frame.bottom, 0),
    );
  }

  /**
   * Does nothing unless a cell has the focus.
   * @param {Place} place
   */
  moveFocus([row, col]) {
    if (this.#isInUse()) this.#cells[row]?.[col]?.input.focus();
  }

  #isInUse() {
    return this.#element.contains(document.activeElement);
  }

  /**
   * @param {number} rows
   * @param {number} cols
   * @param {Place} chosen
   */
  #rebuild(rows, cols, [chosenRow, chosenCol]) {
    const hadFocus = this.#isInUse();
    // A field that is removed may report that it lost the focus.
    for (const { input } of this.#cells.flat()) input.onblur = null;
    this.#element.replaceChildren();
    this.#element.style.setProperty("--cols", String(cols));
    this.#element.style.setProperty("--rows", String(rows));
    this.#element.classList.toggle("large", Math.max(rows, cols) > 6);
    const top = numberedLine(this.#element, "");
    for (let col = 1; col <= cols; col++)
      top.append(Object.assign(document.createElement("b"), { textContent: col }));
    top.ariaHidden = "true";
    this.#cells = Array.from({ length: rows }, (_, row) => {
      const line = numberedLine(this.#element, String(row + 1));
      return Array.from({ length: cols }, (_, col) => this.#newCell(line, [row, col]));
    });
    if (hadFocus) queueMicrotask(() => this.#cells[chosenRow][chosenCol].input.focus());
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
    const type = () => this.#actions.type(place, input.value);
    input.oninput = () => void (UNFINISHED.test(input.value) || type());
    input.onblur = () => void (input.value !== input.defaultValue && type());
    input.onpaste = (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (isCell(text)) return;
      event.preventDefault();
      dropDraft(input);
      this.#actions.paste(text);
    };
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
    if (event.key === "Escape") {
      dropDraft(input);
      this.#actions.cancel([row, col]);
      return input.select();
    }
    // No cell has a space in it, so that key is free for other uses.
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      if (input.readOnly) return this.#actions.press([row, col]);
      if (event.key === " ") return;
      const index = row * this.#cells[0].length + col + (event.shiftKey ? -1 : 1);
      input.select();
      return this.#cells.flat()[index]?.input.focus();
    }
    if (!Object.hasOwn(ARROWS, event.key) || event.shiftKey || event.altKey) return;
    const [down, across] = ARROWS[event.key];
    // Within the text of a cell, left and right move the caret.
    const atEdge =
      across < 0 ? input.selectionStart === 0 : input.selectionEnd === input.value.length;
    if (across !== 0 && !atEdge && !input.readOnly) return;
    event.preventDefault();
    this.moveFocus([row + down, col + across]);
  }
}
