// Tells a header from a row, and refuses rows or columns that may be labels or totals.
import { counted, numberIn, quoted } from "../level.js";
import { unquoted } from "./cells.js";

/** @import { Texts } from "../level.js" */

export const SEPARATOR = /[\t,;]/;
/** What a minus sign becomes in the wrong encoding, as in ÿ4. */
const DAMAGED_NUMBER = /^\P{ASCII}+\d+$/u;
const ONLY_CELLS = "Paste only the cells, or put the rows in brackets: [[0,1,2],[3,-4,5]].";

/** @type {(line: string) => string[]} */
const namesIn = (line) =>
  (SEPARATOR.test(line) ? line.split(SEPARATOR) : line.trim().split(/\s+/)).map(unquoted);

/** @type {(texts: readonly string[], from: number) => boolean} */
export const countsUp = (texts, from) => texts.every((text, at) => numberIn(text) === from + at);

/** @type {(texts: readonly string[]) => boolean} */
const isNumbering = (texts) => countsUp(texts, 0) || countsUp(texts, 1);

/**
 * Names differ from each other. A row such as W W W, or x 1 2, is more likely mistyped cells.
 * @type {(line: string) => boolean}
 */
export function isHeader(line) {
  const names = namesIn(line).filter((name) => name !== "");
  const areWords = names.every((name) => /^["']?\p{L}/u.test(name));
  const isDamaged = names.every((name) => DAMAGED_NUMBER.test(name));
  return areWords && !isDamaged && new Set(names).size === names.length;
}

/**
 * `header` is one of the lines above the cells. A title, which names no columns, passes.
 * @type {(header: string, cells: Texts, isSpaced: boolean) => void}
 */
export function refuseMismatchedHeader(header, cells, isSpaced) {
  const [names, cols] = [namesIn(header), cells[0].length];
  const count = names.filter(Boolean).length;
  const total = names.find((name) => /^(total|sum|all)$/i.test(name));
  if (total && names.length === cols && cols > 1) {
    throw new Error(`The column ${quoted(total)} may be totals. ${ONLY_CELLS}`);
  }
  // In a table of one row, only its name shows that the first column is a count.
  const isCount = /^(id|index|row)$/i.test(names[0]) && isNumbering(cells.map(([label]) => label));
  // Words between spaces are a title, unless they leave just the first column without a name.
  const isPrinted = isSpaced && count === cols - 1 && (count > 1 || /^\s/.test(header));
  if (cols > 1 && (isCount || isPrinted || names[0] === "Unnamed: 0")) {
    throw new Error(`The first column may be row numbers. ${ONLY_CELLS}`);
  }
  const isList = SEPARATOR.test(header) && (count > 1 || names[0] === "");
  if (isList && count !== cols) {
    const sizes = `${counted(count, "name")}, but the rows have ${counted(cols, "cell")}`;
    throw new Error(`The header has ${sizes}, so a column may be labels. ${ONLY_CELLS}`);
  }
}

/**
 * A table with no names of its own is printed with its rows and columns numbered from 0 or 1.
 * @type {(cells: Texts) => void}
 */
export function refuseNumbering(cells) {
  if (cells.length < 2 || cells[0].length < 2 || isNumbering(cells.flat())) return;
  const lines = { row: cells[0], column: cells.map(([first]) => first) };
  for (const [name, line] of Object.entries(lines)) {
    if (isNumbering(line)) {
      const counts = `The first ${name} counts from ${numberIn(line[0])}`;
      const labels = name === "row" ? "column numbers" : "row numbers";
      throw new Error(`${counts}, so it may be ${labels}. ${ONLY_CELLS}`);
    }
  }
}
