// A route of the user's own, beside the best.
import * as library from "libdungeon";
import { counted, nameOf } from "../level.js";
import { movesIn } from "../moves.js";
import { HIDDEN, lineOf, trail } from "./scene.js";

/**
 * @import { Dungeon } from "../level.js"
 * @import { Scene, Shown } from "./scene.js"
 */

/**
 * The part of the grid that `moves` cross, in which they are a whole route.
 * @type {(dungeon: Dungeon, moves: string) => Dungeon}
 */
function crossedBy({ grid, rules }, moves) {
  const [row, col] = library.cellsOn(moves)[moves.length];
  return { grid: grid.slice(0, row + 1).map((cells) => cells.slice(0, col + 1)), rules };
}

/** @type {(dungeon: Dungeon, moves: string) => number | null} */
const needOf = (dungeon, moves) =>
  library.routeNeed(crossedBy(dungeon, moves).grid, moves, dungeon.rules);

/**
 * His health along `moves`, and what stops him if anything does. With no start health given, he
 * starts with enough to get as far as he can.
 * @param {Scene} scene
 * @param {string} moves
 */
function follow(scene, moves) {
  const { grid, rules } = scene;
  const places = library.cellsOn(moves);
  const wall = places.findIndex(([row, col]) => grid[row][col] === rules.wall);
  const enough = needOf(scene, wall < 0 ? moves : moves.slice(0, Math.max(wall - 1, 0)));
  const start = scene.start ?? enough ?? rules.maxHealth ?? 1;
  const line = lineOf(crossedBy(scene, moves), "own", "your route", start, moves);
  if (line.survived) return { line, why: "" };

  const stop = places[line.healths.length];
  const dies = `he dies at ${nameOf(stop)} on your route.`;
  if (line.healths.length === wall)
    return { line, stop, why: `A wall stops him at ${nameOf(stop)} on your route.` };
  if (start === rules.maxHealth)
    return { line, stop, why: `Even starting at the cap of ${start}, ${dies}` };
  const blame =
    enough === null && wall < 0 ? `The cap of ${rules.maxHealth} blocks your route. ` : "";
  return { line, stop, why: `${blame}Starting with ${start}, ${dies}` };
}

/** @type {(scene: Scene) => Shown} */
export function ownRoute(scene) {
  const { grid, best, level } = scene;
  const moves = movesIn(level.moves, grid.length, grid[0].length);
  // An exercise that is not begun has no marks, so that it can be printed as it is.
  if (scene.isWithheld && moves === "") return HIDDEN;
  const left = grid.length + grid[0].length - 2 - moves.length;
  const [need, { line, stop, why }] = [needOf(scene, moves), follow(scene, moves)];
  // The best route stays hidden until there is a whole one to compare it with.
  const shown = left === 0 ? best : null;
  const isBest = need === shown?.minHealth;
  const [onOwn, onBest] = [trail(moves, "own", line.healths), shown && trail(shown.moves, "best")];
  const needs = need
    ? `Your route needs ${need}${left > 0 ? " so far" : ""}.`
    : "No start health survives your route.";
  return {
    says: [
      why,
      `${needs} ${best ? `The best needs ${best.minHealth}.` : ""}`,
      left > 0 ? `It has ${counted(left, "move")} to go.` : "",
      shown ? (isBest ? "Yours is a best route." : `A best route is ${shown.moves}.`) : "",
    ],
    key: [
      `Dashed: your route, with ♥ his health if he starts with ${line.start}.`,
      stop ? "✕ where he is stopped." : "",
      shown && !isBest ? "Solid: the best route, where it differs." : "",
    ].join(" "),
    lookAt: (place) =>
      String(place) === String(stop)
        ? { kind: "bad", sign: "✕", label: "where he is stopped" }
        : (onOwn(place) ?? (isBest ? undefined : onBest?.(place)) ?? {}),
    lines:
      shown && !isBest
        ? [lineOf(scene, "best", "the best route", shown.minHealth, shown.moves), line]
        : [line],
    named: stop ?? library.cellsOn(moves)[moves.length],
  };
}
