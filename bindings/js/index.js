// The questions. `dungeon.d.ts` describes each, and tsc holds this file to it.
import { resultsAt, sizeAt, withCall } from "./call.js";
import { atLeast, checkResultSize, isRecord } from "./checks.js";
import { cellOfGrid, stackOfBatch, stackOfGrid } from "./grids.js";
import { textAt, wasm } from "./wasm.js";

/**
 * @import * as Declared from "./dungeon.js"
 * @import { Call } from "./call.js"
 */

const RESULT_BYTES = 8;

/** @type {typeof Declared.MARK} */
export const MARK = Object.freeze({
  REACHED: 1,
  LIVE: 2,
  CHOKEPOINT: 4,
  FURTHEST: 8,
  WALL: 16,
  DOOR: 32,
});

/** @type {<T>(grid: unknown, rules: unknown, work: (call: Call) => T) => T} */
const withGrid = (grid, rules, work) => withCall(stackOfGrid(grid), rules, work);

/**
 * Asks a function whose last argument is one result.
 * @type {(call: Call, name: string, ...inputs: (number | bigint)[]) => number | null}
 */
function single(call, name, ...inputs) {
  const result = call.allocate(RESULT_BYTES);
  return call.ask(name, ...inputs, result) ? resultsAt(result, 1)[0] : null;
}

/**
 * Asks a function that writes `entryBytes` for each cell. Returns the address of each row.
 * @type {(call: Call, entryBytes: number, name: string, ...inputs: bigint[]) => number[]}
 */
function rowAddresses(call, entryBytes, name, ...inputs) {
  const { rows, cols } = call.stack;
  checkResultSize(rows, cols);
  const entries = call.allocate(rows * cols * entryBytes);
  call.ask(name, ...inputs, entries, rows * cols);
  return Array.from({ length: rows }, (_, row) => entries + row * cols * entryBytes);
}

/** @type {(call: Call, name: string, ...inputs: bigint[]) => Declared.Table} */
const table = (call, name, ...inputs) =>
  rowAddresses(call, RESULT_BYTES, name, ...inputs).map((row) => resultsAt(row, call.stack.cols));

/** @type {typeof Declared.minHealth} */
export const minHealth = (grid, rules) =>
  withGrid(grid, rules, (call) => single(call, "min_health_ex"));

/** @type {typeof Declared.route} */
export const route = (grid, rules) =>
  withGrid(grid, rules, (call) => {
    const count = call.stack.rows + call.stack.cols - 2;
    const moves = call.allocate(count);
    const least = single(call, "route", moves, count);
    return least === null ? null : { minHealth: least, moves: textAt(moves, count) };
  });

/** @type {typeof Declared.routeNeed} */
export const routeNeed = (grid, moves, rules) =>
  withGrid(grid, rules, (call) => single(call, "route_need", ...call.moves(moves)));

/** @type {typeof Declared.replay} */
export const replay = (grid, startHealth, moves, rules) =>
  withGrid(grid, rules, (call) => {
    const capacity = call.stack.rows + call.stack.cols - 1;
    checkResultSize(1, capacity);
    const [healths, count] = [call.allocate(capacity * RESULT_BYTES), call.allocate(4)];
    const inputs = [call.start(startHealth), ...call.moves(moves)];
    const survived = call.ask("replay", ...inputs, healths, capacity, count);
    return { healths: /** @type {number[]} */ (resultsAt(healths, sizeAt(count))), survived };
  });

/** @type {typeof Declared.needTable} */
export const needTable = (grid, rules) =>
  withGrid(grid, rules, (call) => table(call, "need_table"));

/** @type {typeof Declared.bestExit} */
export const bestExit = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) => single(call, "best_exit", call.start(startHealth)));

/** @type {typeof Declared.healthTable} */
export const healthTable = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) =>
    // The library writes 0 where he cannot be alive.
    rowAddresses(call, RESULT_BYTES, "health_table", call.start(startHealth)).map((row) =>
      resultsAt(row, call.stack.cols).map((health) => health || null),
    ),
  );

/** @type {typeof Declared.viaTable} */
export const viaTable = (grid, rules) => withGrid(grid, rules, (call) => table(call, "via_table"));

/** @type {typeof Declared.marginTable} */
export const marginTable = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) => table(call, "margin_table", call.start(startHealth)));

/** @type {typeof Declared.explain} */
export const explain = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) =>
    rowAddresses(call, 1, "explain", call.start(startHealth)).map((row) =>
      Array.from(new Uint8Array(wasm.memory.buffer, row, call.stack.cols)),
    ),
  );

/**
 * @param {Declared.Grid} grid
 * @param {Declared.Integer | Declared.Rules | null} [startHealth]
 * @param {Declared.Rules} [rules]
 * @returns {number | null}
 */
export function leastCap(grid, startHealth = null, rules) {
  if (isRecord(startHealth) && rules === undefined) return leastCap(grid, null, startHealth);
  const start = startHealth === null ? 0 : atLeast(startHealth, "startHealth");
  return withGrid(grid, rules, (call) => single(call, "least_cap", BigInt(start)));
}

/**
 * @param {Declared.Grid} grid
 * @param {Declared.Integer | Declared.Rules | null} [startHealth]
 * @param {Declared.Rules} [rules]
 * @returns {Declared.Mend | null}
 */
export function mend(grid, startHealth = null, rules) {
  if (isRecord(startHealth) && rules === undefined) return mend(grid, null, startHealth);
  return withGrid(grid, rules, (call) => {
    const start = startHealth === null ? 0n : call.start(startHealth);
    const count = call.stack.rows + call.stack.cols - 2;
    const [letters, wallCount] = [call.allocate(count), call.allocate(4)];
    const least = single(call, "mend", start, letters, count, wallCount);
    if (least === null) return null;
    checkResultSize(sizeAt(wallCount), 2);
    const moves = textAt(letters, count);
    /** @type {[number, number][]} */
    const walls = [];
    for (let row = 0, step = 0; step <= count; row += Number(moves[step++] === "D")) {
      if (cellOfGrid(call.stack, row, step - row) === call.wall) walls.push([row, step - row]);
    }
    return { walls, minHealth: least, moves };
  });
}

/** @type {typeof Declared.minHealthBatch} */
export const minHealthBatch = (grids, rules) =>
  withCall(stackOfBatch(grids), rules, (call) => {
    const { count } = call.stack;
    checkResultSize(1, count);
    const healths = call.allocate(count * RESULT_BYTES);
    call.ask("min_health_batch", count, healths);
    return resultsAt(healths, count);
  });
