// Usage: compare.mjs WASM KERNEL NATIVE_LIBRARY
// Holds every output of the WebAssembly build against the native library's, on seeded grids.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [wasmPath, kernel, nativePath] = process.argv.slice(2);
const koffi = createRequire(new URL("../../examples/node/", import.meta.url))("koffi");
const bytes = readFileSync(wasmPath);
const wasm = (await WebAssembly.instantiate(bytes)).instance.exports;
assert.equal(Buffer.from(wasm.memory.buffer, wasm.dungeon_kernel(), kernel.length + 1).toString(), `${kernel}\0`);

const library = koffi.load(nativePath);
const GRID = "void *, size_t, size_t, uint32_t, void *, void *";
const native = {
  route: library.func(`int dungeon_route(${GRID}, void *, size_t, void *)`),
  need_table: library.func(`int dungeon_need_table(${GRID}, void *, size_t)`),
  via_table: library.func(`int dungeon_via_table(${GRID}, void *, size_t)`),
  health_table: library.func(`int dungeon_health_table(${GRID}, int64_t, void *, size_t)`),
  explain: library.func(`int dungeon_explain(${GRID}, int64_t, void *, size_t)`),
  margin_table: library.func(`int dungeon_margin_table(${GRID}, int64_t, void *, size_t)`),
  least_cap: library.func(`int dungeon_least_cap(${GRID}, int64_t, void *)`),
  mend: library.func(`int dungeon_mend(${GRID}, int64_t, void *, size_t, void *, void *)`),
  min_health_batch: library.func(`int dungeon_min_health_batch(${GRID}, size_t, void *)`),
};

let state = 174;
const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
const pick = (...options) => options[below(options.length)];
const view = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** Copies each typed array into the module and back, as a native call would share it. */
function callWasm(name, args) {
  const blocks = args.map((arg) => {
    if (!ArrayBuffer.isView(arg)) return null;
    const block = wasm.dungeon_alloc(arg.buffer.byteLength);
    assert.ok(block !== 0 && block % 8 === 0);
    new Uint8Array(wasm.memory.buffer, block).set(new Uint8Array(arg.buffer));
    return block;
  });
  const status = wasm[`dungeon_${name}`](...args.map((arg, i) => (blocks[i] ? blocks[i] + arg.byteOffset : arg)));
  blocks.forEach((block, i) => {
    if (!block) return;
    new Uint8Array(args[i].buffer).set(new Uint8Array(wasm.memory.buffer, block, args[i].buffer.byteLength));
    wasm.dungeon_free(block, args[i].buffer.byteLength);
  });
  return status;
}

const TYPES = [[Int8Array, 0x101], [Int16Array, 0x102], [Int32Array, 0x104], [BigInt64Array, 0x108], [Uint8Array, 0x201], [Uint16Array, 0x202]];
const statuses = new Set();
for (let round = 0; round < 400; round++) {
  const [Cells, type] = TYPES[round % TYPES.length];
  const [count, rows, cols] = [9, 1 + below(pick(8, 130)), 1 + below(pick(8, 130, 130))];
  const [step, scale] = [pick(1, 1, -1, 2), pick(5, 100, 100, 1e9)];
  const cell = () => below(scale) - Math.floor(scale * 0.7);
  const cells = Cells.from({ length: count * rows * cols * Math.abs(step) }, () => (type === 0x108 ? BigInt(cell()) : cell()));
  const origin = step < 0 ? cells.subarray(-1) : cells;
  const strides = [rows * cols, cols, 1].map((cellsApart) => cellsApart * step * Cells.BYTES_PER_ELEMENT);
  const flags = below(4);
  const options = BigInt64Array.of(32n | (BigInt(flags) << 32n), BigInt(flags & 1), pick(0n, 0n, 3000n), 0n);

  for (const name of Object.keys(native)) {
    const [ofWasm, ofNative] = [true, false].map((isWasm) => {
      const own = name === "min_health_batch" ? strides : strides.slice(1);
      const [out, moves, walls] = [new BigInt64Array(rows * cols + count), new Uint8Array(rows + cols), new BigInt64Array(1)];
      const rest = { route: [moves, moves.length, out], need_table: [out, out.length], via_table: [out, out.length], min_health_batch: [count, out], least_cap: [0n, out], mend: [2000n, moves, moves.length, walls, out] };
      const args = [origin, rows, cols, type, isWasm ? Int32Array.from(own) : BigInt64Array.from(own, BigInt), options, ...(rest[name] ?? [2000n, out, out.length])];
      return [isWasm ? callWasm(name, args) : native[name](...args), view(out), moves, walls];
    });
    assert.deepEqual(ofWasm, ofNative, `${name} in round ${round}`);
    statuses.add(ofWasm[0]);
  }
}
assert.deepEqual([...statuses].sort(), [0, 1]);

assert.equal(wasm.dungeon_alloc(-1), 0);
wasm.dungeon_free(0, 8);
const grown = wasm.memory.buffer.byteLength;
for (let i = 0; i < 1000; i++) wasm.dungeon_free(wasm.dungeon_alloc(1 << 16), 1 << 16);
assert.equal(wasm.memory.buffer.byteLength, grown);
console.log(`${kernel}: agrees with the native library`);
