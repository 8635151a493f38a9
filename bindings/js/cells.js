// Copies cells into the module's memory, in a type that holds them all exactly.
import { integer } from "./checks.js";
import { allocate, words, writeInt64 } from "./memory.js";

/** @import { Stack } from "./grids.js" */

/** The two cell types that the module is built for. */
export const [I32, I64] = [0x104, 0x108];

/**
 * The typed arrays whose every value fits 32 bits.
 * @type {Set<string | undefined>}
 */
const NARROW_KINDS = new Set(
  ["Int32", "Int16", "Int8", "Uint16", "Uint8", "Uint8Clamped"].map((kind) => `${kind}Array`),
);

/**
 * The name of a typed array's type. `instanceof` would miss one from an iframe or from Jest.
 * @param {ArrayLike<unknown>} run
 */
const kindOf = (run) => /** @type {Partial<Int8Array>} */ (run)[Symbol.toStringTag];

/** @type {Record<string, {[index: number]: number | bigint}>} */
const probes = {};

/**
 * A typed array wraps, clamps or rounds what is stored in it. So where it cannot hold the wall, the
 * cells that were meant as walls have become other numbers.
 * @type {(runs: Stack["runs"], wall: number) => void}
 */
export function checkWallFits(runs, wall) {
  let checked;
  for (const run of runs) {
    const kind = kindOf(run);
    if (kind === undefined || kind === checked) continue;
    const probe = (probes[kind] ??= new globalThis[kind](1));
    probe[0] = typeof probe[0] === "bigint" ? BigInt(wall) : wall;
    if (Number(probe[0]) !== wall) {
      throw new RangeError(
        `the wall is ${wall}, but ${kind} stores that as ${probe[0]}: ` +
          "use a wall that it can hold, or a wider array",
      );
    }
    checked = kind;
  }
}

/** @type {(stack: Stack) => {address: number, type: number}} */
export function copyCells(stack) {
  const total = stack.count * stack.rows * stack.cols;
  const narrow = allocate(4 * total);
  if (copyNarrow(stack.runs, narrow >>> 2, total)) return { address: narrow, type: I32 };
  const wide = allocate(8 * total);
  copyWide(stack, wide >>> 2, total);
  return { address: wide, type: I64 };
}

/**
 * Writes `total` cells from the word at `index` on. Returns whether each was a number that 32 bits
 * hold.
 * @type {(runs: Stack["runs"], index: number, total: number) => boolean}
 */
function copyNarrow(runs, index, total) {
  const [view, end] = [words(), index + total];
  for (const run of runs) {
    const { length } = run;
    if (index + length > end) return false;
    if (!Array.isArray(run) && NARROW_KINDS.has(kindOf(run))) {
      view.set(/** @type {Int32Array} */ (run), index);
    } else if (!copyOneByOne(run, length, view, index)) {
      return false;
    }
    index += length;
  }
  return index === end && view.length > 0;
}

/**
 * @param {unknown} cell
 * @returns {cell is number}
 */
const isNarrow = (cell) => typeof cell === "number" && (cell | 0) === cell;

/** @type {(run: ArrayLike<unknown>, length: number, view: Int32Array, index: number) => boolean} */
function copyOneByOne(run, length, view, index) {
  let i = 0;
  // The engine checks both arrays again in each turn of a loop, so a turn takes four cells.
  for (; i + 4 <= length; i += 4) {
    const a = run[i];
    const b = run[i + 1];
    const c = run[i + 2];
    const d = run[i + 3];
    if (!(isNarrow(a) && isNarrow(b) && isNarrow(c) && isNarrow(d))) return false;
    view[index + i] = a;
    view[index + i + 1] = b;
    view[index + i + 2] = c;
    view[index + i + 3] = d;
  }
  for (; i < length; i++) {
    const cell = run[i];
    if (!isNarrow(cell)) return false;
    view[index + i] = cell;
  }
  return true;
}

/**
 * Writes `total` cells of two words each from the word at `first` on, or refuses one.
 * @type {(stack: Stack, first: number, total: number) => void}
 */
function copyWide(stack, first, total) {
  const view = words().subarray(first, first + 2 * total);
  let index = 0;
  for (const run of stack.runs) {
    for (let i = 0; i < run.length; i++, index++) {
      const value = run[i];
      const number = typeof value === "bigint" ? Number(value) : value;
      const cell = Number.isSafeInteger(number)
        ? Number(number)
        : integer(value, name(stack, index));
      writeInt64(view, 2 * index, cell);
    }
  }
  // A getter could have changed a row's length, or grown the memory and so emptied `view`.
  if (2 * index !== view.length) throw new Error("the cells changed while they were being read");
}

/** @type {(stack: Stack, index: number) => string} */
function name({ rows, cols, isBatch }, index) {
  const grid = isBatch ? ` of grid ${Math.floor(index / cols / rows)}` : "";
  return `the cell at [${Math.floor(index / cols) % rows}][${index % cols}]${grid}`;
}
