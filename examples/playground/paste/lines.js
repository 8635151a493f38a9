// A grid with no brackets: a row on each line, as from a spreadsheet, or rows between semicolons.
import { isCell, numberIn, quoted } from "../level.js";
import { cellsOfRows, couldBeOneNumber, hasThousands, oneOrSeveral } from "./rows.js";

/**
 * @import { Texts } from "../level.js"
 * @import { Reading } from "./index.js"
 */

/** A line of tabs is not blank: it is a row of empty cells. */
const isBlank = (/** @type {string} */ line) => !/[\S\t]/.test(line);

/** @type {(text: string) => Reading} */
export function inLines(text) {
  const lines = text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/);
  const first = lines.findIndex((line) => !isBlank(line) && !isHeader(line));
  if (first < 0) throw new Error(`There are no numbers in ${quoted(text.trim())}.`);
  const end = lines.slice(0, first).findLastIndex((line) => !isBlank(line)) + 1;
  const cells = cellsOfLines(lines.slice(end));
  if (end > 0) refuseRowLabels(lines[end - 1], cells);
  const leftOut = end > 0 ? ["the header"] : [];
  // A judge divides numbers by spaces.
  return !/[\t,;]/.test(lines[first]) && hasSizeLine(cells)
    ? { cells: cells.slice(1), leftOut: [...leftOut, "the line with the size"] }
    : { cells, leftOut };
}

/** @type {(line: string) => string[]} */
const namesIn = (line) => line.split(/[\t,;]/.test(line) ? /[\t,;]/ : /\s+/).map((n) => n.trim());

/**
 * Names differ from each other. A row such as W W W, or x 1 2, is more likely mistyped cells.
 * @type {(line: string) => boolean}
 */
function isHeader(line) {
  const names = namesIn(line).filter((name) => name !== "");
  const areWords = names.every((name) => /^["']?\p{L}/u.test(name));
  return names.length > 0 && areWords && new Set(names).size === names.length;
}

/** @type {(header: string, cells: Texts) => void} */
function refuseRowLabels(header, cells) {
  const [names, labels] = [namesIn(header), cells.map(([label]) => numberIn(label))];
  const isUnnamed = names[0] === "" && names.filter(Boolean).length < cells[0].length;
  const countsUp = [0, 1].some((from) => labels.every((label, row) => label === from + row));
  const isCount = countsUp && (cells.length > 2 || /^(id|index|row)$/i.test(names[0]));
  if (isUnnamed || (isCount && cells[0].length > 1)) {
    throw new Error("The first column may be row numbers. Paste only the cells, with no header.");
  }
}

/** @type {(lines: string[]) => string[][]} */
function cellsOfLines(lines) {
  const rows = lines.filter((line) => !isBlank(line));
  if (rows.some((row) => row.includes(";"))) return cellsAroundSemicolons(rows);
  // A spreadsheet divides cells by tabs. So text with none may be one column of it.
  if (rows.some((row) => row.includes("\t"))) return rows.map((row) => row.split("\t"));
  if (rows.every(isCell)) return (rows.length > 1 ? lines : rows).map((line) => [line]);
  if (rows.every((row) => isCell(row) || couldBeOneNumber(row)))
    throw oneOrSeveral(String(rows.find(couldBeOneNumber)));
  return cellsOfRows(rows);
}

/**
 * On one line, semicolons divide rows. On several, they end rows or else divide cells.
 * @type {(lines: string[]) => string[][]}
 */
function cellsAroundSemicolons(lines) {
  const parts = lines.map((line) => line.replace(/;\s*$/, "").split(";"));
  if (lines.length > 1 && parts.some((cells) => cells.length > 1)) return parts;
  const rows = parts.flat();
  if (lines.length === 1 && rows.length > 1 && rows.every(isCell)) {
    throw new Error("That may be one row or one column. Put each row in brackets: [[1],[2]].");
  }
  if (rows.every(hasThousands)) throw oneOrSeveral(rows[0]);
  return cellsOfRows(rows);
}

/**
 * Whether the first line gives the rows and columns of the rest, as in a judge's input.
 * @type {(cells: Texts) => boolean}
 */
function hasSizeLine([first, ...rest]) {
  const [size, rows, cols] = [String(first.map(numberIn)), rest.length, rest[0]?.length];
  if (cols !== 2) return size === `${rows},${cols}`;
  // Like the command, this takes 1 2 above 3 4 for a grid, which it nearly always is.
  if (rows < 2 || (size !== `${rows},2` && size !== `2,${rows}`)) return false;
  throw new Error(
    `The first line, ${quoted(first.join(" "))}, may be the size of the grid or a row of it. ` +
      "Remove it, or put the rows in brackets: [[2,2],[1,-2],[3,4]].",
  );
}
