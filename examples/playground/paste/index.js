// Reads a pasted grid, or refuses text that could mean more than one level.
import { counted, MAX_SIDE, quoted } from "../level.js";
import { inBrackets } from "./brackets.js";
import { inLines } from "./lines.js";

/**
 * @import { Texts } from "../level.js"
 * @typedef {{cells: Texts, leftOut: string[]}} Reading `leftOut` names what was not read as cells.
 */

const MAX_CHARACTERS = 100_000;
const MARKDOWN_BLOCK = /^\s*```[a-z]*\r?\n([^`]*)```\s*$/;

/** @type {(text: string) => Reading} */
export function readingOf(text) {
  if (text.length > MAX_CHARACTERS) {
    throw new Error(`That is too long for a grid within the limit of ${MAX_SIDE} × ${MAX_SIDE}.`);
  }
  if (text.trim() === "") throw new Error("There is no grid in that.");
  const plain = text
    .replace(/^\ufeff/, "")
    .replace(MARKDOWN_BLOCK, "$1")
    .replaceAll("{", "[")
    .replaceAll("}", "]");
  return plain.includes("[") ? inBrackets(plain) : inLines(plain);
}

/**
 * In a cell, a short text is more likely meant for that cell than to replace the level.
 * @type {(text: string) => Reading}
 */
export function readingInCell(text) {
  const reading = readingOf(text);
  const [rows, cols] = [reading.cells.length, reading.cells[0].length];
  if (rows > 1 || (cols > 1 && /[\t[{]/.test(text))) return reading;
  throw new Error(
    `A cell takes one whole number, or #, and not ${quoted(text.trim())}. ` +
      "For a level of one row, use the paste box.",
  );
}

/** @type {(reading: Reading) => string} */
export function reportOf({ cells, leftOut }) {
  const size = `${counted(cells.length, "row")} and ${counted(cells[0].length, "column")}`;
  const without = leftOut.length > 0 ? `, and left out ${leftOut.join(" and ")}` : "";
  return `Read ${size}${without}. Any cap, start health and route were cleared.`;
}
