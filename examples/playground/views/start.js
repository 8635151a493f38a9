// From one start health: the live cells and chokepoints, or where he dies and which wall to open.
import * as library from "libdungeon";
import { healthIn, nameOf } from "../level.js";
import { lineOf } from "./scene.js";

/**
 * @import { Look } from "../board.js"
 * @import { Place } from "../level.js"
 * @import { Scene, Shown } from "./scene.js"
 */

const { LIVE, CHOKEPOINT, REACHED, FURTHEST, WALL, DOOR } = library.MARK;

/**
 * The first of these whose bit a cell has is its look.
 * @type {Record<"survives" | "dies", [number, Look][]>}
 */
const MARKS = {
  survives: [
    [CHOKEPOINT, { kind: "best", sign: "◆", label: "chokepoint" }],
    [LIVE, { kind: "live", sign: "○", label: "live" }],
  ],
  dies: [
    [DOOR, { kind: "own", sign: "★", note: "open", label: "a wall to open" }],
    [FURTHEST, { kind: "bad", sign: "✕", label: "the furthest he gets" }],
    [REACHED, {}],
  ],
};

/** @type {(scene: Scene) => number} */
export const startOf = ({ level, best }) =>
  healthIn(level.start, "The start health") ?? best?.minHealth ?? 1;

/** @type {(scene: Scene) => Shown} */
export function startHealth(scene) {
  const { grid, rules, best } = scene;
  const start = startOf(scene);
  if (start > (rules.maxHealth ?? start)) {
    throw new Error(`He cannot start with ${start}, which is above the cap of ${rules.maxHealth}.`);
  }
  const marks = library.explain(grid, start, rules);
  const healths = library.healthTable(grid, start, rules);
  const left = library.bestExit(grid, start, rules);
  /** @type {(bit: number) => Place[]} */
  const placesWith = (bit) =>
    marks.flatMap((bits, row) =>
      bits.flatMap((mark, col) => (mark & bit ? [/** @type {Place} */ ([row, col])] : [])),
    );
  const [furthest, doors] = [placesWith(FURTHEST), placesWith(DOOR)];
  const says = left
    ? [
        `Starting with ${start}, he makes it, with at most ${left} left.`,
        `Live cells, which some surviving route passes through: ${placesWith(LIVE).length}.`,
        `Chokepoints, which they all pass through: ${placesWith(CHOKEPOINT).length}.`,
      ]
    : [
        `Starting with ${start}, he does not make it.`,
        furthest.length > 0
          ? `He gets no further than ${listed(furthest)}.`
          : "He does not survive the first cell.",
        doors.length > 0
          ? `Opening the wall at ${listed(doors)} to a cell of 0 would let him through.`
          : "",
        doors.length === 0 && placesWith(WALL).length > 0 ? "Opening one wall is not enough." : "",
      ];
  return {
    says,
    key: `${left ? "○ live. ◆ a chokepoint." : "✕ the furthest he gets. ★ a wall to open."} ♥ the most health he can have after a cell.`,
    lookAt([row, col]) {
      const [, look] =
        MARKS[left ? "survives" : "dies"].find(([bit]) => marks[row][col] & bit) ?? [];
      return {
        note: healths[row][col] ? `♥ ${healths[row][col]}` : "",
        ...(look ?? { kind: "dim" }),
      };
    },
    lines: best ? [lineOf(scene, "best", start, best.moves)] : [],
  };
}

/** @type {(places: Place[]) => string} */
function listed(places) {
  const more = places.length > 3 ? [`${places.length - 3} more`] : [];
  return [...places.slice(0, 3).map(nameOf), ...more].join(", or ");
}
