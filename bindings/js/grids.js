// Checks the shape of a grid or a batch. `cells.js` checks the cells as it copies them.
import { atLeast, describe, isRecord } from "./checks.js";

/**
 * Grids of one shape. Their cells are those of the `runs`, one run after another.
 * @typedef {object} Stack
 * @property {ArrayLike<unknown>[]} runs
 * @property {number} count
 * @property {number} rows
 * @property {number} cols
 * @property {boolean} isBatch
 */

const RULE_NAMES = ["wall", "maxHealth", "max_health", "costs"];
const NO_DATA_NAMES = [
  "nodata",
  "noData",
  "no_data",
  "noDataValue",
  "nodata_value",
  "NODATA_value",
];

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** @type {(grid: unknown, name?: string) => Stack} */
export function stackOfGrid(grid, name = "the grid") {
  if (!Array.isArray(grid)) {
    if (isRecord(grid)) return packed(grid, false);
    throw new TypeError(
      `${name} is ${describe(grid)}, not an array of rows or {cells, rows, cols}`,
    );
  }
  for (let row = 0; row < grid.length; row++) {
    if (!isList(grid[row])) {
      const found = grid[row] === undefined ? "a hole" : describe(grid[row]);
      throw new TypeError(`row ${row} of ${name} is ${found}, not an array of cells`);
    }
    if (grid[row].length !== grid[0].length) {
      const lengths = `row ${row} has a length of ${grid[row].length}, and row 0 of ${grid[0].length}`;
      throw new RangeError(`${name} is ragged: ${lengths}`);
    }
  }
  if (!grid[0]?.length) throw new RangeError(`${name} is empty: it has no rows or no columns`);
  const [rows, cols] = [grid.length, grid[0].length];
  checkOwnSize(/** @type {object} */ (grid), rows, cols, name);
  return { runs: grid, count: 1, rows, cols, isBatch: false };
}

/**
 * geotiff.js gives a raster as an array of flat bands, with the width and height of one band.
 * @type {(grid: {width?: unknown, height?: unknown}, rows: number, cols: number, name: string) => void}
 */
function checkOwnSize({ width, height }, rows, cols, name) {
  if ((width ?? cols) === cols && (height ?? rows) === rows) return;
  throw new RangeError(
    `${name} is ${rows} x ${cols}, but has a height of ${describe(height)} and a width of ` +
      `${describe(width)}. For a raster's first band, pass {cells, rows, cols}, as in ` +
      "{cells: raster[0], rows: raster.height, cols: raster.width}. If it has a no-data value, " +
      "pass that in the rules, as in {wall: image.getGDALNoData()}",
  );
}

/** @type {(stack: Stack, row: number, col: number) => number} */
export const cellOfGrid = ({ runs, cols }, row, col) =>
  Number(runs.length === 1 ? runs[0][row * cols + col] : runs[row][col]);

/** @type {(grids: unknown) => Stack} */
export function stackOfBatch(grids) {
  if (isRecord(grids)) return packed(grids, true);
  if (!Array.isArray(grids)) {
    const forms = "an array of grids or {cells, count, rows, cols}";
    throw new TypeError(`the batch is ${describe(grids)}, not ${forms}`);
  }
  const stacks = Array.from(grids, (grid, index) => stackOfGrid(grid, `grid ${index}`));
  const { rows, cols } = stacks[0] ?? { rows: 1, cols: 1 };
  const other = stacks.findIndex((stack) => stack.rows !== rows || stack.cols !== cols);
  if (other >= 0) {
    throw new RangeError(`a batch has one shape, but grid ${other} is not ${rows} x ${cols}`);
  }
  const runs = stacks.flatMap((stack) => stack.runs);
  return { runs, count: stacks.length, rows, cols, isBatch: true };
}

/** @type {(grid: Record<string, unknown>, isBatch: boolean) => Stack} */
function packed(grid, isBatch) {
  const { cells } = grid;
  if (!isList(cells)) {
    const form = isBatch ? "{cells, count, rows, cols}" : "{cells, rows, cols}";
    throw new TypeError(
      `cells is ${describe(cells)}: pass ${form}, with the cells in a typed array, row after row`,
    );
  }
  const rule = RULE_NAMES.find((name) => grid[name] !== undefined);
  if (rule)
    throw new TypeError(`"${rule}" is a rule: pass it in the last argument, not in the grid`);
  const noData = NO_DATA_NAMES.find((name) => (grid[name] ?? null) !== null);
  if (noData) {
    throw new TypeError(
      `"${noData}" is not read: remove it from the grid, and pass its value in the rules as wall`,
    );
  }
  const count = isBatch ? atLeast(grid.count, "count", 0) : 1;
  const [rows, cols] = [atLeast(grid.rows, "rows"), atLeast(grid.cols, "cols")];
  const length = count * rows * cols;
  if (cells.length !== length) {
    throw new RangeError(`cells has a length of ${cells.length}, where its shape takes ${length}`);
  }
  return { runs: [cells], count, rows, cols, isBatch };
}
