// Whether he makes it and, if not, why and what would help. Every view shows this one verdict.
import { leastCap, mend, minHealth, route } from "libdungeon";
import { counted, dungeonOf, healthIn, listed, withCell } from "./level.js";

/**
 * @import { Route } from "libdungeon"
 * @import { Dungeon, Level, Place } from "./level.js"
 *
 * @typedef {object} Remedy Changes that together let him through.
 * @property {Place[]} walls to make cells of 0
 * @property {number} [cap] the new cap
 * @property {number} [start] the new start health
 *
 * @typedef {object} Verdict
 * @property {Route | null} best
 * @property {number | null} start what he really starts with, if a start health is given
 * @property {string} outcome whether he makes it from that
 * @property {string} cause why he does not make it; empty if he does
 * @property {Remedy[]} remedies
 */

/** @type {(level: Level, remedy: Remedy) => Level} */
export function remedied(level, { walls, cap, start }) {
  const opened = walls.reduce((edited, wall) => withCell(edited, wall, "0"), level);
  return { ...opened, cap: String(cap ?? level.cap), start: String(start ?? level.start) };
}

/** @type {(level: Level) => Verdict} */
export function verdictOf(level) {
  const dungeon = dungeonOf(level);
  const { grid, rules } = dungeon;
  const given = healthIn(level.start, "The start health");
  const start = given && Math.min(given, rules.maxHealth ?? given);
  const best = route(grid, rules);
  const makesIt = best !== null && best.minHealth <= (start ?? Infinity);
  const starting = start === given ? `Starting with ${start}` : `Held to the cap of ${start}`;
  const outcome = start ? `${starting}, he ${makesIt ? "makes it" : "does not make it"}.` : "";
  if (makesIt) return { best, start, outcome, cause: "", remedies: [] };

  // With no start health given, he starts at the cap. Only walls can make this null.
  const lowestCap = leastCap(grid, rules);
  const cause = best
    ? `He needs ${best.minHealth - Number(start)} more health.`
    : causeOfNoRoute(dungeon, lowestCap);

  /** @type {Remedy[]} */
  const remedies = best ? [{ walls: [], start: best.minHealth }] : [];
  const cap = lowestCap && given && given < lowestCap ? leastCap(grid, given, rules) : lowestCap;
  if (cap) remedies.push({ walls: [], cap });
  if (lowestCap && remedies.length === 0) remedies.push(withEnoughHealth(level, []));

  const mended = mend(grid, start, rules);
  if (mended) remedies.push({ walls: mended.walls });
  if (remedies.length === 0) {
    // Walls cut the exit off, and opening them is not enough by itself.
    const fewest = mend(grid, rules) ?? mend(grid, { wall: rules.wall });
    remedies.push(withEnoughHealth(level, fewest?.walls ?? []));
  }
  return { best, start, outcome, cause, remedies };
}

/** @type {(dungeon: Dungeon, lowestCap: number | null) => string} */
function causeOfNoRoute({ grid, rules }, lowestCap) {
  if (lowestCap) {
    return `The cap of ${rules.maxHealth} is too low, by ${lowestCap - Number(rules.maxHealth)}.`;
  }
  if (grid[0][0] === rules.wall) return "The first cell is a wall.";
  return grid.at(-1)?.at(-1) === rules.wall
    ? "The last cell is a wall."
    : "Walls cut the exit off.";
}

/**
 * Opens `walls`, which must leave a way to the exit. Then raises the cap and the start health, each
 * only if it is too low.
 * @type {(level: Level, walls: Place[]) => Remedy}
 */
function withEnoughHealth(level, walls) {
  const { grid, rules } = dungeonOf(remedied(level, { walls }));
  const lowestCap = Number(leastCap(grid, rules));
  const cap = lowestCap > (rules.maxHealth ?? Infinity) ? lowestCap : undefined;
  const least = Number(minHealth(grid, { ...rules, maxHealth: cap ?? rules.maxHealth }));
  const start = least > (healthIn(level.start, "The start health") ?? Infinity) ? least : undefined;
  return { walls, cap, start };
}

/**
 * What to do, for a button, and what comes of it.
 * @type {(level: Level, remedy: Remedy) => {action: string, effect: string}}
 */
export function adviceOf(level, remedy) {
  const { walls, cap, start } = remedy;
  const steps = [
    walls.length > 0 && `open ${counted(walls.length, "wall")}`,
    cap && `raise the cap to ${cap}`,
    start && `start with ${start}`,
  ];
  const action = steps.filter(Boolean).join(" and ");
  const { grid, rules } = dungeonOf(remedied(level, remedy));
  const opened = walls.length > 0 ? `★ marks ${listed(walls, "and")}. ` : "";
  return {
    action: action[0].toUpperCase() + action.slice(1),
    effect: `${opened}The least health is then ${minHealth(grid, rules)}.`,
  };
}
