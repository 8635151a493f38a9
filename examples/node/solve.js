// The answer and the route from Node, through koffi. Run `npm ci`, then `node solve.js`.
import { fileURLToPath } from "node:url";
import koffi from "koffi";

const name = { win32: "dungeon.dll", darwin: "libdungeon.dylib" }[process.platform] ?? "libdungeon.so";
const built = fileURLToPath(new URL(`../../target/release/${name}`, import.meta.url));
const library = koffi.load(process.env.DUNGEON_LIBRARY ?? built);

const NO_ROUTE = 1;
const TYPE_I32 = 0x104;
const FLAG_WALLS = 1;

const Options = koffi.struct("dungeon_options", {
  size: "uint32_t",
  flags: "uint32_t",
  wall_value: "int64_t",
  max_health: "int64_t",
  threads: "uint32_t",
  reserved: "uint32_t",
});
const statusMessage = library.func("const char *dungeon_status_message(int32_t status)");
const dungeonRoute = library.func(`int32_t dungeon_route(
  const int32_t *cells, size_t rows, size_t cols, uint32_t cell_type, const intptr_t *strides,
  const dungeon_options *options, uint8_t *out_moves, size_t moves_capacity, int64_t *out_health)`);

/**
 * The least health and its moves, or null where there is no route.
 * @param {ArrayLike<number | bigint>[]} grid rows that are arrays or typed arrays
 * @param {number | bigint | null} [wall]
 * @returns {{health: bigint, moves: string} | null}
 */
export function route(grid, wall) {
  const [rows, cols] = [grid.length, grid[0]?.length ?? 0];
  if (grid.some((row) => row.length !== cols)) throw new RangeError("the rows are ragged");
  const values = grid.flatMap((row) => Array.from(row, (cell) => (typeof cell === "bigint" ? Number(cell) : cell)));
  const cells = Int32Array.from(values);
  if (cells.length !== rows * cols || cells.some((cell, i) => cell !== values[i])) {
    throw new RangeError("a cell is not a 32-bit integer");
  }
  if (!["number", "bigint"].includes(typeof (wall ?? 0))) throw new TypeError("the wall is not a number");
  // koffi would wrap a wall beyond 64 bits in silence.
  if (Number(wall ?? 0) !== (Number(wall ?? 0) | 0)) throw new RangeError("the wall is not a 32-bit integer");
  const options = {
    size: koffi.sizeof(Options),
    flags: wall === undefined || wall === null ? 0 : FLAG_WALLS,
    wall_value: BigInt(wall ?? 0),
    max_health: 0,
    threads: 0,
    reserved: 0,
  };
  const moves = Buffer.alloc(Math.max(rows + cols - 2, 0));
  // A typed array is always BigInt, where koffi's own results turn from Number to BigInt at 2^53.
  const health = new BigInt64Array(1);
  const status = dungeonRoute(cells, rows, cols, TYPE_I32, null, options, moves, moves.length, health);
  if (status < 0) throw new Error(statusMessage(status));
  return status === NO_ROUTE ? null : { health: health[0], moves: moves.toString("ascii") };
}

/**
 * @param {string} name
 * @param {number[][]} grid
 * @param {number} [wall]
 */
function show(name, grid, wall) {
  try {
    const found = route(grid, wall);
    console.log(`${name}: ${found ? `min health ${found.health}, route ${found.moves}` : "no route"}`);
  } catch (error) {
    console.log(`${name}: error: ${error.message}`);
  }
}

show("classic", [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]);
show("deep", [[-1e9, -1e9, -1e9]]);
show("walled", [[0, 99], [99, 0]], 99);
show("empty", []);
