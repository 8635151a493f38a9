// Reads a pasted grid: rows divided by tabs, commas or spaces, or rows in brackets or braces.
import { checkedShape, isCell, MAX_SIDE, nameOf, quoted } from "./level.js";

/** @import { Texts } from "./level.js" */

const MAX_CHARACTERS = 100_000;
const ROW_IN_BRACKETS = /\[([^[\]]*)\]/g;
const GROUPED_THOUSANDS = /^[-+−–]?\d{1,3}(,\d{3})+$/;

/** @type {(text: string) => Texts} */
export function cellsIn(text) {
  if (text.length > MAX_CHARACTERS) {
    throw new Error(`That is too long for a grid within the limit of ${MAX_SIDE} × ${MAX_SIDE}.`);
  }
  if (GROUPED_THOUSANDS.test(text.trim())) {
    throw new Error("That may be one number or several. Remove its commas, or add spaces to them.");
  }
  const plain = text.replaceAll("{", "[").replaceAll("}", "]");
  const lines = plain.includes("[") ? rowsInBrackets(plain) : plain.split(/[\r\n]/);
  const rows = lines.filter((line) => line.trim() !== "");
  if (rows.length === 0) throw new Error("There is no grid in that.");

  const has = (/** @type {string} */ mark) => rows.some((row) => row.includes(mark));
  // In brackets, tabs and line breaks are only layout.
  const separator = !plain.includes("[") && has("\t") ? "\t" : has(",") ? "," : null;
  const cells = rows.map((row) => (separator ? row.split(separator) : row.trim().split(/\s+/)));
  return checkedShape(cells.map((texts, row) => texts.map((cell, col) => checked(cell, row, col))));
}

/**
 * The text of each row. Words may stand around a whole list of rows, as in LeetCode's examples.
 * @type {(text: string) => string[]}
 */
function rowsInBrackets(text) {
  const opening = text.search(/\[\s*\[/);
  const list = opening < 0 ? text : text.slice(opening + 1, text.lastIndexOf("]"));
  const rows = Array.from(list.matchAll(ROW_IN_BRACKETS), ([, row]) =>
    row.trim().replace(/,$/, ""),
  );
  if (/[^\s,]/.test(list.replace(ROW_IN_BRACKETS, "")) || rows.includes("")) {
    throw new Error("Paste one grid, with each row in its own brackets: [[1,-2],[3,4]].");
  }
  return rows;
}

/** @type {(text: string, row: number, col: number) => string} */
function checked(text, row, col) {
  const cell = text.trim().replace(/^(["'])(.*)\1$/, "$2");
  // A group of thousands, as in 1,050, can begin with 0.
  if (isCell(cell) && !/^0\d\d$/.test(cell)) return cell;
  const found = cell === "" ? "is empty" : `has ${quoted(cell)}`;
  throw new Error(
    `The pasted cell at ${nameOf([row, col])} ${found}. It must be a whole number, or #.`,
  );
}
