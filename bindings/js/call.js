// One call of the library: its arguments in the module's memory, and its status.
import { checkWallFits, copyCells, I64 } from "./cells.js";
import { atLeast, checkedRules, checkMoves } from "./checks.js";
import { allocate, bytes, textAt, withMemory, words, writeInt64 } from "./memory.js";
import { wasm } from "./wasm.js";

/**
 * @import { Stack } from "./grids.js"
 * @import { Exported } from "./wasm.js"
 */

const NO_ROUTE = 1;
const [FLAG_WALLS, FLAG_COSTS] = [1, 2];
const OPTIONS_BYTES = 32;

/** @type {<T>(stack: Stack, rules: unknown, work: (call: Call) => T) => T} */
export const withCall = (stack, rules, work) => withMemory(() => work(new Call(stack, rules)));

export class Call {
  /**
   * @param {Stack} stack
   * @param {unknown} rules
   */
  constructor(stack, rules) {
    const { wall, maxHealth, costs } = checkedRules(rules);
    if (wall !== null) checkWallFits(stack.runs, wall);
    this.stack = stack;
    this.wall = wall;
    this.maxHealth = maxHealth;
    this.cells = copyCells(stack);
    this.options = allocate(OPTIONS_BYTES);

    // Cells that were all copied as 32 bits have no wall beyond that, and the library refuses one.
    const hasWalls = wall !== null && (this.cells.type === I64 || wall === (wall | 0));
    const [view, first] = [words(), this.options >>> 2];
    view[first] = OPTIONS_BYTES;
    view[first + 1] = (hasWalls ? FLAG_WALLS : 0) | (costs ? FLAG_COSTS : 0);
    writeInt64(view, first + 2, hasWalls ? wall : 0);
    writeInt64(view, first + 4, maxHealth ?? 0);
    writeInt64(view, first + 6, 0);
  }

  /**
   * Calls a function of the C ABI, and returns whether he makes it.
   * @param {Exported} question
   * @param {...(number | bigint)} rest the arguments after the options
   * @returns {boolean}
   */
  ask(question, ...rest) {
    const { cells, stack, options } = this;
    const status = question(cells.address, stack.rows, stack.cols, cells.type, 0, options, ...rest);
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
    const [address, view] = [allocate(moves.length), bytes()];
    for (let i = 0; i < moves.length; i++) view[address + i] = moves.charCodeAt(i);
    return [address, moves.length];
  }
}
