// A route of the user's own, beside the best.
import * as library from "libdungeon";
import { movesIn } from "../moves.js";
import { lineOf, trail } from "./scene.js";

/** @import { Scene, Shown } from "./scene.js" */

/** @type {(scene: Scene) => Shown} */
export function ownRoute(scene) {
  const { grid, rules, best, level } = scene;
  const moves = movesIn(level.moves, grid.length, grid[0].length);
  const left = grid.length + grid[0].length - 2 - moves.length;
  const need = left === 0 ? library.routeNeed(grid, moves, rules) : null;
  const own = need === null ? null : lineOf(scene, "own", need, moves);
  const theBest = best ? `The best needs ${best.minHealth}.` : "No route survives.";
  let says = [`A wall or the cap stops him on your route. ${theBest}`];
  if (left > 0) {
    const how = "Choose cells to lead him there, or use the buttons.";
    says = [`Your route has ${left} ${left > 1 ? "moves" : "move"} to go. ${theBest}`, how];
  } else if (need !== null) {
    const verdict =
      need === best?.minHealth ? "Yours is a best route." : `A best route is ${best?.moves}.`;
    says = [`Your route needs ${need}. ${theBest}`, verdict];
  }
  // The best route stays hidden until there is a whole one to compare it with.
  const shown = left === 0 ? best : null;
  const [onOwn, onBest] = [trail(moves, "own", own?.healths), shown && trail(shown.moves, "best")];
  return {
    says,
    key: `Dashed: your route${own ? ", with ♥ his health" : ""}.${shown ? " Solid: the best, where it differs." : ""}`,
    lookAt: (place) => onOwn(place) ?? onBest?.(place) ?? {},
    lines: own && shown ? [lineOf(scene, "best", shown.minHealth, shown.moves), own] : [],
  };
}
