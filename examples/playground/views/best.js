// The best route and the health along it.
import { cellsOn } from "libdungeon";
import { nameOf } from "../level.js";
import { lineOf, mendedRoute, NOTHING, trail } from "./scene.js";

/** @import { Scene, Shown } from "./scene.js" */

/** @type {(scene: Scene) => Shown} */
export function bestRoute(scene) {
  if (!scene.best) return mendedRoute(scene) ?? NOTHING;
  const { minHealth, moves } = scene.best;
  const line = lineOf(scene, "best", "the best route", minHealth, moves);
  const lowest = Math.min(...line.healths);
  const tightest = cellsOn(moves)[line.healths.indexOf(lowest)];
  const onRoute = trail(moves, "best", line.healths);
  return {
    says: [
      `Starting with ${minHealth}, he survives${moves && ` by the route ${moves}`}.`,
      `His health is lowest at ${nameOf(tightest)}, where he has ${lowest} left.`,
      minHealth > 1 ? `Starting with ${minHealth - 1}, he dies on every route.` : "",
    ],
    key: `→ ↓ his route. ♥ his health after each cell, if he starts with ${minHealth}.`,
    lookAt: (place) => onRoute(place) ?? {},
    lines: [line],
    named: tightest,
  };
}
