// Checks that the pasted texts are the cells of a grid.
import { checkedShape, isCell, nameOf, quoted } from "../level.js";

/** @import { Texts } from "../level.js" */

/**
 * Text that is no cell is reported first, because it is often why the rows differ in length.
 * @type {(cells: Texts) => Texts}
 */
export const checkedCells = (cells) =>
  checkedShape(cells.map((texts, row) => texts.map((text, col) => checked(text, row, col))));

/** @type {(text: string) => string} */
export const unquoted = (text) => text.trim().replace(/^(["'])(.*)\1$/, "$2");

/** @type {(text: string, row: number, col: number) => string} */
function checked(text, row, col) {
  const cell = unquoted(text);
  // A group of thousands, as in 1,050, can begin with 0.
  if (isCell(cell) && !/^0\d\d$/.test(cell)) return cell;
  const found = cell === "" ? "is empty" : `has ${quoted(cell)}`;
  throw new Error(
    `The pasted cell at ${nameOf([row, col])} ${found}. It must be a whole number, or #.`,
  );
}
