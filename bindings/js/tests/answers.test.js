// Every question, against playing every route of small grids in BigInt.
import assert from "node:assert/strict";
import test from "node:test";
import * as dungeon from "libdungeon";

const CLASSIC = [
  [-2, -3, 3],
  [-5, -10, 1],
  [10, 30, -5],
];

let state = 174;
const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
const pick = (...options) => options[below(options.length)];
const tableOf = (rows, cols, entry) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => entry(row, col)),
  );

function routesOf(downs, rights) {
  if (downs === 0 || rights === 0) return ["D".repeat(downs) + "R".repeat(rights)];
  return [
    ...routesOf(downs, rights - 1).map((rest) => `R${rest}`),
    ...routesOf(downs - 1, rights).map((rest) => `D${rest}`),
  ];
}

function cellsOn(moves) {
  let [row, col] = [0, 0];
  return [[0, 0], ...[...moves].map((move) => (move === "D" ? [++row, col] : [row, ++col]))];
}

function play(grid, rules, start, moves) {
  const healths = [];
  let health = BigInt(start);
  for (const [row, col] of cellsOn(moves)) {
    health += BigInt(rules.costs ? -grid[row][col] : grid[row][col]);
    if (rules.maxHealth && health > rules.maxHealth) health = BigInt(rules.maxHealth);
    if (health < 1 || grid[row][col] === rules.wall) break;
    healths.push(Number(health));
  }
  return { healths, survived: healths.length > moves.length };
}

/** The least number up to `most` that `willDo`, by bisection. */
function leastThat(most, willDo) {
  if (!willDo(most)) return null;
  let [fails, does] = [0, most];
  while (does - fails > 1) {
    const middle = Math.floor((fails + does) / 2);
    if (willDo(middle)) does = middle;
    else fails = middle;
  }
  return does;
}

const best = (choose, numbers) => {
  const present = numbers.filter((number) => number !== null && number !== undefined);
  return present.length > 0 ? choose(...present) : null;
};

