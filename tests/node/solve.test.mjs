import assert from "node:assert/strict";
import test from "node:test";
import { route } from "../../examples/node/solve.js";

test("numbers that would wrap are refused", () => {
  for (const wall of [2n ** 64n + 99n, 2 ** 32 + 99, 99.5]) assert.throws(() => route([[99]], wall), /wall/);
  assert.throws(() => route([[2 ** 32]]), /cell/);
});

test("a wall may be a Number or a BigInt", () => {
  assert.deepEqual([route([[99]], 99), route([[99]], 99n)], [null, null]);
});

test("null is no wall, and what is not a number is not a wall of 0", () => {
  assert.deepEqual(route([[0, -1]], null), { health: 2n, moves: "R" });
  for (const wall of [false, "", []]) assert.throws(() => route([[0]], wall), /wall/);
});

test("rows may be typed arrays", () => {
  const found = { health: 11n, moves: "DR" };
  assert.deepEqual(route([Int8Array.of(-10, 1), Float64Array.of(30, -5)]), found);
  assert.deepEqual(route([BigInt64Array.of(-10n, 1n), [30, -5]]), found);
  for (const row of [Uint32Array.of(2 ** 31), Float32Array.of(0.5)]) assert.throws(() => route([row]), /cell/);
});
