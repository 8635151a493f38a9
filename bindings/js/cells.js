// Copies cells into the module's memory, in a type that holds them all exactly.
import { integer } from "./checks.js";
import { wasm } from "./wasm.js";

/**
 * @import { Stack } from "./grids.js"
 * @typedef {{code: number, bytes: number}} CellType
 * @typedef {{address: number, type: CellType}} Copy
 */

const I32 = { code: 0x104, bytes: 4 };
const I64 = { code: 0x108, bytes: 8 };

/**
 * The typed arrays whose bytes the library reads as they are.
 * @type {[Function, CellType][]}
 */
const NATIVE = [
  [Int32Array, I32],
  [Int16Array, { code: 0x102, bytes: 2 }],
  [Int8Array, { code: 0x101, bytes: 1 }],
  [Uint16Array, { code: 0x202, bytes: 2 }],
  [Uint8Array, { code: 0x201, bytes: 1 }],
];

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
    const kind = /** @type {Partial<Int8Array>} */ (run)[Symbol.toStringTag];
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

/** @type {(stack: Stack, allocate: (bytes: number) => number) => Copy} */
export function copyCells(stack, allocate) {
  const total = stack.count * stack.rows * stack.cols;
  const [, type] = NATIVE.find(([Kind]) => stack.runs.every((run) => run instanceof Kind)) ?? [];
  const address = allocate(total * (type ?? I32).bytes);
  if (type) {
    copyBytes(/** @type {Uint8Array[]} */ (stack.runs), address);
    return { address, type };
  }
  if (copyNarrow(stack.runs, new Int32Array(wasm.memory.buffer, address, total))) {
    return { address, type: I32 };
  }
  const wide = allocate(total * I64.bytes);
  copyWide(stack, new Int32Array(wasm.memory.buffer, wide, 2 * total));
  return { address: wide, type: I64 };
}

/** @type {(runs: ArrayBufferView[], address: number) => void} */
function copyBytes(runs, address) {
  const memory = new Uint8Array(wasm.memory.buffer);
  for (const { buffer, byteOffset, byteLength } of runs) {
    memory.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    address += byteLength;
  }
}

/**
 * Returns whether every cell was a number that 32 bits hold.
 * @type {(runs: ArrayLike<unknown>[], words: Int32Array) => boolean}
 */
function copyNarrow(runs, words) {
  let index = 0;
  for (const run of runs) {
    for (let i = 0; i < run.length; i++) {
      const cell = run[i];
      if (typeof cell !== "number" || (cell | 0) !== cell) return false;
      words[index++] = cell;
    }
  }
  return index === words.length;
}

/**
 * Writes each cell as a low word and a high one, or refuses it.
 * @type {(stack: Stack, words: Int32Array) => void}
 */
function copyWide(stack, words) {
  let index = 0;
  for (const run of stack.runs) {
    for (let i = 0; i < run.length; i++, index++) {
      const value = run[i];
      const number = typeof value === "bigint" ? Number(value) : value;
      const cell = Number.isSafeInteger(number)
        ? Number(number)
        : integer(value, name(stack, index));
      words[2 * index] = cell;
      words[2 * index + 1] = Math.floor(cell / 2 ** 32);
    }
  }
  // A getter could have changed a row's length, or grown the memory and so detached `words`.
  if (2 * index !== words.length) throw new Error("the cells changed while they were being read");
}

/** @type {(stack: Stack, index: number) => string} */
function name({ rows, cols, isBatch }, index) {
  const grid = isBatch ? ` of grid ${Math.floor(index / cols / rows)}` : "";
  return `the cell at [${Math.floor(index / cols) % rows}][${index % cols}]${grid}`;
}
