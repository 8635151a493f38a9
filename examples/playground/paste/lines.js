// A grid with no brackets: a row on each line, as from a spreadsheet, or rows between semicolons.
import { isCell, quoted } from "../level.js";
import { checkedCells } from "./cells.js";
import { hasSizeLine } from "./judge.js";
import { isHeader, refuseMismatchedHeader, refuseNumbering, SEPARATOR } from "./labels.js";
import { cellsOfRows, couldBeOneNumber, hasThousands, oneOrSeveral } from "./rows.js";

/** @import { Reading } from "./index.js" */

/** The first line of a Netpbm image or a Surfer grid. The sizes below it could pass as cells. */
const FILE_SIGNATURE = /^\s*(P[1-7]|DSAA) *[\r\n]/;

/** A line of tabs is not blank: it is a row of empty cells. */
const isBlank = (/** @type {string} */ line) => !/[\S\t]/.test(line);

/** @type {(text: string) => Reading} */
export function inLines(text) {
  const [, signature] = text.match(FILE_SIGNATURE) ?? [];
  if (signature) {
    throw new Error(
      `${quoted(signature)} begins an image or a Surfer grid, whose first numbers are not cells. ` +
        "Paste only the cells.",
    );
  }
  const lines = text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/);
  const first = lines.findIndex((line) => !isBlank(line) && !isHeader(line));
  if (first < 0) throw new Error(`There are no numbers in ${quoted(text.trim())}.`);
  const end = lines.slice(0, first).findLastIndex((line) => !isBlank(line)) + 1;
  const texts = cellsOfLines(lines.slice(end));
  refuseSecondGrid(lines.slice(first));
  const isSpaced = !SEPARATOR.test(lines[first]);
  const leftOut = end > 0 ? ["the header"] : [];
  if (isSpaced && hasSizeLine(texts)) {
    return { cells: checkedCells(texts.slice(1)), leftOut: [...leftOut, "the line with the size"] };
  }
  const cells = checkedCells(texts);
  for (const header of lines.slice(0, end).filter((line) => !isBlank(line))) {
    refuseMismatchedHeader(header, cells, isSpaced);
  }
  refuseNumbering(cells);
  return { cells, leftOut };
}

/**
 * Blank lines between all the rows are only spacing. In one column, they are empty cells.
 * @type {(lines: string[]) => void}
 */
function refuseSecondGrid(lines) {
  const blocks = lines
    .join("\n")
    .trim()
    .split(/\n[^\S\t]*\n/);
  const isColumn = lines.every((line) => isBlank(line) || isCell(line));
  if (!isColumn && blocks.length > 1 && blocks.some((block) => block.includes("\n"))) {
    throw new Error("A second grid may begin after the blank line. Remove that grid or the line.");
  }
}

/** @type {(lines: string[]) => string[][]} */
function cellsOfLines(lines) {
  const rows = lines.filter((line) => !isBlank(line));
  if (rows.some((row) => row.includes(";"))) return cellsAroundSemicolons(rows);
  // A spreadsheet divides cells by tabs. So text with none may be one column of it.
  if (rows.some((row) => row.includes("\t"))) return rows.map((row) => row.split("\t"));
  refuseMapOfDigits(rows.map((row) => row.trim()));
  if (rows.every(isCell)) return (rows.length > 1 ? lines : rows).map((line) => [line]);
  if (rows.every((row) => isCell(row) || couldBeOneNumber(row)))
    throw oneOrSeveral(String(rows.find(couldBeOneNumber)));
  return cellsOfRows(rows);
}

/** @type {(rows: string[]) => void} */
function refuseMapOfDigits(rows) {
  if (
    rows.length > 1 &&
    rows.every((row) => /^\d\d+$/.test(row) && row.length === rows[0].length)
  ) {
    throw new Error(
      `${quoted(rows[0])} may be one cell, or a row with a cell for each digit. ` +
        "Put the rows in brackets: [[31],[19]] or [[3,1],[1,9]].",
    );
  }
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
