// The module's memory: room for one call's arguments and results, and ways to read it.
import { wasm } from "./wasm.js";

/** Small blocks come from one that is kept, because asking the module takes longer than solving. */
const KEPT_BYTES = 1 << 16;
/** The most letters to pass as the arguments of one function call. */
const LETTERS_AT_A_TIME = 4096;
const UNREACHABLE_HIGH_WORD = 2 ** 31 - 1;

let firstFree = wasm.dungeon_alloc(KEPT_BYTES);
const keptEnd = firstFree + KEPT_BYTES;
/** @type {[address: number, bytes: number][]} */
const largeBlocks = [];

// Any call may grow the memory. That empties these views, so do not hold one across a call.
let [wordView, byteView] = [new Int32Array(0), new Uint8Array(0)];
export const words = () =>
  wordView.length ? wordView : (wordView = new Int32Array(wasm.memory.buffer));
export const bytes = () =>
  byteView.length ? byteView : (byteView = new Uint8Array(wasm.memory.buffer));

/**
 * Runs `work`, and then frees all that it allocated, whether or not it throws.
 * @type {<T>(work: () => T) => T}
 */
export function withMemory(work) {
  const [free, count] = [firstFree, largeBlocks.length];
  try {
    return work();
  } finally {
    firstFree = free;
    if (largeBlocks.length > count) {
      for (const [address, size] of largeBlocks.splice(count)) wasm.dungeon_free(address, size);
    }
  }
}

/**
 * The address of a block that is aligned to 8 bytes. Call it within `withMemory`.
 * @type {(size: number) => number}
 */
export function allocate(size) {
  if (size <= keptEnd - firstFree) {
    const address = firstFree;
    firstFree += (size + 7) & ~7;
    return address;
  }
  const address = size < 2 ** 31 ? wasm.dungeon_alloc(size) >>> 0 : 0;
  if (address === 0) throw new RangeError("out of memory: this is too large for WebAssembly");
  largeBlocks.push([address, size]);
  return address;
}

/**
 * Writes a safe integer as 64 bits, at `index` and the word after it.
 * @type {(view: Int32Array, index: number, value: number) => void}
 */
export function writeInt64(view, index, value) {
  view[index] = value;
  view[index + 1] = Math.floor(value / 2 ** 32);
}

/**
 * The 64-bit result at `address`, or null for unreachable.
 * @type {(address: number) => number | null}
 */
export function resultAt(address) {
  const view = words();
  const [low, high] = [view[address >>> 2], view[(address >>> 2) + 1]];
  const result = high * 2 ** 32 + (low >>> 0);
  if (Number.isSafeInteger(result)) return result;
  if (low === -1 && high === UNREACHABLE_HIGH_WORD) return null;
  throw new RangeError("a result is beyond 2^53, so a number cannot hold it exactly");
}

/**
 * @param {number} address
 * @param {number} count
 * @param {0 | null} [zero] what a result of 0 becomes
 * @returns {(number | null)[]}
 */
export function resultsAt(address, count, zero = 0) {
  const [view, results] = [words(), new Array(count)];
  for (let i = 0, index = address >>> 2; i < count; i++, index += 2) {
    const low = view[index];
    // Nearly every result fits its low word, and engines store those without boxing them.
    if (view[index + 1] === 0 && low >= 0) results[i] = low || zero;
    else results[i] = resultAt(4 * index);
  }
  return results;
}

/** @type {(address: number, count: number) => number[]} */
export function bytesAt(address, count) {
  const [view, values] = [bytes(), new Array(count)];
  for (let i = 0; i < count; i++) values[i] = view[address + i];
  return values;
}

/** @type {(address: number) => number} */
export const sizeAt = (address) => words()[address >>> 2] >>> 0;

/**
 * The ASCII text at `address`, up to `length` or else to a zero byte. jsdom has no TextDecoder.
 * @type {(address: number, length?: number) => string}
 */
export function textAt(address, length = bytes().indexOf(0, address) - address) {
  let text = "";
  for (let start = 0; start < length; start += LETTERS_AT_A_TIME) {
    const count = Math.min(length - start, LETTERS_AT_A_TIME);
    text += String.fromCharCode(...bytesAt(address + start, count));
  }
  return text;
}
