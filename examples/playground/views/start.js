// From one start health: the live cells and chokepoints, or how far he gets.
import * as library from "libdungeon";
import { listed } from "../level.js";
import { lineOf, mendedRoute, NOTHING, trail } from "./scene.js";

/**
 * @import { Place } from "../level.js"
 * @import { Scene, Shown } from "./scene.js"
 */

const { LIVE, CHOKEPOINT, FURTHEST } = library.MARK;

/** @type {(scene: Scene) => Shown} */
export function startHealth(scene) {
  const start = scene.start ?? scene.best?.minHealth;
  if (!start) return mendedRoute(scene) ?? NOTHING;
  const marks = library.explain(scene.grid, start, scene.rules);
  const healths = library.healthTable(scene.grid, start, scene.rules);
  return scene.cause
    ? howFarHeGets(scene, start, marks, healths)
    : whereHeCanGo(scene, start, marks, healths);
}

/** @type {(marks: number[][], bit: number) => Place[]} */
const placesWith = (marks, bit) =>
  marks.flatMap((bits, row) =>
    bits.flatMap((mark, col) => (mark & bit ? [/** @type {Place} */ ([row, col])] : [])),
  );

/** @type {(health: number | null) => string} */
const noteOf = (health) => (health ? `♥ ${health}` : "");

/** @type {(scene: Scene, start: number, marks: number[][], healths: library.Table) => Shown} */
function whereHeCanGo(scene, start, marks, healths) {
  const moves = library.bestExitRoute(scene.grid, start, scene.rules)?.moves ?? "";
  const line = lineOf(scene, "best", "the route that leaves him the most", start, moves);
  const onRoute = trail(moves, "best");
  return {
    says: [
      `Starting with ${start}, he has at most ${line.healths.at(-1)} left${moves && `, by the route ${moves}`}.`,
      `Live cells, which some surviving route passes through: ${placesWith(marks, LIVE).length}.`,
      `Chokepoints, which they all pass through, not counting the first and last cells: ${placesWith(marks, CHOKEPOINT).length}.`,
    ],
    key: "→ ↓ that route. ○ another live cell. ◆ a chokepoint. ♥ the most health he can have after a cell.",
    lookAt([row, col]) {
      const [mark, step, note] = [marks[row][col], onRoute([row, col]), noteOf(healths[row][col])];
      if (mark & CHOKEPOINT)
        return { ...step, note, sign: `◆${step?.sign}`, label: `chokepoint; ${step?.label}` };
      return {
        ...(step ?? (mark & LIVE ? { kind: "live", sign: "○", label: "live" } : { kind: "dim" })),
        note,
      };
    },
    lines: [line],
  };
}

/** @type {(scene: Scene, start: number, marks: number[][], healths: library.Table) => Shown} */
function howFarHeGets(scene, start, marks, healths) {
  const [furthest, mended] = [placesWith(marks, FURTHEST), mendedRoute(scene, start)];
  const reach =
    furthest.length > 0
      ? `As it is, he gets no further than ${listed(furthest, "or")}.`
      : "As it is, he does not get past the first cell.";
  return {
    says: [reach, ...(mended?.says ?? [])],
    key: `✕ the furthest he gets, if he starts with ${start}. ${mended?.key ?? "♥ the most health he can have after a cell."}`,
    lookAt([row, col]) {
      const health = healths[row][col];
      const look = mended?.lookAt([row, col]) ?? { note: noteOf(health) };
      if (!(marks[row][col] & FURTHEST)) return { kind: health ? undefined : "dim", ...look };
      return { ...look, kind: "bad", sign: `✕${look.sign ?? ""}`, label: "the furthest he gets" };
    },
    lines: mended?.lines ?? [],
    named: furthest[0] ?? [0, 0],
  };
}
