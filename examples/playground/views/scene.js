// What a view is given and what it gives back, and how any of them shows a route. Every number in a
// view comes from the library.
import * as library from "libdungeon";
import { placesOn } from "../moves.js";

/**
 * @import { Route } from "libdungeon"
 * @import { Look } from "../board.js"
 * @import { Line } from "../chart.js"
 * @import { Dungeon, Level, Place } from "../level.js"
 * @typedef {Dungeon & {level: Level, best: Route | null, chosen: Place}} Scene
 * @typedef {{says: string[], key: string, lookAt: (place: Place) => Look, lines: Line[]}} Shown
 */

/** @type {Record<string, Look>} */
const STEPS = { R: { sign: "→", label: "then right" }, D: { sign: "↓", label: "then down" } };

/**
 * The look of each cell on a route, with his health after it as far as `healths` goes.
 * @type {(moves: string, kind: string, healths?: number[]) => (place: Place) => Look | undefined}
 */
export function trail(moves, kind, healths = []) {
  const places = placesOn(moves);
  return ([row, col]) => {
    const step = row + col;
    if (places[step]?.[0] !== row) return undefined;
    const note = step < healths.length ? `♥ ${healths[step]}` : "";
    return { kind, note, ...(STEPS[moves[step]] ?? { sign: "■", label: "end of the route" }) };
  };
}

/** @type {(scene: Scene, kind: Line["kind"], start: number, moves: string) => Line} */
export function lineOf({ grid, rules }, kind, start, moves) {
  const { healths, survived } = library.replay(grid, start, moves, rules);
  return { kind, start, healths, survived, cells: moves.length + 1 };
}
