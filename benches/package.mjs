// Prints the JavaScript table of docs/performance.md. Each round times the textbook loop and the
// package back to back, copying included, and each figure is a median over the rounds.
import assert from "node:assert/strict";
import { minHealth } from "libdungeon";

const ROUNDS = 41;
const MIN_CELLS_TIMED = 2_000_000;

/** @type {(grid: number[][]) => number} */
function textbookOnRows(grid) {
  const cols = grid[0].length;
  const needs = new Int32Array(cols).fill(2 ** 30);
  needs[cols - 1] = 1;
  for (let row = grid.length - 1; row >= 0; row--) {
    const cells = grid[row];
    let need = 2 ** 30 - 1;
    for (let col = cols - 1; col >= 0; col--) {
      needs[col] = need = Math.max(Math.min(need, needs[col]) - cells[col], 1);
    }
  }
  return needs[0];
}

/** @type {(grid: {cells: Int32Array, rows: number, cols: number}) => number} */
function textbookOnPacked({ cells, rows, cols }) {
  const needs = new Int32Array(cols).fill(2 ** 30);
  needs[cols - 1] = 1;
  for (let first = (rows - 1) * cols; first >= 0; first -= cols) {
    let need = 2 ** 30 - 1;
    for (let col = cols - 1; col >= 0; col--) {
      needs[col] = need = Math.max(Math.min(need, needs[col]) - cells[first + col], 1);
    }
  }
  return needs[0];
}

/** @type {(numbers: number[]) => number} */
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

/** @type {(name: string, area: number, textbook: () => number, library: () => unknown) => void} */
function compare(name, area, textbook, library) {
  assert.equal(library(), textbook());
  const repeats = Math.ceil(MIN_CELLS_TIMED / area);
  /** @type {(run: () => unknown) => number} */
  const microseconds = (run) => {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) run();
    return (1000 * (performance.now() - start)) / repeats;
  };
  const rounds = Array.from({ length: ROUNDS }, () => [textbook, library].map(microseconds));
  const time = median(rounds.map(([, ours]) => ours));
  const ratio = median(rounds.map(([theirs, ours]) => theirs / ours));
  console.log(`| ${name} | ${(area / time).toFixed(0)} | ${ratio.toFixed(1)} |`);
}

console.log(
  "| `minHealth` of | million cells a second | times textbook loop |\n| --- | ---: | ---: |",
);
let state = 174;
for (const side of [1000, 100, 30, 10]) {
  // The cells drain health, so the answer cannot be proved from a part of them.
  const cell = () => ((state = (state * 48271) % 2147483647) % 1100) - 1000;
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, () => cell() | 0));
  const packed = { cells: Int32Array.from(rows.flat()), rows: side, cols: side };
  const [name, area] = [`${side}x${side}`, side * side];
  compare(
    `${name} \`Int32Array\``,
    area,
    () => textbookOnPacked(packed),
    () => minHealth(packed),
  );
  if (side === 1000) {
    const cells = Int8Array.from(packed.cells, (cell) => cell >> 3);
    // The loop gets the same cells in 32 bits, as a second array type would slow it down.
    const widened = { ...packed, cells: Int32Array.from(cells) };
    compare(
      `${name} \`Int8Array\``,
      area,
      () => textbookOnPacked(widened),
      () => minHealth({ ...packed, cells }),
    );
  }
  compare(
    `${name} nested arrays`,
    area,
    () => textbookOnRows(rows),
    () => minHealth(rows),
  );
}
