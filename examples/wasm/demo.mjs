// In Node: node demo.mjs [PATH_OF_WASM]. In a browser: serve the checkout, and open index.html.
import { load } from "./dungeon.mjs";

const built = new URL("../../target/wasm32-unknown-unknown/release/dungeon.wasm", import.meta.url);
const isBrowser = typeof document !== "undefined";
const dungeon = await load(isBrowser
  ? await (await fetch(built)).arrayBuffer()
  : await (await import("node:fs/promises")).readFile(process.argv[2] ?? built));

/** @type {(name: string, grid: number[][], wall?: number) => string} */
function describe(name, grid, wall) {
  try {
    const found = dungeon.route(grid, { wall });
    return `${name}: ${found ? `min health ${found.health}, route ${found.moves}` : "no route"}`;
  } catch (error) {
    return `${name}: error: ${error.message}`;
  }
}

const text = [
  describe("classic", [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]),
  describe("deep", [[-1e9, -1e9, -1e9]]),
  describe("walled", [[0, 99], [99, 0]], 99),
  describe("empty", []),
].join("\n");
if (isBrowser) document.querySelector("pre").textContent = text;
else console.log(text);
