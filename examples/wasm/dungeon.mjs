// libdungeon's route, and the questions that explain a level, in WebAssembly, for Node or a browser. It depends on nothing.
const NO_ROUTE = 1;
const TYPE_I32 = 0x104;
const UNREACHABLE = 2n ** 63n - 1n;
const [FLAG_WALLS, FLAG_COSTS] = [1, 2];
const OPTIONS_BYTES = 32;

/** The bits of each mark that `explain` gives. */
export const MARK = Object.freeze({ REACHED: 1, LIVE: 2, CHOKEPOINT: 4, FURTHEST: 8, WALL: 16, DOOR: 32 });

/**
 * @typedef {{wall?: number | null, maxHealth?: number | bigint | null, costs?: boolean}} Rules
 * @typedef {{health: bigint, moves: string}} Route
 * @typedef {object} Dungeon
 * @property {string} kernel
 * @property {(grid: number[][], rules?: Rules) => Route | null} route
 * @property {(grid: number[][], rules?: Rules) => (bigint | null)[][]} viaTable
 * @property {(grid: number[][], startHealth: number | bigint, rules?: Rules) => (bigint | null)[][]} marginTable
 * @property {(grid: number[][], startHealth: number | bigint, rules?: Rules) => number[][]} explain
 * @property {(grid: number[][], startHealth?: number | bigint | null, rules?: Rules) => bigint | null} leastCap
 */

// Typed arrays would wrap any other number in silence.
/** @type {(value: unknown) => boolean} */
const isInt32 = (value) => typeof value === "number" && (value | 0) === value;

/**
 * The rules as the library takes them, where a cap of 0 is none.
 * @param {Rules} rules
 * @returns {{wall: number | null, maxHealth: bigint, costs: boolean}}
 */
function checkedRules(rules) {
  if (Object.prototype.toString.call(rules) !== "[object Object]") throw new TypeError("the rules are not an object");
  const { wall = null, maxHealth = null, costs = false, ...others } = rules;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw new TypeError(`${unknown} is not a rule: they are wall, maxHealth and costs`);
  if (!isInt32(wall ?? 0)) throw new RangeError("the wall is not a 32-bit integer");
  if (typeof costs !== "boolean") throw new TypeError("costs is not true or false");
  return { wall, maxHealth: maxHealth === null ? 0n : checkedHealth(maxHealth, "maxHealth"), costs };
}

/** @type {(health: number | bigint, name: string) => bigint} */
function checkedHealth(health, name) {
  const isWhole = typeof health === "bigint" || Number.isInteger(health);
  if (!isWhole || health < 1 || health >= 2n ** 63n) throw new RangeError(`${name} is not a 64-bit integer of at least 1`);
  return BigInt(health);
}

/**
 * @param {BufferSource} bytes the contents of dungeon.wasm
 * @returns {Promise<Dungeon>}
 */
