// Checks of numbers and rules. Typed arrays and WebAssembly would wrap or round them in silence.

/** @type {(value: unknown) => string} */
export function describe(value) {
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 40))}`;
  if (Array.isArray(value)) return "an array";
  if (Object(value) === value) return typeof value === "function" ? "a function" : "an object";
  return String(value);
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) => Object.prototype.toString.call(value) === "[object Object]";

/** @type {(value: unknown, name: string) => number} */
export function integer(value, name) {
  if (value === undefined) throw new TypeError(`${name} is missing: it is a hole, or undefined`);
  if (typeof value !== "number" && typeof value !== "bigint") {
    throw new TypeError(`${name} is ${describe(value)}, not a number`);
  }
  const number = Number(value);
  if (Number.isSafeInteger(number)) return number;
  const fault = Number.isInteger(number)
    ? "beyond 2^53, so not a safe integer"
    : `${Number.isFinite(number) ? "a fraction, " : ""}not an integer`;
  throw new RangeError(`${name} is ${value}, which is ${fault}`);
}

/** @type {(value: unknown, name: string, least?: number) => number} */
export function atLeast(value, name, least = 1) {
  const number = integer(value, name);
  if (number < least) throw new RangeError(`${name} is ${number}, and must be at least ${least}`);
  return number;
}

const NO_RULES = { wall: null, maxHealth: null, costs: false };

/** @type {(rules: unknown) => {wall: number | null, maxHealth: number | null, costs: boolean}} */
export function checkedRules(rules) {
  if (rules === undefined) return NO_RULES;
  if (!isRecord(rules)) {
    throw new TypeError(`the rules are ${describe(rules)}, not {wall, maxHealth, costs}`);
  }
  const { wall = null, maxHealth = null, costs = false } = rules;
  for (const key of Object.keys(rules)) {
    if (Object.hasOwn(NO_RULES, key)) continue;
    const known = "wall, maxHealth and costs";
    throw new TypeError(`${JSON.stringify(key)} is an unknown rule: they are ${known}`);
  }
  if (typeof costs !== "boolean") {
    throw new TypeError(`costs is ${describe(costs)}, not true or false`);
  }
  return {
    wall: wall === null ? null : integer(wall, "wall"),
    maxHealth: maxHealth === null ? null : atLeast(maxHealth, "maxHealth"),
    costs,
  };
}

const [MOST_ENTRIES, MOST_ROWS] = [50_000_000, 5_000_000];

/**
 * An engine whose heap is full ends the process, with no error that a program could catch.
 * @type {(rows: number, cols: number) => void}
 */
export function checkResultSize(rows, cols) {
  if (rows * cols <= MOST_ENTRIES && rows <= MOST_ROWS) return;
  throw new RangeError(
    `a result of ${rows} x ${cols} is over the limit of ${MOST_ENTRIES} entries in ${MOST_ROWS} rows`,
  );
}

const NOT_A_ROUTE = "the moves are not a route";

/**
 * @param {unknown} moves
 * @returns {asserts moves is string}
 */
export function checkLetters(moves) {
  if (typeof moves !== "string") {
    throw new TypeError(`the moves are ${describe(moves)}, not a string of R and D`);
  }
  const other = /[^RD]/u.exec(moves);
  if (other) {
    const letter = JSON.stringify(other[0]);
    throw new RangeError(
      `${NOT_A_ROUTE}: the move at [${other.index}] is ${letter}, and not R or D`,
    );
  }
}

/**
 * The library checks the moves too, but cannot say what is wrong with them.
 * @param {unknown} moves
 * @param {number} rows
 * @param {number} cols
 * @returns {asserts moves is string}
 */
export function checkMoves(moves, rows, cols) {
  checkLetters(moves);
  let downs = 0;
  for (const move of moves) if (move === "D") downs++;
  const rights = moves.length - downs;
  if (downs !== rows - 1 || rights !== cols - 1) {
    const wanted = `${rows} x ${cols} cells take ${cols - 1} R and ${rows - 1} D`;
    throw new RangeError(
      `${NOT_A_ROUTE} through this grid: they have ${rights} R and ${downs} D, and ${wanted}`,
    );
  }
}
