// One call of the library: its arguments in the module's memory, its status, and its results.
import { checkWallFits, copyCells } from "./cells.js";
import { atLeast, checkedRules, checkMoves } from "./checks.js";
import { textAt, wasm } from "./wasm.js";

/** @import { Stack } from "./grids.js" */

const NO_ROUTE = 1;
const [FLAG_WALLS, FLAG_COSTS] = [1, 2];
const OPTIONS_BYTES = 32;
const UNREACHABLE_HIGH_WORD = 2 ** 31 - 1;

/**
 * Runs `work`, and then frees all that was allocated for it, whether or not it throws.
 * @type {<T>(stack: Stack, rules: unknown, work: (call: Call) => T) => T}
 */
export function withCall(stack, rules, work) {
  /** @type {[number, number][]} */
  const blocks = [];
  /** @type {(bytes: number) => number} */
  const allocate = (bytes) => {
    const address = bytes < 2 ** 31 ? wasm.dungeon_alloc(bytes) >>> 0 : 0;
    if (address === 0) throw new RangeError("out of memory: this is too large for WebAssembly");
    blocks.push([address, bytes]);
    return address;
  };
  try {
    return work(new Call(stack, rules, allocate));
  } finally {
    for (const [address, bytes] of blocks) wasm.dungeon_free(address, bytes);
  }
}

export class Call {
  /**
   * @param {Stack} stack
   * @param {unknown} rules
   * @param {(bytes: number) => number} allocate
   */
  constructor(stack, rules, allocate) {
    const { wall, maxHealth, costs } = checkedRules(rules);
    if (wall !== null) checkWallFits(stack.runs, wall);
    const { address, type } = copyCells(stack, allocate);
    // Cells that were all copied as 32 bits have no wall beyond that, and the library refuses one.
    const hasWalls = wall !== null && (type.bytes === 8 || wall === (wall | 0));
    const options = allocate(OPTIONS_BYTES);
    const fields = new DataView(wasm.memory.buffer, options);
    fields.setUint32(0, OPTIONS_BYTES, true);
    fields.setUint32(4, (hasWalls ? FLAG_WALLS : 0) | (costs ? FLAG_COSTS : 0), true);
    fields.setBigInt64(8, BigInt(hasWalls ? wall : 0), true);
    fields.setBigInt64(16, BigInt(maxHealth ?? 0), true);
    fields.setBigInt64(24, 0n, true);

    this.stack = stack;
    this.wall = wall;
    this.maxHealth = maxHealth;
    this.allocate = allocate;
    this.gridArguments = [address, stack.rows, stack.cols, type.code, 0, options];
  }

  /**
   * Calls a function of the C ABI, and returns whether he makes it.
   * @param {string} name
   * @param {...(number | bigint)} rest the arguments after the options
   * @returns {boolean}
   */
  ask(name, ...rest) {
    const status = wasm[`dungeon_${name}`](...this.gridArguments, ...rest);
    if (status < 0) throw new RangeError(textAt(wasm.dungeon_status_message(status)));
    return status !== NO_ROUTE;
  }

  /**
   * @param {unknown} startHealth
   * @returns {bigint}
   */
  start(startHealth) {
    const health = atLeast(startHealth, "startHealth");
    if (this.maxHealth !== null && health > this.maxHealth) {
      throw new RangeError(`startHealth is ${health}, above the maxHealth of ${this.maxHealth}`);
    }
    return BigInt(health);
  }

  /**
   * @param {unknown} moves
   * @returns {[number, number]} their address and their count
   */
  moves(moves) {
    checkMoves(moves, this.stack.rows, this.stack.cols);
    const bytes = new TextEncoder().encode(moves);
    const address = this.allocate(bytes.length);
    new Uint8Array(wasm.memory.buffer).set(bytes, address);
    return [address, bytes.length];
  }
}

/**
 * The 64-bit results at `address`, with null for unreachable.
 * @type {(address: number, count: number) => (number | null)[]}
 */
export function resultsAt(address, count) {
  const words = new Int32Array(wasm.memory.buffer, address, 2 * count);
  /** @type {(number | null)[]} */
  const results = [];
  for (let i = 0; i < words.length; i += 2) {
    const result = words[i + 1] * 2 ** 32 + (words[i] >>> 0);
    if (Number.isSafeInteger(result)) results.push(result);
    else if (words[i] === -1 && words[i + 1] === UNREACHABLE_HIGH_WORD) results.push(null);
    else throw new RangeError("a result is beyond 2^53, so a number cannot hold it exactly");
  }
  return results;
}

/** @type {(address: number) => number} */
export const sizeAt = (address) => new DataView(wasm.memory.buffer).getUint32(address, true);
