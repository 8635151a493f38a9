// A level as it was typed, the edits that make one level from another, and the numbers that it
// stands for. A level is never changed in place, so keeping the old ones is all that undo needs.

/**
 * @import { Rules } from "libdungeon"
 * @typedef {readonly (readonly string[])[]} Texts
 * @typedef {Readonly<Record<string, string>>} Covered what each wall replaced, by its place
 * @typedef {Readonly<{cells: Texts, cap: string, start: string, moves: string, covered?: Covered}>} Level
 * @typedef {{level: Level, view: string, isHidden?: boolean}} Page
 * @typedef {{grid: number[][], rules: Rules & {wall: number, maxHealth: number | null}}} Dungeon
 * @typedef {[row: number, col: number]} Place
 */

export const MAX_SIDE = 50;
export const WALL = "#";

/** @type {(cells: Texts) => Level} */
export const levelOf = (cells) => ({ cells, cap: "", start: "", moves: "" });

/** @type {(...rows: string[]) => Level} */
const example = (...rows) => levelOf(rows.map((row) => row.split(" ")));

/** @type {Record<string, Page>} */
export const EXAMPLES = {
  classic: { level: example("-2 -3 3", "-5 -10 1", "10 30 -5"), view: "best" },
  greedy: {
    level: { ...example("-1 -2 -100 -1000", "-3 -20 1500 -1000", "4 3 2 1"), moves: "RDRDR" },
    view: "own",
  },
  walled: {
    level: { ...example("-1 -1 -2 #", "-4 2 # -1", "-9 # -1 -1", "# -1 3 -2"), start: "5" },
    view: "start",
  },
};

/** @type {(level: Level, place: Place, text: string) => Level} */
export function withCell(level, [row, col], text) {
  const before = level.cells[row][col];
  const cells = level.cells.with(row, level.cells[row].with(col, text));
  return isWall(text) && !Number.isNaN(numberIn(before))
    ? { ...level, cells, covered: { ...level.covered, [`${row},${col}`]: before } }
    : { ...level, cells };
}

/**
 * A wall that is taken away leaves the number that it replaced, or 0.
 * @type {(level: Level, place: Place) => Level}
 */
export function withWallToggled(level, [row, col]) {
  const uncovered = level.covered?.[`${row},${col}`] ?? "0";
  return withCell(level, [row, col], isWall(level.cells[row][col]) ? uncovered : WALL);
}

/** @type {(level: Level) => number} */
export const areaOf = ({ cells }) => cells.length * cells[0].length;

/**
 * New cells are 0.
 * @type {(level: Level, rows: number, cols: number) => Level}
 */
export function resized(level, rows, cols) {
  if (![rows, cols].every((side) => side >= 1 && side <= MAX_SIDE)) {
    throw new Error(
      `Rows and columns must be from 1 to ${MAX_SIDE}, so the grid has kept its size.`,
    );
  }
  const cells = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => level.cells[row]?.[col] ?? "0"),
  );
  return { ...level, cells };
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(place: Place) => string} */
export const nameOf = ([row, col]) => `row ${row + 1}, column ${col + 1}`;

/** @type {(places: Place[], joiner: string) => string} */
export function listed(places, joiner) {
  const more = places.length > 3 ? [`${places.length - 3} more`] : [];
  const names = [...places.slice(0, 3).map(nameOf), ...more];
  const last = names.pop();
  return names.length > 0 ? `${names.join("; ")}; ${joiner} ${last}` : String(last);
}

/** @type {(text: string) => string} */
export const quoted = (text) => `“${text.length > 20 ? `${text.slice(0, 20)}…` : text}”`;

/** @type {(text: string) => boolean} */
export const isWall = (text) => text.trim() === WALL;

/**
 * The whole number in `text`, or NaN.
 * @type {(text: string) => number}
 */
export function numberIn(text) {
  const plain = text.trim().replace(/^[−–]/, "-");
  const number = /^[-+]?\d+$/.test(plain) ? Number(plain) : NaN;
  return Number.isSafeInteger(number) ? number : NaN;
}

/** @type {(text: string) => boolean} */
export const isCell = (text) => isWall(text) || !Number.isNaN(numberIn(text));

/**
 * The health in `text`, or null if it is empty.
 * @type {(text: string, name: string) => number | null}
 */
export function healthIn(text, name) {
  if (text.trim() === "") return null;
  if (numberIn(text) >= 1) return numberIn(text);
  throw new Error(`${name} must be a whole number of at least 1, not ${quoted(text)}.`);
}

/** @type {(cells: Texts) => Texts} */
export function checkedShape(cells) {
  const [rows, cols] = [cells.length, cells[0].length];
  if (rows > MAX_SIDE || cols > MAX_SIDE) {
    throw new Error(`The grid is ${rows} × ${cols}, and the limit is ${MAX_SIDE} × ${MAX_SIDE}.`);
  }
  const ragged = cells.findIndex((row) => row.length !== cols);
  if (ragged >= 0) throw new Error(`Row ${ragged + 1} is not as long as row 1.`);
  return cells;
}

/** @type {(level: Level) => Dungeon} */
export function dungeonOf({ cells, cap }) {
  cells.forEach((texts, row) => {
    const col = texts.findIndex((text) => !isCell(text));
    if (col < 0) return;
    const found = texts[col].trim() === "" ? "is empty" : `has ${quoted(texts[col])}`;
    const remedy = "Type a whole number of up to 15 digits, or # for a wall.";
    throw new Error(`The cell at ${nameOf([row, col])} ${found}. ${remedy}`);
  });
  const numbers = cells.map((row) => row.map(numberIn));
  // The library knows a wall by its value, so walls get one that no cell has.
  const used = new Set(numbers.flat());
  let wall = 0;
  while (used.has(wall)) wall++;
  const grid = numbers.map((row) => row.map((cell) => (Number.isNaN(cell) ? wall : cell)));
  return { grid, rules: { wall, maxHealth: healthIn(cap, "The cap") } };
}
