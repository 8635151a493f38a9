// What a view is given and what it gives back, and how any of them shows a route. Every number in a
// view comes from the library.
import * as library from "libdungeon";
import { dungeonOf } from "../level.js";
import { remedied } from "../verdict.js";

/**
 * @import { Look } from "../board.js"
 * @import { Line } from "../chart.js"
 * @import { Dungeon, Level, Place } from "../level.js"
 * @import { Verdict } from "../verdict.js"
 * @typedef {Dungeon & Verdict & {level: Level, chosen: Place, filled: number}} Scene
 *
 * @typedef {object} Shown
 * @property {string[]} says
 * @property {string} key what the signs in the cells mean
 * @property {(place: Place) => Look} lookAt
 * @property {Line[]} lines for the chart
 * @property {Place} [named] the cell that the text is about, to scroll to
 */

/** @type {Shown} */
export const NOTHING = { says: [], key: "", lookAt: () => ({}), lines: [] };

/** @type {Shown} */
export const HIDDEN = {
  ...NOTHING,
  says: ["What is the least health that he can start with, and by which route?"],
};

/** @type {Record<string, Look>} */
const STEPS = { R: { sign: "→", label: "then right" }, D: { sign: "↓", label: "then down" } };

/**
 * The look of each cell on a route, with his health after it as far as `healths` goes.
 * @type {(moves: string, kind: string, healths?: number[]) => (place: Place) => Look | undefined}
 */
export function trail(moves, kind, healths = []) {
  const places = library.cellsOn(moves);
  return ([row, col]) => {
    const step = row + col;
    if (places[step]?.[0] !== row) return undefined;
    const note = step < healths.length ? `♥ ${healths[step]}` : "";
    return { kind, note, ...(STEPS[moves[step]] ?? { sign: "■", label: "end of the route" }) };
  };
}

/** @type {(dungeon: Dungeon, kind: Line["kind"], name: string, start: number, moves: string) => Line} */
export function lineOf({ grid, rules }, kind, name, start, moves) {
  const { healths, survived } = library.replay(grid, start, moves, rules);
  return { kind, name, start, healths, survived };
}

/**
 * His route once the verdict's walls are open, if it opens any. He follows it from `start`, which
 * must then be enough, or else from the least health.
 * @type {(scene: Scene, start?: number) => Shown | undefined}
 */
export function mendedRoute({ level, remedies }, start) {
  const remedy = remedies.find(({ walls }) => walls.length > 0);
  const dungeon = remedy && dungeonOf(remedied(level, remedy));
  const best = dungeon && library.route(dungeon.grid, dungeon.rules);
  if (!best || (start && (remedy.start || remedy.cap))) return undefined;
  const line = lineOf(dungeon, "best", "the mended route", start ?? best.minHealth, best.moves);
  const onRoute = trail(best.moves, "best", line.healths);
  return {
    says: [best.moves && `Once mended, his route is ${best.moves}, starting with ${line.start}.`],
    key: `→ ↓ the mended route. ♥ his health after each cell of it, if he starts with ${line.start}.`,
    lookAt: (place) => onRoute(place) ?? {},
    lines: [line],
    named: remedy.walls[0],
  };
}