test("every question agrees with playing every route", () => {
  const outcomes = new Set();
  for (let round = 0; round < 400; round++) {
    const [rows, cols, unit] = [1 + below(4), 1 + below(4), pick(1, 1, 2 ** 40 + 1)];
    const grid = tableOf(rows, cols, () => (below(12) - 7) * unit);
    const rules = {
      wall: pick(null, undefined, 4 * unit, 2 ** 45),
      maxHealth: pick(null, 12 * unit),
      costs: pick(true, false),
    };
    const [start, routes] = [(1 + below(12)) * unit, routesOf(rows - 1, cols - 1)];
    const needOf = (cells, moves) =>
      leastThat(rules.maxHealth ?? 2 ** 50, (health) => play(cells, rules, health, moves).survived);
    const needFrom = (row, col) => {
      if (row === rows || col === cols) return null;
      const rest = grid.slice(row).map((cells) => cells.slice(col));
      const needs = routesOf(rows - row - 1, cols - col - 1).map((moves) => needOf(rest, moves));
      return best(Math.min, needs);
    };
    const through = (row, col) =>
      routes.filter((moves) => cellsOn(moves)[row + col].join() === [row, col].join());
    const healths = tableOf(rows, cols, (row, col) => {
      const after = (moves) => play(grid, rules, start, moves).healths[row + col];
      return best(Math.max, through(row, col).map(after));
    });
    const via = tableOf(rows, cols, (row, col) => {
      const needs = through(row, col).map((moves) => needOf(grid, moves));
      return best(Math.min, needs);
    });
    const margins = tableOf(rows, cols, (row, col) => {
      const before = [healths[row - 1]?.[col], healths[row][col - 1]];
      const arriving = row + col === 0 ? start : best(Math.max, before);
      const isLast = row + col === rows + cols - 2;
      const after = isLast ? 1 : best(Math.min, [needFrom(row + 1, col), needFrom(row, col + 1)]);
      if (arriving === null || after === null || grid[row][col] === rules.wall) return null;
      return arriving + (rules.costs ? -grid[row][col] : grid[row][col]) - after;
    });
    const suits = (cap) => (moves) => play(grid, { ...rules, maxHealth: cap }, cap, moves).survived;
    const least = needFrom(0, 0);

    assert.equal(dungeon.minHealth(grid, rules), least);
    assert.deepEqual(dungeon.minHealthBatch([grid, grid], rules), [least, least]);
    const found = dungeon.route(grid, rules);
    assert.deepEqual(
      found && [found.minHealth, needOf(grid, found.moves)],
      least && [least, least],
    );
    const [richest, most] = [dungeon.bestExitRoute(grid, start, rules), healths.at(-1).at(-1)];
    assert.deepEqual(
      richest && [
        richest.exitHealth,
        play(grid, rules, start, richest.moves).healths[rows + cols - 2],
      ],
      most && [most, most],
    );
    for (const moves of routes) {
      assert.deepEqual(dungeon.cellsOn(moves), cellsOn(moves));
      assert.equal(dungeon.routeNeed(grid, moves, rules), needOf(grid, moves));
      assert.deepEqual(dungeon.replay(grid, start, moves, rules), play(grid, rules, start, moves));
    }
    assert.deepEqual(dungeon.needTable(grid, rules), tableOf(rows, cols, needFrom));
    assert.deepEqual(dungeon.healthTable(grid, start, rules), healths);
    assert.equal(dungeon.bestExit(grid, start, rules), healths.at(-1).at(-1));
    assert.deepEqual(dungeon.viaTable(grid, rules), via);
    assert.deepEqual(dungeon.marginTable(grid, start, rules), margins);
    assert.deepEqual(
      dungeon
        .explain(grid, start, rules)
        .map((row) => row.map((mark) => !!(mark & dungeon.MARK.LIVE))),
      via.map((row) => row.map((need) => need !== null && need <= start)),
    );
    const cap = leastThat(2 ** 50, (cap) => routes.some(suits(cap)));
    assert.deepEqual(
      [dungeon.leastCap(grid, rules), dungeon.leastCap(grid, null, rules)],
      [cap, cap],
    );
    outcomes.add(least === null);
  }
  assert.equal(outcomes.size, 2);
});

test("mending opens the fewest walls of any route that he would then survive", () => {
  const counts = new Set();
  for (let round = 0; round < 400; round++) {
    const [rows, cols, unit] = [1 + below(4), 1 + below(4), pick(1, 2 ** 40 + 1)];
    const rules = { wall: 9, maxHealth: pick(null, 12 * unit) };
    const grid = tableOf(rows, cols, () => (below(3) ? (below(9) - 6) * unit : 9));
    const open = grid.map((row) => row.map((cell) => (cell === 9 ? 0 : cell)));
    const start = pick(null, (1 + below(12)) * unit);
    const mendedBy = (moves) => ({
      walls: cellsOn(moves).filter(([row, col]) => grid[row][col] === 9),
      minHealth: leastThat(
        start ?? rules.maxHealth ?? 2 ** 50,
        (health) => play(open, rules, health, moves).survived,
      ),
      moves,
    });
    const [wanted] = routesOf(rows - 1, cols - 1)
      .map(mendedBy)
      .filter(({ minHealth }) => minHealth !== null)
      .sort((a, b) => a.walls.length - b.walls.length || a.minHealth - b.minHealth);
    const level = pick(grid, { cells: BigInt64Array.from(grid.flat(), BigInt), rows, cols });
    const found = start === null ? dungeon.mend(level, rules) : dungeon.mend(level, start, rules);
    assert.deepEqual(
      [found?.walls.length, found?.minHealth],
      [wanted?.walls.length, wanted?.minHealth],
    );
    assert.deepEqual(found, found && mendedBy(found.moves));
    counts.add(found?.walls.length);
  }
  assert.ok([undefined, 0, 3].every((count) => counts.has(count)));
});

