// A judge's input: a size, and then the cells, all divided by spaces.
import { numberIn, quoted } from "../level.js";
import { countsUp } from "./labels.js";

/** @import { Texts } from "../level.js" */

/**
 * Whether the first line gives the rows and columns of the rest. Refuses lines that are a grid as
 * they stand, and could be a judge's input too.
 * @type {(cells: Texts) => boolean}
 */
export function hasSizeLine(cells) {
  const [first, ...rest] = cells;
  if (rest.some((row) => row.length !== first.length)) {
    return String(first.map(numberIn)) === `${rest.length},${rest[0].length}`;
  }
  // Like the command, this takes 1 2 above 3 4 for a grid that someone typed as an example.
  if (countsUp(cells.flat(), 1)) return false;
  const numbers = cells.flat().map(numberIn);
  const isRowOrColumn = rest.length === 0 || first.length === 1;
  if (first.length === 2 ? areCasesTwoWide(numbers) : isRowOrColumn && isOneCase(numbers)) {
    throw new Error(
      `The first line, ${quoted(first.join(" "))}, may be the size of the grid or a row of it. ` +
        "Put the rows in brackets, with no size: [[2,2],[1,-2],[3,4]].",
    );
  }
  return false;
}

/**
 * A size, which for a square may be one number, and then just that many cells.
 * @type {(numbers: number[]) => boolean}
 */
function isOneCase(numbers) {
  const [rows, cols] = numbers;
  return (
    rows > 0 &&
    (numbers.length === 1 + rows * rows || (cols > 0 && numbers.length === 2 + rows * cols))
  );
}

/**
 * Grids with two cells on each line, that each follow their size, up to the end or to 0 0.
 * @type {(numbers: number[]) => boolean}
 */
function areCasesTwoWide(numbers) {
  let at = 0;
  for (;;) {
    const [rows, cols] = [numbers[at], numbers[at + 1]];
    if (!(rows > 0 && cols > 0 && (rows === 2 || cols === 2))) break;
    at += 2 + rows * cols;
  }
  return at > 0 && at <= numbers.length && ["", "0,0"].includes(String(numbers.slice(at)));
}
