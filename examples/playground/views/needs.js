// Every cell's need, and how the chosen one comes about.
import * as library from "libdungeon";
import { nameOf } from "../level.js";

/**
 * @import { Look } from "../board.js"
 * @import { Scene, Shown } from "./scene.js"
 */

/** @type {(scene: Scene) => Shown} */
export function needs(scene) {
  const table = library.needTable(scene.grid, scene.rules);
  const [row, col] = scene.chosen;
  /** @type {Record<string, Look>} */
  const marked = {
    [`${row},${col}`]: { kind: "best" },
    [`${row},${col + 1}`]: { kind: "own", sign: "→", label: "right of the chosen cell" },
    [`${row + 1},${col}`]: { kind: "own", sign: "↓", label: "below the chosen cell" },
  };
  return {
    says: [
      ...derivation(scene, table),
      "Each need comes from the two after it, so they are found from the last cell back to the " +
        "first. The first cell's need is the answer. Choose any cell to see how it gets its own.",
    ],
    key: "A cell's need is the least health he must have on entering it. → ↓ the two cells after the chosen one.",
    lookAt: ([r, c]) => ({
      ...marked[`${r},${c}`],
      note: table[r][c] ? `need ${table[r][c]}` : "no way",
    }),
    lines: [],
    named: scene.chosen,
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
