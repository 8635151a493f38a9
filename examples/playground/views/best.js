// The best route and the health along it, or why there is none.
import * as library from "libdungeon";
import { nameOf } from "../level.js";
import { placesOn } from "../moves.js";
import { lineOf, trail } from "./scene.js";

/** @import { Scene, Shown } from "./scene.js" */

/** @type {(scene: Scene) => string} */
function whyNoRoute({ grid, rules }) {
  const cap = library.leastCap(grid, rules);
  return cap === null
    ? "Walls cut the exit off. Choose “Start health” to see which to open."
    : `The cap of ${rules.maxHealth} is too low. The least that would do is ${cap}.`;
}

/** @type {(scene: Scene) => Shown} */
export function bestRoute(scene) {
  if (!scene.best) return { says: [whyNoRoute(scene)], key: "", lookAt: () => ({}), lines: [] };
  const { minHealth, moves } = scene.best;
  const line = lineOf(scene, "best", minHealth, moves);
  const lowest = Math.min(...line.healths);
  const tightest = nameOf(placesOn(moves)[line.healths.indexOf(lowest)]);
  const onRoute = trail(moves, "best", line.healths);
  return {
    says: [
      `Starting with ${minHealth}, he survives.`,
      moves && `His route is ${moves}.`,
      `His health is lowest at ${tightest}, where he has ${lowest} left.`,
      minHealth > 1 ? `Starting with ${minHealth - 1}, he dies on every route.` : "",
    ],
    key: "→ ↓ his route. ♥ his health after each cell.",
    lookAt: (place) => onRoute(place) ?? {},
    lines: [line],
  };
}
