import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import * as dungeon from "../index.js";
import { textAt } from "../memory.js";
import { wasm } from "../wasm.js";

const { minHealth, minHealthBatch } = dungeon;
const packed = (rows, cols, rest) => ({ cells: new Int32Array(4), rows, cols, ...rest });
const huge = (rows, cols) => ({ cells: new Int8Array(rows * cols), rows, cols });
const raster = Object.assign([Int16Array.of(-1, -2, -5, -5)], { width: 2, height: 2 });
const withHole = (items) => Object.assign(Array(items.length + 1), items);

const FAULTS = [
  [() => minHealth([[1, 0.5]]), RangeError, /\[0\]\[1\] is 0.5, which is a fraction/],
  [() => minHealth([Float64Array.of(NaN)]), RangeError, /NaN, which is not an integer/],
  [() => minHealth([[1], [2 ** 53]]), RangeError, /\[1\]\[0\].* not a safe integer/],
  [() => minHealth([BigInt64Array.of(2n ** 53n + 1n)]), RangeError, /9007199254740993/],
  [() => minHealth([["3"]]), TypeError, /the text "3", not a number/],
  [() => minHealth([[null]]), TypeError, /null, not a number/],
  [() => minHealth([[true]]), TypeError, /true, not a number/],
  [() => minHealth([[[1]]]), TypeError, /an array, not a number/],
  [() => minHealth([withHole([1])]), TypeError, /\[0\]\[1\] is missing: it is a hole/],
  [() => minHealth(withHole([[1]])), TypeError, /row 1 of the grid is a hole/],
  [() => minHealth(["12"]), TypeError, /row 0 of the grid is the text/],
  [() => minHealth([1, 2]), TypeError, /row 0 of the grid is 1/],
  [() => minHealth([[1], [2, 3]]), RangeError, /ragged: row 1 has a length of 2/],
  [() => minHealth([]), RangeError, /empty/],
  [() => minHealth([[]]), RangeError, /empty/],
  [() => minHealth(new Int32Array(4)), TypeError, /not an array of rows or \{cells/],
  [() => minHealth(packed(2, 3)), RangeError, /length of 4, where its shape takes 6/],
  [() => minHealth(packed(-2, -2)), RangeError, /rows is -2/],
  [() => minHealth(packed(8, 0.5)), RangeError, /cols is 0.5/],
  [() => minHealth(packed(2, 2, { wall: 0 })), TypeError, /"wall" is a rule/],
  [() => minHealth(packed(2, 2, { maxHealth: 5 })), TypeError, /"maxHealth" is a rule/],
  [() => minHealth({ data: [1], shape: [1, 1] }), TypeError, /\{cells, rows, cols\}/],
  [() => minHealth(raster), RangeError, /height of 2 and a width of 2.*\{cells, rows, cols\}/],
  [() => dungeon.needTable(huge(10_000, 5001)), RangeError, /over the limit/],
  [() => dungeon.explain(huge(5_000_001, 1), 1), RangeError, /over the limit/],
  [() => dungeon.replay(huge(1, 50_000_001), 1, ""), RangeError, /over the limit/],
  [
    () => minHealthBatch({ ...huge(50_000_001, 1), rows: 1, count: 50_000_001 }),
    RangeError,
    /over the limit/,
  ],
  [() => minHealth(packed(2, 2, { cells: "1234" })), TypeError, /cells is the text/],
  [() => minHealth(Array(1e5).fill(Array(1e5))), RangeError, /out of memory/],
  [() => minHealth([[1]], { max_health: 5 }), TypeError, /"max_health" is an unknown rule/],
  [() => minHealth([[1]], { wall: [9] }), TypeError, /wall is an array/],
  [() => minHealth([[1]], { maxHealth: 0 }), RangeError, /maxHealth is 0/],
  [() => minHealth([[1]], { maxHealth: "" }), TypeError, /maxHealth is the text/],
  [() => minHealth([[1]], { costs: "false" }), TypeError, /costs is the text/],
  ...[9, [9], new Map()].map((rules) => [
    () => minHealth([[9]], rules),
    TypeError,
    /the rules are/,
  ]),
  [() => dungeon.explain([[1]], 2n ** 64n + 5n), RangeError, /startHealth/],
  [() => dungeon.bestExit([[1]], { wall: 1 }), TypeError, /startHealth is an object/],
  [() => dungeon.bestExit([[1]], 9, { maxHealth: 8 }), RangeError, /above the maxHealth of 8/],
  [() => dungeon.cellsOn("RL"), RangeError, /move at \[1\] is "L"/],
  [() => dungeon.leastCap([[1]], 0), RangeError, /startHealth is 0/],
  [() => dungeon.routeNeed([[1, 2]], "RL"), RangeError, /move at \[1\] is "L", and not R or D/],
  [() => dungeon.routeNeed([[1, 2]], "\u0152"), RangeError, /moves/],
  [() => dungeon.replay([[1, 2]], 1, "RR"), RangeError, /2 R and 0 D, and 1 x 2 cells take 1 R/],
  [() => dungeon.mend([[1]], 9, { maxHealth: 8 }), RangeError, /above the maxHealth of 8/],
  [() => dungeon.routeNeed([[1, 2]], ["R"]), TypeError, /moves are an array/],
  [() => dungeon.needTable([[-(2 ** 52), -(2 ** 52)]]), RangeError, /beyond 2\^53/],
  [() => minHealthBatch([[[1]], [[1, 2]]]), RangeError, /grid 1 is not 1 x 1/],
  [() => minHealthBatch([[[1]], [[1.5]]]), RangeError, /\[0\]\[0\] of grid 1/],
  [() => dungeon.route({ ...packed(2, 2), nodata: 0 }), TypeError, /"nodata" is not read.* wall/],
  [() => dungeon.route(Object.assign([[1, 2]], { width: 1 })), RangeError, /wall: image/],
  [() => minHealthBatch(packed(2, 2)), TypeError, /count is missing/],
];

test("each fault is an error that names the cause", () => {
  for (const [call, kind, message] of FAULTS) assert.throws(call, { name: kind.name, message });
});

test("a wall that a typed array cannot hold is refused, and a wider array takes it", () => {
  for (const [Kind, wall] of [
    [Int8Array, 255],
    [Uint8Array, -1],
    [Uint8ClampedArray, 256],
    [Int16Array, 2 ** 15],
    [Uint16Array, -9999],
    [Int32Array, 2 ** 31],
    [Uint32Array, -1],
    [Float32Array, 999_999_999],
    [BigUint64Array, -1],
  ]) {
    const [cells, rules] = [[1, wall, 5, 5], { wall, costs: true }];
    const stored = Kind.from(cells, Kind === BigUint64Array ? BigInt : Number);
    for (const grid of [packed(2, 2, { cells: stored }), [[1, 1, 1, 1], stored]]) {
      assert.throws(() => minHealth(grid, rules), { message: new RegExp(`${Kind.name} stores`) });
    }
    for (const wider of [cells, Float64Array.from(cells), BigInt64Array.from(cells, BigInt)]) {
      assert.equal(minHealth(packed(2, 2, { cells: wider }), rules), 12);
    }
  }
});

test("no call leaks the module's memory, whether or not it throws", () => {
  const good = Array(200).fill(Array(200).fill(-1));
  const spoilt = (last) => [...good, Array(200).fill(last)];
  const round = () => {
    assert.equal(dungeon.needTable(good)[0][0], 400);
    assert.throws(() => minHealth(spoilt(0.5)));
    assert.throws(() => dungeon.needTable(spoilt(-(2 ** 52))));
    assert.throws(() => dungeon.replay(good, 1, "R".repeat(100_000)));
    assert.throws(() => dungeon.explain(good, 0));
  };
  round();
  const before = wasm.memory.buffer.byteLength;
  for (let i = 0; i < 100; i++) round();
  assert.equal(wasm.memory.buffer.byteLength, before);
});

test("a getter that grows the memory cannot give a wrong answer", () => {
  const row = Object.defineProperty([-1, 0], 1, { get: () => (wasm.memory.grow(1), -5) });
  assert.throws(() => minHealth([row]), /changed while/);
});

test("a getter may call the library while its cells are being copied", () => {
  const row = Object.defineProperty([-1, 0, -1], 1, { get: () => -minHealth([[-7, -7, -7]]) });
  assert.equal(minHealth([row]), 25);
});

test("the module is the simd128 build of this version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url)));
  assert.equal(textAt(wasm.dungeon_version()), version);
  assert.equal(textAt(wasm.dungeon_kernel()), "simd128");
});

test("each place in a row is checked, whichever way it is copied", () => {
  for (let col = 0; col < 11; col++) {
    const withCell = (cell) => [Array(11).fill(-1).with(col, cell)];
    assert.equal(minHealth(withCell(-(2 ** 40))), 2 ** 40 + 11);
    for (const cell of [0.5, "1", null, NaN])
      assert.throws(() => minHealth(withCell(cell)), new RegExp(`\\[0\\]\\[${col}\\]`));
  }
});
