// libdungeon's route in WebAssembly, for Node or a browser. It depends on nothing.
const NO_ROUTE = 1;
const TYPE_I32 = 0x104;
const [FLAG_WALLS, FLAG_COSTS] = [1, 2];
// Where things lie in the one block that a call allocates. The moves follow the cells.
const [OPTIONS, HEALTH, CELLS] = [0, 32, 40];

/**
 * @typedef {{wall?: number | null, maxHealth?: number | bigint | null, costs?: boolean}} Rules
 * @typedef {{health: bigint, moves: string}} Route
 */

/**
 * @param {BufferSource} bytes the contents of dungeon.wasm
 * @returns {Promise<{kernel: string, route: (grid: number[][], rules?: Rules) => Route | null}>}
 */
export async function load(bytes) {
  const wasm = (await WebAssembly.instantiate(bytes)).instance.exports;

  // Any call may grow the memory, which detaches every view of it. So views are never kept.
  /** @type {(address: number, length?: number) => string} */
  const textAt = (address, length) => {
    const rest = new Uint8Array(wasm.memory.buffer, address >>> 0);
    return new TextDecoder().decode(rest.subarray(0, length ?? rest.indexOf(0)));
  };

  /** @type {(grid: number[][], rules?: Rules) => Route | null} */
  function route(grid, rules) {
    const [wall, maxHealth, costs] = [rules?.wall ?? null, rules?.maxHealth ?? 0, rules?.costs ?? false];
    const [rows, cols] = [grid.length, grid[0]?.length ?? 0];
    if (grid.some((row) => row.length !== cols)) throw new RangeError("the rows are ragged");
    // Typed arrays would wrap these in silence.
    const fits = (/** @type {number} */ value) => (value | 0) === value;
    for (const row of grid) for (const cell of row) if (!fits(cell)) throw new RangeError("a cell is not a 32-bit integer");
    if (!fits(wall ?? 0)) throw new RangeError("the wall is not a 32-bit integer");
    if (BigInt.asIntN(64, BigInt(maxHealth)) !== BigInt(maxHealth)) throw new RangeError("maxHealth is not a 64-bit integer");

    const [movesAt, moveCount] = [CELLS + 4 * rows * cols, Math.max(rows + cols - 2, 0)];
    const size = movesAt + moveCount;
    const block = size < 2 ** 31 ? wasm.dungeon_alloc(size) >>> 0 : 0;
    if (block === 0) throw new RangeError("out of memory");
    try {
      const options = new DataView(wasm.memory.buffer, block + OPTIONS);
      options.setUint32(0, 32, true);
      options.setUint32(4, (wall === null ? 0 : FLAG_WALLS) | (costs ? FLAG_COSTS : 0), true);
      options.setBigInt64(8, BigInt(wall ?? 0), true);
      options.setBigInt64(16, BigInt(maxHealth), true);
      options.setBigInt64(24, 0n, true);
      const cells = new Int32Array(wasm.memory.buffer, block + CELLS, rows * cols);
      grid.forEach((row, index) => cells.set(row, index * cols));

      const status = wasm.dungeon_route(
        block + CELLS, rows, cols, TYPE_I32, 0, block + OPTIONS, block + movesAt, moveCount, block + HEALTH);
      if (status < 0) throw new Error(textAt(wasm.dungeon_status_message(status)));
      if (status === NO_ROUTE) return null;
      const health = new DataView(wasm.memory.buffer).getBigInt64(block + HEALTH, true);
      return { health, moves: textAt(block + movesAt, moveCount) };
    } finally {
      wasm.dungeon_free(block, size);
    }
  }

  return { kernel: textAt(wasm.dungeon_kernel()), route };
}
