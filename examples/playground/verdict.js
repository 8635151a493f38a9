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
 * @property {boolean} [isWithheld] whether all but `start` has been left out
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
  const ending = makesIt ? "makes it by the best route" : "does not make it by any route";
  const outcome = start ? `${starting}, he ${ending}.` : "";
  if (makesIt) return { best, start, outcome, cause: "", remedies: [] };

  // With no start health given, he starts at the cap. Only walls can make this null.
  const lowestCap = leastCap(grid, rules);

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
  const [first, ...others] = remedies.map((remedy) => shortfallsOf(dungeon, given, remedy));
  if (best) first[0] = `he needs ${best.minHealth - Number(start)} more health`;
  if (!lowestCap) first.splice(0, 1, ...obstaclesOf(dungeon, remedies[0].walls));
  const causes = [first.join(", and "), ...others.map((parts) => `or ${parts.join(", and ")}`)];
  const cause = causes.map((text) => `${capitalised(text)}.`).join(" ");
  return { best, start, outcome, cause, remedies };
}

/** @type {(verdict: Verdict, outcome: string) => Verdict} */
export const withheld = ({ start }, outcome) => ({
  best: null,
  start,
  outcome,
  cause: "",
  remedies: [],
  isWithheld: true,
});

/** @type {(text: string) => string} */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
const inHisWay = (count, noun) => `${counted(count, noun)} ${count > 1 ? "are" : "is"} in his way`;

/**
 * Names each thing that `remedy` changes, and by how much, so that the two cannot disagree.
 * @type {(dungeon: Dungeon, given: number | null, remedy: Remedy) => string[]}
 */
function shortfallsOf({ rules }, given, { walls, cap, start }) {
  const parts = walls.length > 0 ? [inHisWay(walls.length, "wall")] : [];
  if (cap) {
    const forStart = given && !start && given < cap ? ` for a start health of ${given}` : "";
    const amount = cap - Number(rules.maxHealth);
    parts.push(`the cap of ${rules.maxHealth} is too low${forStart}, by ${amount}`);
  }
  if (start) parts.push(`the start health of ${given} is too low, by ${start - Number(given)}`);
  return parts;
}

/**
 * Why no route is open, given the `walls` that must be opened.
 * @type {(dungeon: Dungeon, walls: Place[]) => string[]}
 */
function obstaclesOf({ grid, rules }, walls) {
  const end = grid[0][0] === rules.wall ? "first" : grid.at(-1)?.at(-1) === rules.wall && "last";
  if (!end) return ["walls cut the exit off"];
  const more = walls.length > 1 ? [inHisWay(walls.length - 1, "more wall")] : [];
  return [`the ${end} cell is a wall`, ...more];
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
    action: capitalised(action),
    effect: `${opened}The least health is then ${minHealth(grid, rules)}.`,
  };
}