export async function load(bytes) {
  const wasm = (await WebAssembly.instantiate(bytes)).instance.exports;

  // Any call may grow the memory, which detaches every view of it. So views are never kept.
  /** @type {(address: number, length?: number) => string} */
  const textAt = (address, length) => {
    const rest = new Uint8Array(wasm.memory.buffer, address >>> 0);
    return new TextDecoder().decode(rest.subarray(0, length ?? rest.indexOf(0)));
  };

  /** @type {(status: number) => number} */
  const checked = (status) => {
    if (status < 0) throw new Error(textAt(wasm.dungeon_status_message(status)));
    return status;
  };

  /** @type {(grid: number[][]) => [number, number]} */
  const shapeOf = (grid) => [grid.length, grid[0]?.length ?? 0];

  /**
   * Copies the grid and its rules into the module. `ask` gets the first six arguments of a call, and
   * the address of `outputBytes` bytes, aligned to 8.
   * @template T
   * @param {number[][]} grid
   * @param {Rules | undefined} rules
   * @param {number} outputBytes
   * @param {(gridArguments: number[], output: number) => T} ask
   * @returns {T}
   */
  function withGrid(grid, rules, outputBytes, ask) {
    const { wall, maxHealth, costs } = checkedRules(rules ?? {});
    const [rows, cols] = shapeOf(grid);
    if (grid.some((row) => row.length !== cols)) throw new RangeError("the rows are ragged");
    for (const row of grid) for (const cell of row) if (!isInt32(cell)) throw new RangeError("a cell is not a 32-bit integer");

    // One block holds the options, the cells and the output, in that order.
    const outputAt = OPTIONS_BYTES + 8 * Math.ceil((rows * cols) / 2);
    const size = outputAt + outputBytes;
    const block = size < 2 ** 31 ? wasm.dungeon_alloc(size) >>> 0 : 0;
    if (block === 0) throw new RangeError("out of memory");
    try {
      const options = new DataView(wasm.memory.buffer, block);
      options.setUint32(0, OPTIONS_BYTES, true);
      options.setUint32(4, (wall === null ? 0 : FLAG_WALLS) | (costs ? FLAG_COSTS : 0), true);
      options.setBigInt64(8, BigInt(wall ?? 0), true);
      options.setBigInt64(16, maxHealth, true);
      options.setBigInt64(24, 0n, true);
      const cells = new Int32Array(wasm.memory.buffer, block + OPTIONS_BYTES, rows * cols);
      grid.forEach((row, index) => cells.set(row, index * cols));
      return ask([block + OPTIONS_BYTES, rows, cols, TYPE_I32, 0, block], block + outputAt);
    } finally {
      wasm.dungeon_free(block, size);
    }
  }

  /** @type {Dungeon["route"]} */
  function route(grid, rules) {
    const [rows, cols] = shapeOf(grid);
    const moveCount = Math.max(rows + cols - 2, 0);
    return withGrid(grid, rules, 8 + moveCount, (gridArguments, healthAt) => {
      const movesAt = healthAt + 8;
      if (checked(wasm.dungeon_route(...gridArguments, movesAt, moveCount, healthAt)) === NO_ROUTE) return null;
      return { health: new DataView(wasm.memory.buffer).getBigInt64(healthAt, true), moves: textAt(movesAt, moveCount) };
    });
  }

  /**
   * The rows of a table, with null for unreachable. `start` is the start health, if `solve` takes one.
   * @param {Function} solve
   * @param {BigInt64ArrayConstructor | Uint8ArrayConstructor} Entries
   * @param {number[][]} grid
   * @param {Rules | undefined} rules
   * @param {(number | bigint)[]} start
   * @returns {any[][]}
   */
  function table(solve, Entries, grid, rules, ...start) {
    const [rows, cols] = shapeOf(grid);
    const rowBytes = Entries.BYTES_PER_ELEMENT * cols;
    return withGrid(grid, rules, rows * rowBytes, (gridArguments, tableAt) => {
      checked(solve(...gridArguments, ...start.map((health) => checkedHealth(health, "startHealth")), tableAt, rows * cols));
      const rowAt = (/** @type {number} */ row) => new Entries(wasm.memory.buffer, tableAt + row * rowBytes, cols);
      return grid.map((_, row) => Array.from(rowAt(row), (entry) => (entry === UNREACHABLE ? null : entry)));
    });
  }

  /**
   * The least cap with which he makes it. With no start health, he starts at the cap.
   * @type {Dungeon["leastCap"]}
   */
  function leastCap(grid, startHealth = null, rules) {
    const start = startHealth === null ? 0n : checkedHealth(startHealth, "startHealth");
    return withGrid(grid, rules, 8, (gridArguments, capAt) => {
      if (checked(wasm.dungeon_least_cap(...gridArguments, start, capAt)) === NO_ROUTE) return null;
      return new DataView(wasm.memory.buffer).getBigInt64(capAt, true);
    });
  }

  return {
    kernel: textAt(wasm.dungeon_kernel()),
    route,
    leastCap,
    viaTable: (grid, rules) => table(wasm.dungeon_via_table, BigInt64Array, grid, rules),
    marginTable: (grid, start, rules) => table(wasm.dungeon_margin_table, BigInt64Array, grid, rules, start),
    explain: (grid, start, rules) => table(wasm.dungeon_explain, Uint8Array, grid, rules, start),
  };
}
