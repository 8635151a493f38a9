// The table of needs, whole or as far as it is filled, and how the chosen need comes about.
import * as library from "libdungeon";
import { areaOf, nameOf } from "../level.js";

/**
 * @import { Look } from "../board.js"
 * @import { Level, Place } from "../level.js"
 * @import { Scene, Shown } from "./scene.js"
 */

const METHOD =
  "Each need comes from the two after it, so they are found from the last cell back to the " +
  "first. The first cell's need is the answer.";
const KEY = "A cell's need is the least health he must have on entering it.";

/**
 * The cell that makes `count` needs. The table is filled row by row, from the last cell back.
 * @type {(level: Level, count: number) => Place}
 */
export function placeFilledAt(level, count) {
  const [index, cols] = [areaOf(level) - count, level.cells[0].length];
  return [Math.floor(index / cols), index % cols];
}

/** @type {(scene: Scene) => Shown} */
export function needs(scene) {
  const { grid, rules, level, filled } = scene;
  const table = library.needTable(grid, rules);
  /** @type {(place: Place) => string} */
  const noteOf = ([r, c]) => (table[r][c] ? `need ${table[r][c]}` : "no way");
  /** @type {(place: Place) => Look} */
  const empty = (place) => ({ later: noteOf(place) });
  if (filled === 0) {
    const says = ["The table is empty. It starts at the last cell.", METHOD];
    return { says, key: KEY, lookAt: empty, lines: [], named: placeFilledAt(level, 1) };
  }
  const firstFilled = areaOf(level) - filled;
  const isFilled = (/** @type {Place} */ [row, col]) => row * grid[0].length + col >= firstFilled;
  const chosen = isFilled(scene.chosen) ? scene.chosen : placeFilledAt(level, filled);
  const [row, col] = chosen;
  /** @type {Record<string, Look>} */
  const marked = {
    [`${row},${col}`]: { kind: "best" },
    [`${row},${col + 1}`]: { kind: "own", sign: "→", label: "right of the chosen cell" },
    [`${row + 1},${col}`]: { kind: "own", sign: "↓", label: "below the chosen cell" },
  };
  return {
    says: [...derivation({ ...scene, chosen }, table), METHOD],
    key: `${KEY} → ↓ the two cells after the chosen one. Choose any need to see its sum.`,
    lookAt: (place) =>
      isFilled(place) ? { ...marked[String(place)], note: noteOf(place) } : empty(place),
    lines: [],
    named: chosen,
  };
}

/**
 * How the chosen cell's need comes from those of the two cells after it.
 * @type {(scene: Scene, table: library.Table) => string[]}
 */
function derivation({ grid, rules, chosen }, table) {
  const [row, col] = chosen;
  const [cell, need, name] = [grid[row][col], table[row][col], `The cell at ${nameOf(chosen)}`];
  if (cell === rules.wall) return [`${name} is a wall, so he cannot enter it.`];
  const [right, below] = [table[row][col + 1], table[row + 1]?.[col]];
  const isLast = right === undefined && below === undefined;
  const ways = isLast ? [1] : [right, below].filter((way) => typeof way === "number");
  /** @type {(way: number | null | undefined, where: string) => string} */
  const tell = (way, where) =>
    way === undefined
      ? `There is no cell ${where}.`
      : `The cell ${where} ${way ? `needs ${way}` : "has no way on"}.`;
  const after = isLast
    ? "It is the last cell, and he must leave it with at least 1."
    : `${tell(right, "to the right")} ${tell(below, "below")}`;
  if (ways.length === 0) return [`${name} has no way on.`, after];
  const smaller = ways.length > 1 ? `min(${ways.join(", ")})` : ways[0];
  const sum = `max(1, ${smaller} ${cell < 0 ? "+" : "−"} ${Math.abs(cell)})`;
  return [
    need ? `${name} needs ${need}.` : `${name} has no way on.`,
    after,
    `This cell ${cell < 0 ? "takes" : "gives"} ${Math.abs(cell)}, and he must enter it alive:`,
    need ? `${sum} = ${need}` : `${sum} is above the cap of ${rules.maxHealth}.`,
  ];
}