test("the least cap takes a start health", () => {
  const trip = [[-2, 30, -20]];
  assert.deepEqual(
    [null, 2, 25].map((start) => dungeon.leastCap(trip, start)),
    [21, null, 25],
  );
});

test("every kind of typed array gives the same answer, packed or as rows", () => {
  const damage = tableOf(120, 90, () => below(100));
  const rules = { costs: true, wall: 7 };
  const wanted = dungeon.route(damage, rules);
  assert.ok(wanted.minHealth > 1000);
  const kinds = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array];
  for (const Kind of [...kinds, Uint32Array, Float32Array, Float64Array, BigInt64Array, Array]) {
    const from = (cells) => Kind.from(cells, Kind === BigInt64Array ? BigInt : Number);
    const padded = from([99, ...damage.flat()]);
    const cells = padded.subarray?.(1) ?? padded.slice(1);
    assert.deepEqual(dungeon.route({ cells, rows: 120, cols: 90 }, rules), wanted);
    assert.deepEqual(dungeon.route(damage.map(from), rules), wanted);
  }
  assert.equal(dungeon.minHealth([Uint8Array.of(200), Int8Array.of(-100)], { costs: true }), 201);
  assert.equal(dungeon.minHealth([Uint32Array.of(2 ** 32 - 1)], { costs: true }), 2 ** 32);
  assert.equal(dungeon.minHealth([[1, 2]], { costs: true, wall: 2 ** 32 + 1 }), 4);
  assert.equal(dungeon.minHealth([Int8Array.of(-128)], { wall: -128 }), null);
});

test("large grids and batches of cells beyond 32 bits are solved", () => {
  const damage = tableOf(120, 90, () => -below(100));
  const scaled = damage.map((row) => row.map((cell) => cell * 2 ** 33));
  const { minHealth, moves } = dungeon.route(damage);
  const wanted = (minHealth - 1) * 2 ** 33 + 1;
  assert.deepEqual(dungeon.route(scaled), { minHealth: wanted, moves });
  assert.deepEqual(dungeon.minHealthBatch(Array(9).fill(scaled)), Array(9).fill(wanted));
  assert.equal(dungeon.route([Array(10_000).fill(0)]).moves, "R".repeat(9999));
});

test("a level may have other keys, and rows a width and a height that are true", () => {
  assert.equal(dungeon.minHealth({ cells: [-1, -2], rows: 1, cols: 2, seed: 7 }), 4);
  assert.equal(dungeon.minHealth(Object.assign([[-1, -2]], { width: 2, height: 1 })), 4);
});

test("a batch is an array of grids, or packed", () => {
  const packed = { cells: Int8Array.from(CLASSIC.flat()), rows: 3, cols: 3 };
  assert.deepEqual(dungeon.minHealthBatch([CLASSIC, packed]), [7, 7]);
  assert.deepEqual(dungeon.minHealthBatch({ ...packed, count: 3, rows: 1 }, { wall: 30 }), [
    6,
    16,
    null,
  ]);
  assert.deepEqual(dungeon.minHealthBatch([]), []);
});

test("results are plain, and exact up to 2^53", () => {
  const most = Number.MAX_SAFE_INTEGER;
  assert.equal(JSON.stringify(dungeon.route(CLASSIC)), '{"minHealth":7,"moves":"RRDD"}');
  assert.equal(dungeon.minHealth([[1 - most]]), most);
  assert.equal(dungeon.minHealth([[most, most, -most, -most, -4]]), 5);
  assert.deepEqual(dungeon.marginTable([[-most]], 1), [[-most]]);
  for (const beyond of [
    () => dungeon.minHealth([[-most, -1]]),
    () => dungeon.needTable([[most, -most, -1]]),
    () => dungeon.bestExit([[most]], 2),
    () => dungeon.replay([[most]], 2, ""),
    () => dungeon.minHealthBatch([[[0, 0]], [[-most, -most]]]),
    () => dungeon.minHealth([Array(2000).fill(-most)]),
  ]) {
    assert.throws(beyond, RangeError);
  }
});
