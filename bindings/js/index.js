// The questions. `dungeon.d.ts` describes each, and tsc holds this file to it.
import { withCall } from "./call.js";
import { atLeast, checkLetters, checkResultSize, isRecord } from "./checks.js";
import { cellOfGrid, stackOfBatch, stackOfGrid } from "./grids.js";
import { allocate, bytesAt, resultAt, resultsAt, sizeAt, textAt } from "./memory.js";
import { wasm } from "./wasm.js";

/**
 * @import * as Declared from "./dungeon.js"
 * @import { Call } from "./call.js"
 * @import { Exported } from "./wasm.js"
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
 * @type {(call: Call, question: Exported, ...inputs: (number | bigint)[]) => number | null}
 */
function single(call, question, ...inputs) {
  const result = allocate(RESULT_BYTES);
  return call.ask(question, ...inputs, result) ? resultAt(result) : null;
}

/**
 * Asks a function that writes `entryBytes` for each cell, and has `readRow` read each row of those.
 * @type {<Row>(call: Call, entryBytes: number, readRow: (address: number, count: number) => Row,
 *   question: Exported, ...inputs: bigint[]) => Row[]}
 */
function rowsOf(call, entryBytes, readRow, question, ...inputs) {
  const { rows, cols } = call.stack;
  checkResultSize(rows, cols);
  const entries = allocate(rows * cols * entryBytes);
  call.ask(question, ...inputs, entries, rows * cols);
  const table = new Array(rows);
  for (let row = 0; row < rows; row++)
    table[row] = readRow(entries + row * cols * entryBytes, cols);
  return table;
}

/** @type {(call: Call, question: Exported, ...inputs: bigint[]) => Declared.Table} */
const table = (call, question, ...inputs) =>
  rowsOf(call, RESULT_BYTES, resultsAt, question, ...inputs);

/**
 * The library writes 0 where he cannot be alive.
 * @type {(address: number, count: number) => (number | null)[]}
 */
const healthsAt = (address, count) => resultsAt(address, count, null);

/** @type {typeof Declared.minHealth} */
export const minHealth = (grid, rules) =>
  withGrid(grid, rules, (call) => single(call, wasm.dungeon_min_health_ex));

/**
 * Asks a function whose last arguments are the moves and one health.
 * @type {(call: Call, question: Exported, ...inputs: bigint[]) => [number, string] | null}
 */
function healthAndMoves(call, question, ...inputs) {
  const count = call.stack.rows + call.stack.cols - 2;
  const moves = allocate(count);
  const health = single(call, question, ...inputs, moves, count);
  return health === null ? null : [health, textAt(moves, count)];
}

/** @type {typeof Declared.route} */
export const route = (grid, rules) =>
  withGrid(grid, rules, (call) => {
    const found = healthAndMoves(call, wasm.dungeon_route);
    return found && { minHealth: found[0], moves: found[1] };
  });

/** @type {typeof Declared.bestExitRoute} */
export const bestExitRoute = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) => {
    const found = healthAndMoves(call, wasm.dungeon_best_exit_route, call.start(startHealth));
    return found && { exitHealth: found[0], moves: found[1] };
  });

/** @type {typeof Declared.cellsOn} */
export function cellsOn(moves) {
  checkLetters(moves);
  checkResultSize(moves.length + 1, 2);
  return [...placesOn(moves)];
}

/**
 * One at a time, as a route through a long grid has more cells than a result may.
 * @type {(moves: string) => Generator<Declared.Place>}
 */
function* placesOn(moves) {
  let [row, col] = [0, 0];
  yield [row, col];
  for (const move of moves) yield move === "D" ? [++row, col] : [row, ++col];
}

/** @type {typeof Declared.routeNeed} */
export const routeNeed = (grid, moves, rules) =>
  withGrid(grid, rules, (call) => single(call, wasm.dungeon_route_need, ...call.moves(moves)));

/** @type {typeof Declared.replay} */
export const replay = (grid, startHealth, moves, rules) =>
  withGrid(grid, rules, (call) => {
    const capacity = call.stack.rows + call.stack.cols - 1;
    checkResultSize(1, capacity);
    const [healths, count] = [allocate(capacity * RESULT_BYTES), allocate(4)];
    const inputs = [call.start(startHealth), ...call.moves(moves)];
    const survived = call.ask(wasm.dungeon_replay, ...inputs, healths, capacity, count);
    return { healths: /** @type {number[]} */ (resultsAt(healths, sizeAt(count))), survived };
  });

/** @type {typeof Declared.needTable} */
export const needTable = (grid, rules) =>
  withGrid(grid, rules, (call) => table(call, wasm.dungeon_need_table));

/** @type {typeof Declared.bestExit} */
export const bestExit = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) => single(call, wasm.dungeon_best_exit, call.start(startHealth)));

/** @type {typeof Declared.healthTable} */
export const healthTable = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) =>
    rowsOf(call, RESULT_BYTES, healthsAt, wasm.dungeon_health_table, call.start(startHealth)),
  );

/** @type {typeof Declared.viaTable} */
export const viaTable = (grid, rules) =>
  withGrid(grid, rules, (call) => table(call, wasm.dungeon_via_table));

/** @type {typeof Declared.marginTable} */
export const marginTable = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) => table(call, wasm.dungeon_margin_table, call.start(startHealth)));

/** @type {typeof Declared.explain} */
export const explain = (grid, startHealth, rules) =>
  withGrid(grid, rules, (call) =>
    rowsOf(call, 1, bytesAt, wasm.dungeon_explain, call.start(startHealth)),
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
  return withGrid(grid, rules, (call) => single(call, wasm.dungeon_least_cap, BigInt(start)));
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
    const [letters, wallCount] = [allocate(count), allocate(4)];
    const least = single(call, wasm.dungeon_mend, start, letters, count, wallCount);
    if (least === null) return null;
    checkResultSize(sizeAt(wallCount), 2);
    const moves = textAt(letters, count);
    /** @type {Declared.Place[]} */
    const walls = [];
    for (const [row, col] of placesOn(moves)) {
      if (cellOfGrid(call.stack, row, col) === call.wall) walls.push([row, col]);
    }
    return { walls, minHealth: least, moves };
  });
}

/** @type {typeof Declared.minHealthBatch} */
export const minHealthBatch = (grids, rules) =>
  withCall(stackOfBatch(grids), rules, (call) => {
    const { count } = call.stack;
    checkResultSize(1, count);
    const healths = allocate(count * RESULT_BYTES);
    call.ask(wasm.dungeon_min_health_batch, count, healths);
    return resultsAt(healths, count);
  });
